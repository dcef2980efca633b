"""What a digest shows of a thread, and what it weighs, by the shipped scorers."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.digest.condensing import condense
from bot.model.news import TOP_WEIGHT
from bot.model.summaries import Policy
from bot.model.threads import Conversation, Item, Repo
from bot.summary.comment.reading import read
from bot.summary.thread.summary import summarize
from bot.summary.worth.scorers import FILE, Scorer
from bot.summary.worth.wholeness import is_whole
from tests.summary.builders import comment, event, inline, pull, push, review

REPO = Repo("R1", "acme/api", "https://github.com/acme/api", private=False)
OBJECTION = (
    "I don't think this approach is safe, because two workers can write the same invoice"
    " and the customer would be charged twice."
)
CAUSE = (
    "The root cause is that the pool is closed twice when a worker restarts,"
    " so every later request fails with a timeout."
)
GIST = "Stores rendered PDFs in Redis for an hour, so that repeated downloads skip the renderer."


def story(*events, description="", is_new=False, **fields):
    thread = pull(**fields)
    everything = [event("opened", thread.author, 0, description), *events]
    item = Item(REPO, thread, summarize(thread, everything, Policy()))
    [told] = condense([(item, everything if is_new else events)], Policy(), ()).stories
    return told


def merged(*events, **fields):
    return story(*events, event("merged", "bob", 50), state="merged", closed_at=50, **fields)


def test_a_scorer_adds_its_traits_words_and_trees():
    tree = ["long", 2.5, -1.0, ["asks", 0.0, 10.0, 20.0]]
    scorer = Scorer(0.5, {"long": 2.0}, {"root cause": 100.0}, [tree])
    assert scorer.score({"long": 3, "unknown": 7}, ["root", "root cause"]) == 116.5
    assert scorer.score({"long": 3, "asks": True}) == 26.5
    assert scorer.score({}) == -0.5


def test_the_shipped_weights_hold_no_more_than_pairs_of_words():
    fitted = json.loads(FILE.read_bytes())
    for scorer in (fitted["quote"]["text"], fitted["gist"]["text"], fitted["weight"]):
        assert max(len(words.split()) for words in scorer["words"]) <= 2


@pytest.mark.parametrize("point", [OBJECTION, CAUSE])
def test_the_point_is_shown_and_not_the_chatter_around_it(point):
    body = f"Thanks for the patch!\n\n{point}\n\ncc @eve"
    told = story(comment("bob", 10, body), comment("eve", 20, "Could you add the label?"))
    assert (told.quote.author, told.quote.text) == ("bob", point)


@pytest.mark.parametrize(
    "chatter",
    [
        comment("bob", 10, "Could you squash the commits, please?"),
        comment("ada", 10, "Rebased and addressed all the review comments, thanks everyone."),
        inline("bob", 10, "Is there a better place for it?"),
        inline("bob", 10, "nit: this name could be a little shorter"),
        review("bob", 10, "APPROVED", "Looks good to me, thanks for the work"),
    ],
)
def test_chatter_is_not_shown(chatter):
    assert story(chatter).quote is None


def test_a_comment_that_no_digest_shows_keeps_its_words_for_others():
    question = "Is there a better place for it?"
    assert [quote.text for quote in story(inline("bob", 10, question)).quotes] == [question]


@pytest.mark.parametrize(
    "body",
    [
        CAUSE.replace("the pool", "https://github.com/acme/api/blob/main/billing/pool.py#L120"),
        CAUSE.replace("the pool", 'the "pool'),
        CAUSE.replace("when", "(when"),
        CAUSE[:-1] + ", and then the retry closes the next pool as well" * 4 + ".",
        CAUSE[:-1] + " like this one:\n```\nboom\n```",
        CAUSE[:-1] + " unless we call\n```\nreopen()\n```",
    ],
    ids=["link", "quotation", "bracket", "long", "colon", "code"],
)
def test_a_sentence_that_is_not_whole_is_not_shown(body):
    told = story(comment("bob", 10, body))
    assert told.quote is None
    assert told.quotes[0].text.startswith("The root cause")


@pytest.mark.parametrize(
    "aside", ["(J. Smith saw it first)", '(the log says "Closed. Giving up")', "in hooks etc. and"]
)
def test_a_full_stop_within_a_sentence_does_not_end_it(aside):
    body = CAUSE.replace("when", f"{aside} when")
    assert story(comment("bob", 10, body)).quote.text == body


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(st.sampled_from([CAUSE, OBJECTION, *'()"“”:.…`', "\n\n", "J.", "e.g."]), max_size=9)
)
def test_whatever_may_be_shown_is_whole(pieces):
    reading = read(" ".join(pieces))
    assert reading.worth is None or is_whole(reading.quote)
    assert all(gist.is_cut or is_whole(gist.text) for gist in reading.gists)


def test_a_settled_objection_is_not_shown():
    objection = comment("bob", 10, OBJECTION)
    assert merged(objection).quote is None
    assert story(objection, push(20), review("bob", 30, "APPROVED")).quote is None
    ready = story(objection, push(20), review("eve", 30, "APPROVED"), review_decision="APPROVED")
    assert (ready.item.summary.turn.role, ready.quote) == ("merge", None)
    resolved = (Conversation("c", "e10", resolved=True),)
    assert story(inline("bob", 10, OBJECTION), conversations=resolved).quote is None


def test_an_objection_after_the_merge_is_shown():
    events = [event("merged", "eve", 5), comment("bob", 10, OBJECTION)]
    assert story(*events, state="merged", closed_at=5).quote.text == OBJECTION


def test_a_reason_for_closing_is_shown_only_while_it_is_closed():
    reason = "Closing this, because the new billing service makes a cache of invoices unnecessary."
    events = [comment("bob", 10, reason), event("closed", "bob", 11)]
    assert story(*events, state="closed", closed_at=11).quote.text == reason
    assert story(*events, event("reopened", "ada", 20)).quote is None


def test_a_failure_is_shown_only_until_the_next_push():
    report = comment("bob", 10, f"The build fails on ARM. {CAUSE}")
    assert story(report).quote.text == report.reading.quote
    assert story(report, push(20)).quote is None


def test_the_gist_is_shown_when_a_thread_begins_or_ends():
    assert story(description=GIST, is_new=True).gist == GIST
    assert merged(description=GIST).gist == GIST
    assert story(comment("bob", 10, CAUSE), description=GIST).gist == ""


@pytest.mark.parametrize(
    "description",
    ["This change caches the invoices.", "Let me know what you think about it, folks."],
)
def test_a_description_that_tells_nothing_is_not_shown(description):
    assert story(description=description, is_new=True).gist == ""


def test_a_debated_feature_outweighs_a_small_fix_and_that_a_bump():
    talk = [comment(name, at, f"{OBJECTION} {CAUSE}") for at, name in enumerate(["bob", "eve"], 1)]
    size = {"additions": 900, "changed_files": 20}
    feature = merged(*talk, title="Add proration for annual plans", description=GIST, **size)
    fix = merged(title="Fix the retry delay", description=GIST, additions=8, changed_files=1)
    bump = merged(title="Bump idna from 3.6 to 3.7", additions=1, changed_files=1)
    assert 3 >= feature.weight > fix.weight > bump.weight >= 0


@pytest.mark.parametrize(
    ("fields", "is_urgent"),
    [
        ({"title": 'Revert "Cache exchange rates"'}, True),
        ({"title": "Checkout returns 500", "kind": "issue", "labels": ("incident",)}, True),
        ({"title": "Escape names", "labels": ("type: security",)}, True),
        ({"title": "Fix CVE-2027-1234 in the parser"}, True),
        ({"title": "Add a page of incident reports"}, False),
        ({"title": "Security policy for contractors"}, False),
        ({"title": 'Revert "Fix a typo"'}, False),
        ({"title": "Bump idna from 3.6 to 3.7", "labels": ("security",)}, False),
    ],
)
def test_incidents_reverts_and_security_fixes_are_top_stories(fields, is_urgent):
    assert (story(is_new=True, **fields).weight >= 2.5) == is_urgent


def test_an_old_security_thread_is_no_top_story_for_a_ping():
    assert story(comment("bob", 10, "Any update?"), labels=("security",)).weight < 2


@pytest.mark.parametrize(
    ("title", "association", "is_top"),
    [
        ("Should we drop the second provider?", "MEMBER", True),
        ("Should we drop the second provider?", "NONE", False),
        ("The logo is blurry", "MEMBER", False),
    ],
)
def test_a_proposal_that_is_decided_in_few_words_is_a_top_story(title, association, is_top):
    decided = comment("bob", 10, "We decided to do that.", association=association)
    assert (story(decided, kind="issue", title=title).weight >= TOP_WEIGHT) == is_top
