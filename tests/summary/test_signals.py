"""What a text announces, and what only looks as if it did."""

import pytest

from bot.summary.comment.markdown import MOST_PARSED
from bot.summary.comment.reading import read

SIGNALS = {
    "hold": [
        "/hold", "/hold until the load test has run", "/lgtm\n/hold for a second opinion",
        "Please don’t merge this yet.", "**DO NOT MERGE**",
        "LGTM, but let's not merge until Monday",
        "@ada hold off on merging, the backup is running", "This shouldn't be merged before #12.",
        "> [!WARNING]\n> Do not merge", "Not ready to merge", "Putting this on hold.",
        "Could you wait for the release before merging?", "Bitte noch nicht mergen.",
        "Ne pas merger avant lundi", "Por favor, no mergear todavía", "Não façam merge ainda",
        "Пока не мержите, пожалуйста", "先不要合并", "まだマージしないでください",
        "아직 머지하지 말아 주세요",
        "/unhold\n/hold", "word " * MOST_PARSED + "\n\nDo not merge yet.",
    ],
    "unhold": [
        "/unhold", "/hold cancel", "/hold\n/unhold", "OK to merge now.", "Lifting my hold",
        "The backup is done, feel free to merge.", "Kann jetzt gemergt werden", "可以合并了",
    ],
    "revoke": ["@bors r-", "@bors: r- pending a fix", "bors r-", "r-"],
    "refusal": [
        "Not an ACK from me: it hangs when the disk is full", "I can't approve this.", "Not LGTM",
        "No LGTM from me yet", "Not approving until it has tests",
    ],
    "before_merge": ["LGTM, just fix the typo before merging", "Corrigez ça avant de merger"],
    "unreadable": [
        "Эта миграция удаляет данные", "데이터가 삭제됩니다", "Das löscht die Daten.",
        "Esto borra los datos de la tabla", "LGTM. Mais il manque un test pour ce cas.",
    ],
    "done": ["Done", "Thanks, fixed in 1a2b3c4d", "Спасибо!", "감사합니다"],
    "image": ["![](https://a.example/b.png)", '<img width="9" src="https://a.example/b">'],
    "queued": [
        ":pushpin: Commit c5a7d17 has been approved by `ada`",
        "### Merge started\nIt takes a while",
        "> queue\n\n#### 🟠 The pull request has been added to the merge queue",
    ],
    "dequeued": [
        ":broken_heart: Test failed - [mac](https://ci.example)", "Build failed:\n* tests",
        "- ✅ **Entered queue** — 09:00\n- 🚫 **Left the queue** — 09:10",
        "This pull request has been dequeued.\n\nIf you push, it will be added to the merge queue.",
    ],
    "landed": [
        "Pull request successfully merged into main.\n\nBuild succeeded:",
        "Pushed as commit 1a2b3c4.",
        ":sunny: Test successful\nPushing 1a2b3c4 to main...",
        "@ada merged this pull request in 1a2b",
    ],
    "stale": [
        "This has been automatically marked as stale.",
        "Nothing has happened for 30 days. It will be closed in 7 days.",
    ],
    "stuck": ["I am blocked: which id do I keep?", "I need your input on the schema."],
    "review_wanted": ["This is ready for your review."],
    "overview": ["## Walkthrough\nIt fixes an SQL injection.", "Great use of a context manager!"],
}  # fmt: skip
LOOKALIKES = {
    "hold": [
        "Don't merge these two loops.", "We don't merge on Fridays", "Why don't we merge this?",
        'I removed the "do not merge" label', "> Do not merge yet\n\nWhy?", "Use `/hold` for that",
        "No need to hold off on merging", "The invariant does not seem to hold.",
        "/holdings is slow",
        "Don't merge main into this branch", "If we don't merge this today, it misses the release",
        "- [ ] Do not merge until QA has seen it", "I'll wait for CI before merging",
    ],
    "unhold": [
        "OK to merge once CI is green", "Is it OK to merge?", "Not OK to merge",
        "Fix the build so I can merge", "We can merge the two loops", "不可以合并",
    ],
    "revoke": ["The mode is r-x", "r-value references are cheaper"],
    "refusal": ["Not a NACK", "LGTM, but I can't approve: no permission"],
    "before_merge": ["Nothing to do before merging", "I tested it before merging"],
    "unreadable": [
        "Спасибо!", "lgtm ACK d96c82a7de41c0da8e6af60130fb 🏬", "Thanks José, looks fine",
    ],
    "done": ["Done, but the index is still missing", "Done?"],
    "image": ["It is cut off: ![](https://a.example/b.png)"],
    "queued": [
        "Add the label to have it be added to the merge queue",
        "Each job is added to the queue twice",
        ":hourglass: Trying commit f1342ff with merge 2adb618...",
    ],
    "dequeued": ["Failed jobs are removed from the queue", "Test failed: test_login"],
    "landed": ["It will be merged once the checks pass", "This has not been merged."],
    "stale": ["This was closed because it is stale."],
    "serious": [
        "_🧹 Nitpick_ | _🔵 Trivial_\n\n**Sort the imports.**", "### Critical issues\nNone found.",
        "Critical: 0\nLow: 2 findings remain", "Nice, this prevents a possible SQL injection.",
        "🔴 Build failed on main", "High-level: the change looks fine", "[P3] Rename this variable",
    ],
}  # fmt: skip


