import pytest

from bot.features.digest.sweeps import find_sweeps
from bot.model.summaries import Finding, Policy
from bot.summary.bots import is_bot
from tests.summary.builders import comment, summary

DROP = "> Merging [#7](https://c.example?utm_x=1) will **decrease** coverage by `3.25%`."


@pytest.mark.parametrize(
    "login", ["any[bot]", "MergeBot", "k8s-ci-robot", "acme-ci", "codecov-commenter", "rustbot"]
)
def test_bots(login):
    assert is_bot(login, Policy())


@pytest.mark.parametrize(
    "login", ["talbot", "JAbbot", "botond", "marci", "ghost", "tom-jenkins", "renovated"]
)
def test_people(login):
    assert not is_bot(login, Policy())


def test_the_policy_adds_and_exempts_with_or_without_the_suffix():
    policy = Policy(bots=frozenset({"hal[bot]"}), not_bots=frozenset({"relay", "mrbot[bot]"}))
    assert [is_bot(name, policy) for name in ("Hal", "relay[bot]", "MrBot")] == [True, False, False]


@pytest.mark.parametrize(
    ("report", "finding"),
    [
        (DROP, "coverage −3.25%"),
        ("```diff\n+ Coverage   80.00%   81.50%   +1.50%\n```", "coverage +1.50%"),
        ("Coverage decreased (-0.4%) to 91.2%", "coverage −0.4%"),
        ("`4 lines` in your changes missing coverage.", "4 changed lines not covered"),
        ("**Size Change:** +1.2 kB (0%)", "size +1.2 kB"),
        ("### Deploy Preview for *shop* failed.", "preview failed"),
        ("**Actionable comments posted: 3**", "3 remarks"),
        ("## Quality Gate failed", "quality gate failed"),
        ("Please sign our Contributor License Agreement.", "CLA not signed"),
        ("It will increase coverage by 0.01%.", None),
        ("Size Change: 0 B", None),
        ("Actionable comments posted: 0", None),
        ("Welcome, and thanks for your first pull request!", None),
    ],
)
def test_a_report_becomes_its_finding(report, finding):
    expected = (Finding("ci[bot]", finding, "u5"),) if finding else ()
    assert summary(comment("ci[bot]", 5, report)).findings == expected


def test_only_a_bots_latest_report_of_each_kind_counts():
    reports = [DROP, "Size Change: -3 kB", "Coverage remained the same at 90%"]
    events = [comment("ci[bot]", at, report) for at, report in enumerate(reports, 1)]
    findings = summary(*events, comment("bob", 9, DROP)).findings
    assert [finding.text for finding in findings] == ["size −3 kB"]


@pytest.mark.parametrize(
    ("fields", "chore"),
    [
        ({"author": "renovate[bot]"}, "dependencies"),
        ({"title": "Bump lxml from 5.1 to 5.2"}, "dependencies"),
        ({"title": "[3.12] Fix the parser", "base": "3.12"}, "backport"),
        ({"title": "Fix the parser (backport #12)", "base": "stable"}, "backport"),
        ({"title": "[2.0] New parser"}, None),
        ({"title": "Bump the fee of stuck payments"}, None),
        ({"author": "proposals[bot]"}, None),
    ],
)
def test_chores(fields, chore):
    assert summary(**fields).chore == chore


def swept(*bodies, threads="abcdefgh"):
    pairs = [(threads[n], comment(f"p{n}", n, body)) for n, body in enumerate(bodies)]
    return [[thread for thread, _ in group] for group in find_sweeps(pairs)]


def test_a_sweep_by_several_people_is_one_group():
    assert swept(
        'Suggested tags: "Crash", "Linux"',
        "The importer drops the last row of every file.",
        'suggested tag - "Docs"',
        '@bob Suggested Tags: "Speed", "Import", "Mac"',
    ) == [["a", "c", "d"]]
    assert swept(*["长期没有回复，先关闭这个问题。"] * 3) == [["a", "b", "c"]]


def test_what_is_no_sweep():
    assert swept(*["Is this still needed?"] * 3, threads="aab") == []
    assert swept(*["Code review ACK 1a2b3c4"] * 3, *["Thanks, fixed it now."] * 3) == []
    assert swept("I think it leaks memory", "I think Bob owns that", "I think we need tests") == []
