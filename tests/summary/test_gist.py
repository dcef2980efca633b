import pytest

from bot.summary.comment.reading import read
from tests.summary.builders import summary

GIST = "Stores rendered PDFs in Redis for an hour, so that repeated downloads skip the renderer."


@pytest.mark.parametrize(
    ("description", "gist"),
    [
        (f"<!-- Describe your change -->\n{GIST}\n\n- [x] I ran the linter on all files", GIST),
        (f"## Risks\nLow, since nothing else reads it.\n\n## Summary\n{GIST}", GIST),
        (f"Depends on the other branch, sadly.\n\n{GIST}", GIST),
        ("## Description\n(Say what this is about)\n\n## Checklist\n- [ ] Tests added", ""),
        ("This change caches the invoices.", ""),
        (
            "本変更は、山田さんの提案に基づき、請求書を一時間保存する機能を追加しました。",
            "請求書を一時間保存する機能を追加しました。",
        ),
    ],
)
def test_the_gist_is_what_the_description_adds_to_the_title(description, gist):
    assert summary(description=description).gist == gist


def test_a_sentence_that_only_announces_a_list_is_no_gist():
    body = "以下の2点を修正しました。\n\n- 再試行の間隔を30秒までに制限するよう変更しました。"
    assert read(body).gists[0].text == "再試行の間隔を30秒までに制限するよう変更しました。"


def test_a_full_stop_inside_corner_brackets_ends_no_sentence():
    body = "案内文の「保存しました。続けますか」を短い表現に変更しました。"
    assert read(body).gists[0].text == body
