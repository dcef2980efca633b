from bot.model.summaries import Policy, Quote
from bot.model.threads import Conversation
from bot.summary.thread.quotes import pick_quotes
from bot.times import DAY
from tests.summary.builders import comment, event, inline, pull, review, summary

OBJECTION = "I don't think this approach is safe, because two workers can write the same invoice."
SUGGESTION = "```suggestion\nttl = 60\n```"


def texts(*events, **fields):
    return [quote.text for quote in pick_quotes(pull(**fields), events, Policy())]


def test_an_objection_beats_later_nits_and_small_talk():
    later = [inline("eve", 20, "nit: this name could be shorter"), comment("ada", 30, "Rebased")]
    assert texts(comment("bob", 10, OBJECTION), *later) == [OBJECTION]


def test_the_reason_for_closing_comes_first():
    reason = "Closing this in favor of the new billing service."
    question = comment("eve", 10, "How large does the cache get on the biggest account?")
    events = [question, comment("bob", 20, reason), event("closed", "bob", 21)]
    assert texts(*events, state="closed")[0] == reason


def test_an_answer_beats_the_reporters_follow_up():
    answer = "原因是缓存没有清理，可以升级到新版本解决。"
    events = [comment("bob", 10, answer), comment("ada", 20, "那请问新版本什么时候发布呢？")]
    assert texts(*events, kind="issue")[0] == answer


def test_withdrawn_objections_and_bots_are_not_quoted():
    assert (
        texts(review("bob", 10, "CHANGES_REQUESTED", OBJECTION), review("bob", 20, "APPROVED"))
        == []
    )
    assert texts(inline("bob", 10, OBJECTION), inline("bob", 20, "Never mind.", root="e10")) == []
    assert texts(comment("review-bot", 10, OBJECTION)) == []


def test_a_bare_suggestion_is_told_in_our_words():
    assert pick_quotes(pull(), [inline("bob", 10, SUGGESTION)], Policy()) == (
        Quote("bob", "suggested a change to cache.py", "u10", 10, "cache.py", verbatim=False),
    )


def test_at_most_three_quotes_and_none_twice():
    assert len(texts(*(comment(f"p{n}", n, f"{n} times: {OBJECTION}") for n in range(9)))) == 3
    assert texts(comment("bob", 1, OBJECTION), comment("eve", 2, OBJECTION)) == [OBJECTION]


def test_a_summary_leads_with_the_latest_round():
    news = "The second worker is gone now."
    result = summary(comment("bob", 10, OBJECTION), comment("ada", 60 * DAY, news))
    assert [quote.text for quote in result.quotes] == [news, OBJECTION]


def test_inline_discussion_is_grouped_by_file_with_open_threads_first():
    result = summary(
        inline("bob", 10, "Is this import still needed here?", path="old.py"),
        inline("ada", 11, "Done", root="e10", path="old.py"),
        review("eve", 12, "COMMENTED"),
        inline("eve", 13, OBJECTION),
        comment("codecov[bot]", 14, "Report"),
        conversations=(Conversation("c", "e10", resolved=True),),
    )
    assert [(f.path, f.comments, f.open_threads) for f in result.files] == [
        ("cache.py", 1, 1),
        ("old.py", 2, 0),
    ]
    assert result.files[0].quote.text == OBJECTION
    assert (result.participants, result.comments) == (("bob", "ada", "eve"), 3)
