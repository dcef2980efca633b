"""A thread's lines in a queue."""

from dataclasses import dataclass, replace
from functools import cached_property

from bot.model import sources
from bot.model.events import Event
from bot.model.summaries import Quote
from bot.model.threads import Item
from bot.render import calls, phrases, relations, turns, yours
from bot.render.acting.offers import offer_buttons
from bot.render.context import SHORT_TITLE_WIDTH, RenderContext
from bot.render.document import DOT, Button, Line, Part, Span, bold, joined, line
from bot.render.queue.contents import Queue

ASK_MARK = "💬"
MOST_FACTS = 2


@dataclass(frozen=True)
class Entries:
    """Draws the threads of one queue."""

    queue: Queue
    context: RenderContext

    def own(self, item: Item) -> list[Line]:
        """One of their own that needs them."""
        facts = [*yours.reasons(item), relations.holds_up(item.summary.children)]
        lines = self._entry(item, self._call(item), facts)
        if asked := self._ask_lines(item):
            return lines + asked
        if quote := yours.objection(item):
            lines.append(phrases.quote_line(quote))
        return lines

    def review(self, item: Item) -> list[Line]:
        """One to review. It gives the reason only to one whose own review has brought it back."""
        facts: list[Part] = [yours.origin(item)]
        if any(login.lower() in self.queue.logins for login in turns.named_in_reason(item)):
            facts += yours.reasons(item)
        lines = self._entry(item, self._call(item), facts)
        return lines + self._ask_lines(item)

    def ask(self, item: Item) -> list[Line]:
        """One in which something was put to them."""
        event = self._asks[item.thread.id]
        verb = "Read"
        if _is_question(event):
            verb = "Answer"
        call = [Span(f"{ASK_MARK} "), bold(verb)]
        return [line(joined([call, self._title(item)]), kind="entry"), *self._ask_lines(item)]

    def quiet(self, item: Item) -> list[Line]:
        """One that only concerns them. It has no mark, so that the eye goes to those that have."""
        turn = item.summary.turn
        if calls.is_unfinished(item):
            return [line(joined([self._title(item), "draft"]), kind="entry")]
        if turn.role == "nobody":
            return [line(self._title(item), kind="entry")]
        facts: list[Part] = [turns.whose_turn(item)]
        if turn.role != "reviewers":
            facts += yours.reasons(item)
        return self._entry(item, None, facts)

    def offers(self, item: Item) -> list[Button]:
        """The buttons below an entry, where the queue has a reader who may act."""
        if self.queue.reader is None:
            return []
        return offer_buttons(item, replace(self.queue.reader, ask=self._asks.get(item.thread.id)))

    def _entry(self, item: Item, call: Part, facts: list[Part]) -> list[Line]:
        """What to do and where; and below that why, and how long it has waited."""
        said = [fact for fact in facts if fact][:MOST_FACTS]
        if waited := replace(self.context, workdays_by_repo=self.queue.workdays).waited(item):
            said.append(f"{waited} so far")
        first = line(joined([call, self._title(item)]), kind="entry")
        return [first, phrases.detail_line(item, joined(said))]

    def _title(self, item: Item) -> Part:
        return self.context.linked_title(item, SHORT_TITLE_WIDTH)

    def _call(self, item: Item) -> Part:
        """Such as "🔵 Review for acme/core"."""
        turn = item.summary.turn
        if turn.role == "merge" and not calls.called(item):
            return calls.standing(item)
        words = phrases.capital(calls.verb(item))
        teams = [name for name in turn.logins if "/" in name]
        if teams and not yours.is_their_move(item, self.queue.logins):
            words += f" for {phrases.names(teams)}"
        return calls.marked(item, words)

    def _ask_lines(self, item: Item) -> list[Line]:
        """What has been put to them in a thread, if anything, and when."""
        event = self._asks.get(item.thread.id)
        if event is None:
            return []
        asker = phrases.names([event.actor])
        when = f"{self.context.age(event.at)} ago"
        if self._has_telling_quote(event):
            quoted = phrases.quote_line(Quote(asker, event.reading.quote, event.url, event.at))
            return [line(joined([quoted.spans, when]), kind="quote")]
        verb = "wrote to"
        if _is_question(event):
            verb = "asked"
        source = sources.body(item.thread.id, event.url)
        link = Span(f"{verb} {self.queue.words.you}", event.url, source=source)
        return [line(asker, " ", link, DOT, when, kind="detail")]

    def _has_telling_quote(self, event: Event) -> bool:
        """Whether a comment's quote is whole, and is the part that is meant for them."""
        words = event.reading.quote.lower()
        signs = ["?", "？", *(f"@{login}" for login in self.queue.logins)]
        is_whole = event.is_remark and event.reading.worth is not None
        return is_whole and any(sign in words for sign in signs)

    @cached_property
    def _asks(self) -> dict[str, Event]:
        return {ask.item.thread.id: ask.event for ask in self.queue.unanswered}


def _is_question(event: Event) -> bool:
    return "question" in event.reading.cues
