"""Path filters give the answer that file-by-file matching does, for far less work."""

import random

import pytest

from bot.globs import compile_glob, glob_matches
from bot.routing.filters import passes, surely_passes
from config.selection import parse_filter
from tests.summary.builders import pull

PATH_PARTS = ("src", "Docs", "a.py", "b.md", "[id]")
PATTERN_PARTS = (*PATH_PARTS, "*", "**", "*.PY", "?.md", "s*")


def lets_through(files, *words):
    return passes(pull(files=tuple(files)), [parse_filter(word) for word in words], {})


def is_under(pattern, path):
    globs = (pattern, pattern.replace("**/", ""))
    return any(glob_matches(glob + tail, path) for glob in globs for tail in ("", "/*"))


@pytest.mark.parametrize(
    ("files", "words", "expected"),
    [
        (["docs/a.md"], ["-path:docs"], False),
        (["docs/a.md", "src/a.py"], ["-path:docs"], True),
        (["docs/a.md", "src/a.md"], ["+path:src", "-path:*.md"], False),
        (["docs/a.md"], ["+path:**/docs"], True),
        (["docs2/a.md"], ["+path:./docs/"], False),
        ([], ["+path:src"], True),
        ([], ["-path:src"], True),
    ],
)
def test_a_pull_request_passes_if_any_one_file_does(files, words, expected):
    assert lets_through(files, *words) == expected


def test_a_diff_without_a_list_of_files_does_not_surely_pass():
    assert not surely_passes(pull(files=()), [parse_filter("+path:src")], {})


def test_any_filters_agree_with_matching_file_by_file():
    chance = random.Random(1)

    def some(parts, least):
        count = chance.randint(least, 3)
        return ["/".join(chance.choices(parts, k=chance.randint(1, 3))) for _ in range(count)]

    for _ in range(2000):
        files, plus, minus = some(PATH_PARTS, 1), some(PATTERN_PARTS, 0), some(PATTERN_PARTS, 0)
        shown = [file for file in files if not any(is_under(each, file) for each in minus)]
        expected = any(is_under(each, file) for each in plus or ["*"] for file in shown)
        words = [f"+path:{each}" for each in plus] + [f"-path:{each}" for each in minus]
        assert lets_through(files, *words) == expected, (files, words)


def test_a_file_is_matched_once_for_all_channels_and_never_against_a_foreign_folder(monkeypatch):
    compiled = []
    monkeypatch.setattr(
        "bot.routing.paths.compile_glob", lambda glob: compiled.append(glob) or compile_glob(glob)
    )
    files = [f"vendor/lib{number}/file.cc" for number in range(3000)]
    for channel in range(30):
        own = [f"+path:services/team{channel}/part{number}/**" for number in range(10)]
        assert not lets_through(files, *own, "-path:*.cc")
    assert compiled == ["*.cc"]
