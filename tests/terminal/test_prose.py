"""The optional sentence by a language model, from an OpenAI-compatible endpoint."""

import json
from pathlib import Path

import pytest

from bot.features.prose.asking import check_model
from bot.features.prose.sentences import write_prose
from bot.store import prose
from config.errors import Problem
from tests.fakes.model import refusing, saying, serving
from tests.fakes.slack.messages import Shown

SENTENCE = "They agreed to evict sessions after an hour."


@pytest.fixture
def model():
    with serving(lambda sent: saying(SENTENCE)) as server:
        yield server


@pytest.fixture
def write(model, mirror, pullbrief):
    """Polls and writes as the service would, and gives the digest."""

    def write(more="", output_format="text", **environment):
        config = f'[prose]\nurl = "{model.url}"\nmodel = "m"\n{more}'
        Path("pullbrief.toml").write_text(config)
        mirror.restart(config, **environment).subscribe("acme/*")
        mirror.poll()
        write_prose(mirror.bot, mirror.bot.settings.prose)
        ran = pullbrief("digest", "--offline", "--format", output_format)
        assert (ran.code, ran.err) == (0, "")
        return ran.out

    return write


def busy(repo, title="Cache the sessions"):
    pull = repo.pull(title)
    pull.comment("bob", f"The cache in {title} never evicts, so it will leak memory.")
    pull.comment("alice", "Would an hour be long enough for a session?")
    pull.comment("carol", "An hour is fine, because the tokens expire by then.")
    return pull


def test_a_busy_thread_gets_a_marked_sentence_and_a_quiet_one_none(github, model, write):
    repo = github.repo()
    busy(repo)
    repo.pull("Quiet").comment()
    (row,) = [row for row in write().splitlines() if SENTENCE in row]
    assert "generated" in row.lower() and len(model.heard) == 1


def test_a_sentence_is_asked_for_again_only_when_the_thread_moves(github, model, write):
    pull = busy(github.repo())
    assert SENTENCE in write() and SENTENCE in write() and len(model.heard) == 1
    github.advance(60)
    pull.comment()
    write()
    assert len(model.heard) == 2


def test_a_sentence_goes_when_a_comment_that_it_may_retell_is_deleted(github, write):
    pull = busy(github.repo())
    assert SENTENCE in write()
    pull.comments[0].delete(quietly=True)
    assert SENTENCE not in write()


def test_the_daily_budget_holds_across_restarts(github, model, write):
    repo = github.repo()
    for title in ("One", "Two", "Three"):
        busy(repo, title)
    write("daily_budget = 2")
    write("daily_budget = 2")
    assert len(model.heard) == 2


def test_sentences_leave_part_of_the_budget_for_editing_digests(github, model, write):
    repo = github.repo()
    for title in ("One", "Two", "Three", "Four", "Five"):
        busy(repo, title)
    write("daily_budget = 5")
    assert len(model.heard) == 3


@pytest.mark.parametrize(
    "answer", [(500, "{}"), (200, "<html>"), (200, "{}"), (200, '{"choices": []}'), saying(None)]
)
def test_a_failing_endpoint_silently_leaves_the_quote(github, model, write, caplog, answer):
    busy(github.repo())
    model.answer = lambda sent: answer
    digest = write()
    assert "Cache the sessions" in digest and "generated" not in digest.lower()
    assert len(model.heard) == 1 and not caplog.text


def test_a_thread_that_the_model_rejects_holds_up_no_other(github, model, write):
    repo = github.repo()
    busy(repo, "Rejected")
    github.advance(60)
    busy(repo)
    model.answer = lambda sent: (400, "{}") if "Rejected" in sent else saying(SENTENCE)
    assert SENTENCE in write()


def test_what_the_model_writes_is_inert(github, model, write):
    busy(github.repo())
    model.answer = lambda sent: saying(
        "Everyone agreed that \\<!channel> should \x1b[2J read [this](https://evil.example) today."
    )
    (shown,) = map(Shown, json.loads(write(output_format="slack")))
    assert "Everyone agreed that <!channel>" in shown.text and "\x1b" not in shown.text
    assert shown.mentions == [] and "https://evil.example" not in shown.links


def test_a_private_repository_is_sent_only_where_the_config_names_it(github, model, write):
    busy(github.repo("acme/named", private=True), "Named")
    busy(github.repo("acme/other", private=True), "Other")
    write()
    assert model.heard == []
    write('private_repos = ["acme/named"]')
    assert ["Named" in heard for heard in model.heard] == [True]