def cases(table):
    return [
        pytest.param(signal, body, id=f"{signal}: {body[-30:]}")
        for signal, bodies in table.items()
        for body in bodies
    ]


@pytest.mark.parametrize(("signal", "body"), cases(SIGNALS))
def test_signals(signal, body):
    assert signal in read(body).signals


@pytest.mark.parametrize(("signal", "body"), cases(LOOKALIKES))
def test_lookalikes(signal, body):
    assert signal not in read(body).signals


@pytest.mark.parametrize(
    ("body", "stance"),
    [
        ("@bors: r+ 2373415a rollup", "approved"),
        ("@bors r=ada", "approved"),
        ("bors merge", "approved"),
        ("@bors r+\n\nThanks!", "approved"),
        ("@bors r+ thanks for the quick fix, it is much better", "approved"),
        ("r+ once the tests pass", "concept"),
        ("I will give r+ later", None),
        ("bors merge-", None),
        ("/lgtm cancel", None),
        ("/hold", None),
        ("Not an ACK from me: it hangs when the disk is full", None),
        ("The docs LGTM. I can't approve the rest.", None),
    ],
)
def test_verdicts_of_commands_and_refusals(body, stance):
    assert read(body).stance == stance


@pytest.mark.parametrize(
    "body",
    [
        "_⚠️ Potential issue_ | _🔴 Critical_\n\n**The lock is never freed.**\n\nSee above.",
        "![high](https://a.example/high.svg)\n\nThe lock is never freed. Use `with`.",
        "**<sub>![P1 Badge](https://a.example/P1)</sub> The lock is never freed**\n\nSee above.",
        "### The lock is never freed\n\n**High Severity**\n\nEvery call takes it.",
        "## Review\n### 🔴 Critical issues\n1. **The lock is never freed**",
        "**issue (security):** The lock is never freed.",
        "[P0] The lock is never freed",
    ],
)
def test_a_serious_finding_has_its_title(body):
    reading = read(body)
    assert (reading.signals, reading.finding) == (("serious",), "The lock is never freed")


@pytest.mark.parametrize(
    "body",
    [
        "This pull request has been removed from the merge queue: the checks failed.",
        "## Merge failed\n**Reason**: the checks failed",
        "This PR was removed from the queue for the following reason: `the checks failed`.",
    ],
)
def test_an_ejection_has_its_reason(body):
    assert read(body).finding == "the checks failed"


@pytest.mark.parametrize(
    ("body", "numbers"),
    [
        ("Reverts acme/api#1", (1,)),
        ("This reverts #1 and #2, see #3.", (1, 2)),
        ("Reverts https://github.com/Acme/api/pull/4", (4,)),
        ("Reverts acme/web#1", ()),
        ("Partly reverts #1", ()),
        ("We may have to revert #1", ()),
        ("> Reverts #1", ()),
    ],
)
def test_what_a_description_reverts(body, numbers):
    assert read(body, "https://github.com/acme/api/pull/9").reverts == numbers
