import re
from dataclasses import fields
from pathlib import Path

import pytest
from typer.main import get_command

from bot.github.grants import PERMISSIONS
from bot.model.alerts import REASONS
from config.environment import Environment
from config.manifest import EVENTS, SCOPES
from config.selection import ALL_KINDS, FILTER_KINDS
from config.settings import ProseSettings, Settings, SubscriptionSettings
from handlers.slack import commands, typed_actions
from handlers.terminal.main import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
PACKAGES = ("benchmarks", "bot", "config", "handlers", "tests")
TERMINAL = get_command(app).commands
OPTIONS = {o for c in TERMINAL.values() for p in c.params for o in p.opts if o.startswith("--")}
KEYS = [
    key for table in (Settings, SubscriptionSettings, ProseSettings) for key in table.model_fields
]


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("terminal", [f"pullbrief {name}" for name in TERMINAL]),
        ("terminal", sorted(OPTIONS)),
        ("slack", [f"/pr {name}" for name in commands.COMMANDS]),
        ("slack", FILTER_KINDS),
        ("acting", [f"/pr {name}" for name in typed_actions.COMMANDS]),
        ("reviews", list(REASONS)),
        ("digest", ALL_KINDS),
        ("config", KEYS),
        ("config", [each.name.upper() for each in fields(Environment)]),
        ("setup", [*SCOPES, *EVENTS]),
    ],
)
def test_every_command_and_key_is_documented(page, names):
    text = (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8")
    assert [name for name in names if not re.search(rf"`[\[+±-]*{re.escape(name)}\b", text)] == []


def test_every_permission_is_documented():
    text = (ROOT / "docs/setup.md").read_text("utf-8")
    assert [each.label for each in PERMISSIONS.values() if f"| {each.label} " not in text] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_to_a_file_and_its_heading(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    for name, anchor in links:
        target = page.parent / (name or page.name)
        assert target.exists()
        assert not anchor or anchor in anchors_of(target)


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


@pytest.mark.parametrize("page", ["architecture", "contributing"])
def test_every_source_file_that_is_named_exists(page):
    text = (ROOT / "docs" / f"{page}.md").read_text("utf-8")
    names = sorted(re.findall(r"`([\w/*]+(?:\.py|\.graphql|/))`", text))
    paths = [
        path for package in PACKAGES for path in [ROOT / package, *(ROOT / package).rglob("*")]
    ]
    assert [name for name in names if not any(path.match(name) for path in paths)] == []


def test_every_guarantee_names_a_test_that_exists():
    named = re.findall(r"(tests/\S+\.py)::(\w+)", (ROOT / "docs/guarantees.md").read_text("utf-8"))
    assert len(named) > 20
    assert [(f, t) for f, t in named if f"def {t}(" not in (ROOT / f).read_text("utf-8")] == []
