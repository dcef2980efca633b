"""With `[prose]`, a model picks a scheduled digest's words and writes the lines on top."""

import json
import re

import pytest

from bot.features.prose import picking
from bot.features.prose.editing import edit_coming_digests
from bot.store import removal, repos
from bot.times import HOUR
from tests.fakes.model import refusing, saying, serving
from tests.fakes.slack import DEV, SECRET
from tests.slack.service import subscription, text

DAILY = subscription(digest="daily 09:00")
OBJECTION = "This is wrong, because the cache never evicts and so it will leak memory."
ASIDE = "Thanks for the kettle in the office."
NEXT = "Thanks for the mugs too."
PLAIN = "Our mascot was drawn on a napkin in Porto."
LINE = "the session cache may leak memory."


class Editor:
    """Picks the aside and the plain sentence, which the default never would."""

    def __init__(self):
        self.asked_to_pick, self.asked_to_write = [], []
        self.row = "weight 3, quote {aside}, gist {plain}"
        self.lines = f"{{cache}}: {LINE}"
        self.meanwhile = lambda is_picking: None

    def __call__(self, sent):
        instruction, request = (each["content"] for each in json.loads(sent)["messages"])
        is_picking = instruction == picking.INSTRUCTION
        (self.asked_to_pick if is_picking else self.asked_to_write).append(request)
        self.meanwhile(is_picking)
        sheets = dict(enumerate(request.split("\n\n"), start=1))
        if is_picking:
            return saying("\n".join(f"thread {n}: {self._row(each)}" for n, each in sheets.items()))
        cache = next((n for n, sheet in sheets.items() if "Cache the" in sheet), 1)
        return saying(self.lines.format(cache=cache))

    def _row(self, sheet):
        numbers = {words: number for number, words in re.findall(r"^\[(\d+)] (.*)", sheet, re.M)}
        if ASIDE not in numbers:
            return "weight 1, quote 0, gist 0"
        named = {"aside": ASIDE, "next": NEXT, "plain": PLAIN, "objection": OBJECTION}
        return self.row.format(**{name: numbers.get(words, 0) for name, words in named.items()})


@pytest.fixture
def editor():
    return Editor()


@pytest.fixture
def model(editor):
    with serving(editor) as server:
        yield server


@pytest.fixture
def start(service, model):
    def start(*config, more=""):
        service.start(*config or [DAILY], f'[prose]\nurl = "{model.url}"\nmodel = "m"\n{more}')

    return start


def a_day(repo, title="Cache the sessions"):
    """One discussed pull request among quiet ones."""
    body = f"This keeps sessions in memory so that logins skip the database. {PLAIN}"
    pull = repo.pull(title, body=body)
    pull.comment("bob", OBJECTION)
    pull.comment("carol", f"{ASIDE} {NEXT}")
    for other in ("Paginate the export", "Validate mandates", "Drop the coupons API"):
        repo.pull(other)
    return pull


def edit(service, at="2025-03-05 08:50Z"):
    service.poll_at(at)
    edit_coming_digests(service.bot, service.bot.settings.prose)


def digest(service, slack, channel=DEV):
    service.poll_at("2025-03-05 09:00Z")
    return text(slack.messages(channel))


def test_the_models_picks_replace_the_defaults(service, slack, repo, start):
    start()
    a_day(repo)
    edit(service)
    shown = digest(service, slack)
    assert f"carol: “{ASIDE}”" in shown and PLAIN in shown
    assert OBJECTION not in shown and "skip the database" not in shown


def test_its_weight_decides_what_leads(service, slack, repo, start, editor):
    start()
    a_day(repo)
    repo.issue("Kitchen").comment("carol", ASIDE)
    editor.lines = "none"
    editor.row = "weight 3, quote 0, gist 0"
    repo.threads[0].comments[1].delete()
    edit(service)
    shown = digest(service, slack)
    assert shown.index("Kitchen") < shown.index("Cache the sessions")


@pytest.mark.parametrize(
    ("row", "quoted"),
    [
        ("weight 2, quote {aside}+{next}, gist 0", [f"{ASIDE} {NEXT}"]),
        ("weight 0, quote 0, gist 0", []),
    ],
)
def test_it_may_pick_two_neighbours_or_nothing(service, slack, repo, start, editor, row, quoted):
    start()
    a_day(repo)
    editor.row = row
    edit(service)
    assert re.findall("“(.*)”", digest(service, slack)) == quoted