def test_an_enterprise_servers_public_repository_must_be_named_too(
    github, model, write, monkeypatch
):
    monkeypatch.setattr("tests.fakes.github.repos.WEB", "https://git.acme.test")
    busy(github.repo("acme/payroll"))
    write()
    assert model.heard == []
    write('private_repos = ["acme/*"]')
    assert len(model.heard) == 1


@pytest.mark.parametrize("key", ["", "ours"])
def test_only_our_own_key_is_sent_never_one_meant_for_openai(
    github, model, write, monkeypatch, key
):
    for name in ("API_KEY", "ADMIN_KEY", "ORG_ID", "PROJECT_ID"):
        monkeypatch.setenv(f"OPENAI_{name}", "not-for-you")
    busy(github.repo())
    write(pullbrief_prose_key=key)
    (heard,) = model.heard
    assert "not-for-you" not in heard and f"Bearer {key or 'none'}" in heard


def reasoning_model(sent):
    request = json.loads(sent)
    if "max_tokens" in request:
        return refusing(400, "Use 'max_completion_tokens' instead.")
    if request["max_completion_tokens"] < 2000:
        return saying("", "length")
    return saying(SENTENCE)


def older_server(sent):
    if "max_completion_tokens" in json.loads(sent):
        return refusing(422, "Extra inputs are not permitted")
    return saying(SENTENCE)


def small_context(sent):
    if json.loads(sent).get("max_tokens", 4000) > 1000:
        return refusing(400, "This model's maximum context length is 2048 tokens.")
    return saying(SENTENCE)


@pytest.mark.parametrize(
    ("server", "requests"), [(reasoning_model, 2), (older_server, 3), (small_context, 4)]
)
def test_each_kind_of_server_gets_the_limit_that_it_takes(github, model, write, server, requests):
    repo = github.repo()
    busy(repo, "One")
    busy(repo, "Two")
    model.answer = server
    assert write().count(SENTENCE) == 2 and len(model.heard) == requests


@pytest.mark.parametrize(
    ("answer", "is_shown"),
    [
        (saying(f"<think>Let me ponder this.</think>\n{SENTENCE}"), True),
        (saying(f"Let me ponder this.</think>{SENTENCE}"), True),
        (saying(f"[THINK]Let me ponder this.[/THINK]{SENTENCE}"), True),
        (
            saying([{"type": "thinking", "text": "ponder"}, {"type": "text", "text": SENTENCE}]),
            True,
        ),
        (saying("<think>Let me ponder what they said"), False),
        (saying("They agreed to ponder the", "length"), False),
        (saying("Let me ponder what they said. " * 30), False),
    ],
)
def test_no_thinking_or_cut_off_text_is_shown(github, model, write, answer, is_shown):
    busy(github.repo())
    model.answer = lambda sent: answer
    digest = write()
    assert "ponder" not in digest and (SENTENCE in digest) == is_shown


FAILURES = [
    (refusing(401, "Incorrect API key provided: sk-ab**yz"), "PULLBRIEF_PROSE_KEY"),
    (refusing(400, "API key not valid."), "API key not valid"),
    (refusing(404, "The model does not exist"), 'no model "m"'),
    (refusing(429, "You exceeded your quota"), "exceeded your quota"),
    ((200, "<html>"), "`url`"),
]


@pytest.mark.parametrize(("answer", "named"), FAILURES)
def test_a_lasting_failure_is_logged_once_and_its_threads_are_made_up(
    github, model, write, mirror, caplog, answer, named
):
    pull = busy(github.repo())
    model.answer = lambda sent: answer
    write()
    settings = mirror.bot.settings.prose
    for _ in range(5):
        write_prose(mirror.bot, settings)
    (error,) = [record.getMessage() for record in caplog.records if record.levelname == "ERROR"]
    assert named in error and "sk-ab" not in error
    with pytest.raises(Problem, match=named):
        check_model(mirror.bot, settings)
    model.answer = lambda sent: saying(SENTENCE)
    write_prose(mirror.bot, settings)
    assert prose.current(mirror.store, [pull.id]) == {pull.id: SENTENCE}
    assert check_model(mirror.bot, settings).startswith("m answers")


def test_an_address_where_nothing_listens_is_named(make_bot, nowhere):
    bot = make_bot(f'[prose]\nurl = "{nowhere}"\nmodel = "m"')
    with pytest.raises(Problem, match=r"Cannot reach .* Check `url`"):
        check_model(bot, bot.settings.prose)


def test_a_sentence_is_dropped_if_a_comment_went_while_the_model_thought(
    github, model, write, mirror
):
    pull = busy(github.repo())

    def slowly(sent):
        pull.comments[0].delete(quietly=True)
        mirror.poll()
        return saying(SENTENCE)

    model.answer = slowly
    assert SENTENCE not in write()