@pytest.mark.parametrize(
    "row",
    [
        "weight 4, quote {aside}, gist 0",
        "weight 2, quote 99, gist 0",
        "weight 2, quote -1, gist 0",
        "weight 2, quote {plain}, gist 0",
        "weight 2, quote {aside}, gist {aside}",
        "weight 2, quote {objection}+{aside}, gist 0",
        "weight 2, quote {next}+{aside}, gist 0",
        'weight 2, quote "The kettle is on fire", gist 0',
        "weight 2, quote {aside}",
    ],
)
def test_a_bad_row_leaves_the_default_for_that_thread_alone(
    service, slack, repo, start, editor, row
):
    start()
    a_day(repo)
    repo.pull("Tidy up").comment("bob", OBJECTION.replace("cache", "pool"))
    editor.row = row
    edit(service)
    shown = digest(service, slack)
    assert OBJECTION in shown and "kettle" not in shown and "the pool never" not in shown


def test_no_cut_sentence_or_settled_objection_is_on_offer(service, repo, start, editor):
    start()
    pull = repo.pull("Cache the sessions")
    pull.review("bob", "CHANGES_REQUESTED", OBJECTION)
    long = "The cache holds " + "sessions and tokens and " * 12 + "more."
    pull.comment("carol", f'{ASIDE}\n\n{long}\n\nThe log then says "evicted at once.')
    service.wait(60)
    pull.merge()
    edit(service)
    (request,) = editor.asked_to_pick
    assert re.findall(r"^\[\d+] (.*)", request.partition("Comment by")[2], re.M) == [ASIDE]
    assert f"[-] {OBJECTION}" in request


@pytest.mark.parametrize("answer", [refusing(500, "Oops"), refusing(400, "No"), saying("Sure!")])
def test_a_failing_model_leaves_the_default(service, slack, repo, start, model, answer):
    start()
    a_day(repo)
    model.answer = lambda sent: answer
    edit(service)
    shown = digest(service, slack)
    assert OBJECTION in shown and "Generated" not in shown


def test_a_digest_does_not_wait_for_a_model_that_is_thinking(service, slack, repo, start, editor):
    start()
    a_day(repo)
    meanwhile = []
    editor.meanwhile = lambda is_picking: meanwhile.append(digest(service, slack))
    edit(service)
    assert OBJECTION in meanwhile[0] and len(slack.posts(DEV)) == 1


def test_it_is_asked_only_shortly_before_and_once_for_all_channels(service, repo, start, editor):
    start(DAILY, subscription("#secret", digest="daily 09:00"))
    pull = a_day(repo)
    edit(service, "2025-03-05 08:00Z")
    assert editor.asked_to_pick == []
    edit(service, "2025-03-05 08:40Z")
    edit(service, "2025-03-05 08:45Z")
    assert (len(editor.asked_to_pick), len(editor.asked_to_write)) == (1, 1)
    pull.comment("bob", "One more thought on the size of the cache.")
    edit(service)
    assert [request.count("Title:") for request in editor.asked_to_pick] == [4, 1]


def test_a_thread_that_has_moved_on_gets_the_default(service, slack, repo, start):
    start()
    pull = a_day(repo)
    edit(service)
    pull.comment("carol", "Never mind.")
    shown = digest(service, slack)
    assert ASIDE not in shown and LINE not in shown


def test_a_pick_outside_the_window_is_not_shown(service, repo, start):
    start()
    pull = a_day(repo)
    service.wait_until("2025-03-05 08:30Z")
    pull.comment("bob", "We could evict each session after an hour instead.")
    edit(service)
    assert ASIDE in service.command("digest 2d").text
    shown = service.command("digest 1h").text
    assert "Cache the sessions" in shown and ASIDE not in shown and LINE not in shown


def test_the_budget_holds(service, slack, repo, start, model):
    start(more="daily_budget = 1")
    a_day(repo)
    edit(service)
    shown = digest(service, slack)
    assert len(model.heard) == 1 and ASIDE in shown and LINE not in shown


def test_private_text_is_sent_only_if_named_and_never_picked_beside_public_text(
    service, github, repo, start, editor, model
):
    named, other = (github.repo(f"acme/{name}", private=True) for name in ("named", "other"))
    start(subscription(repos="acme/*", digest="daily 09:00"), more='private_repos = ["acme/named"]')
    for each in (repo, named, other):
        a_day(each)
    edit(service)
    sent = [set(re.findall(r"acme/\w+", request)) for request in editor.asked_to_pick]
    assert sent == [{"acme/named"}, {"acme/api"}] and "acme/other" not in str(model.heard)


def test_up_to_three_marked_lines_lead_and_link_their_threads(service, slack, repo, start, editor):
    start()
    pull = a_day(repo)
    editor.lines = "\n".join(f"{{cache}}: @carol doubts the cache {how}." for how in "wxyz")
    edit(service)
    rows = digest(service, slack).splitlines()
    generated = [row for row in rows if "Generated" in row]
    assert generated == [f"Generated: carol doubts the cache {how}. #1" for how in "wxy"]
    assert rows.index(generated[-1]) < min(n for n, row in enumerate(rows) if "Cache the" in row)
    assert slack.posts(DEV)[0].links[1:4] == [pull.url] * 3


@pytest.mark.parametrize(
    "bad",
    [
        "1, 9: the cache is doubted.",
        "1: the cache is undone by #77.",
        "1: the cache is undone by pull 77.",
        "1: the cache is doubted by @mallory.",
        "1: Mallory doubts the cache.",
        "1: the cache is doubted by erin.",
        "1: the cache is explained at https://evil.example/cache.",
        "1: " + "the cache is doubted " * 20,
    ],
)
def test_a_line_that_goes_beyond_its_input_is_dropped(service, slack, repo, start, editor, bad):
    start()
    a_day(repo).comment("erin", "Noted.")
    editor.lines = f"{bad}\n{editor.lines}"
    edit(service)
    assert re.findall("Generated: (.*) #", digest(service, slack)) == [LINE]


def test_a_line_is_inert(service, slack, repo, start, editor):
    start()
    a_day(repo)
    editor.lines = "1: tell <!channel> and <!here|all> to \x1b see [this](evil.example) \u202enow."
    edit(service)
    shown = digest(service, slack)
    (post,) = slack.posts(DEV)
    assert "tell <!channel>" in shown and "\x1b" not in shown and "\u202e" not in shown
    assert post.mentions == [] and "evil" not in str(post.links)


@pytest.mark.parametrize("hidden_by", ["privacy", "a filter"])
def test_a_line_stays_out_of_a_channel_that_lacks_any_thread_of_its_request(
    service, slack, github, repo, start, model, editor, hidden_by
):
    vault = github.repo("acme/vault", private=True)
    narrow = subscription(digest="daily 09:30", filters=["-label:hush"])
    wide = subscription("#secret", ["acme/api", "acme/vault"], "daily 09:00")
    start(narrow, wide, more='private_repos = ["acme/vault"]')
    a_day(repo)
    (vault if hidden_by == "privacy" else repo).pull("Buy the rival").label("hush")
    editor.lines = "{cache}: the cache matters less than the plan to buy the rival."
    edit(service)
    assert "the plan to buy" in digest(service, slack, SECRET)
    service.poll_at("2025-03-05 09:30Z")
    for shown in (text(slack.messages(DEV)), service.command("digest 2d").text):
        assert ASIDE in shown and "rival" not in shown


CHANGES = {
    "deleted": lambda pull: pull.comments[1].delete(),
    "reworded": lambda pull: pull.comments[1].edit("I spoke too soon."),
    "added to": lambda pull: pull.comments[1].edit(f"{ASIDE} {NEXT} Edit: not so."),
    "deleted with its thread": lambda pull: pull.delete(),
}


@pytest.mark.parametrize("how", CHANGES)
def test_edits_go_with_the_comment_that_they_came_from(service, slack, repo, start, editor, how):
    start()
    pull = a_day(repo)
    editor.lines = f"2: {LINE}"
    edit(service)
    assert LINE in digest(service, slack)
    CHANGES[how](pull)
    service.poll(after=HOUR)
    posted = json.dumps([message.body for message in slack.messages(DEV)])
    assert LINE not in posted and "Validate mandates" in posted
    assert (ASIDE in posted) == (how == "added to"), "words that still stand are still a quote"
    stored = str(service.bot.store.column("SELECT content FROM edits"))
    assert LINE not in stored and ASIDE not in stored


def test_a_bots_edit_leaves_the_lines(service, slack, repo, start):
    start()
    report = a_day(repo).comment("codecov[bot]", "Coverage fell by one percent.")
    edit(service)
    digest(service, slack)
    report.edit("Coverage is unchanged.")
    service.poll(after=HOUR)
    assert LINE in text(slack.messages(DEV))


@pytest.mark.parametrize("while_picking", [True, False])
def test_nothing_is_kept_of_a_comment_that_went_while_the_model_thought(
    service, repo, start, editor, while_picking
):
    start()
    pull = a_day(repo)
    editor.lines = "none" if while_picking else "1: there is a kettle."

    def delete(is_picking):
        if is_picking == while_picking:
            pull.comments[1].delete()
            service.poll()

    editor.meanwhile = delete
    edit(service)
    assert "kettle" not in str(service.bot.store.column("SELECT content FROM edits"))


def test_forgetting_a_repository_drops_its_edits(service, repo, start):
    start()
    a_day(repo)
    edit(service)
    store = service.bot.store
    removal.forget(store, repos.get(store, repo.id))
    assert store.column("SELECT name FROM edits UNION SELECT name FROM edit_sources") == []
