"""Pull requests that are still being written, and agents that hand theirs to a person."""

from bot.model.events import PUSHES, Event
from bot.model.summaries import Blocker, Turn, TurnReason
from bot.summary.bots import is_bot, same_account
from bot.summary.thread.obstacle import Obstacle, Pull
from bot.summary.thread.talk import latest


def draft(pull: Pull) -> Obstacle | None:
    """A draft is its author's. An agent stays in draft, and asks for a review when it is done."""
    if pull.thread.state != "draft":
        return None
    since = latest(pull.thread, pull.events, "convert_to_draft")
    turn = _handed_over(pull) or pull.authors_turn(since, TurnReason("draft"))
    return Obstacle(Blocker("draft"), turn)


def stuck_agent(pull: Pull) -> Obstacle | None:
    """An agent's word that it cannot go on, until a person speaks or something is pushed."""
    if not pull.is_agents:
        return None
    for event in reversed(pull.events):
        if event.kind in PUSHES or (event.is_remark and not is_bot(event.actor, pull.policy)):
            return None
        if _asks_for_help(pull, event):
            turn = pull.owners_turn(event.at, TurnReason("agent_stuck"))
            return Obstacle(Blocker("threads", (event.actor,), event.url), turn)
    return None


def _asks_for_help(pull: Pull, event: Event) -> bool:
    if event.kind == "opened" or not same_account(event.actor, pull.thread.author):
        return False
    reading = event.reading
    names_owner = str(pull.owner).lower() in reading.mentions
    return "stuck" in reading.signals or (names_owner and "question" in reading.cues)


def _asks_for_review(event: Event) -> bool:
    in_words = event.kind == "comment" and "review_wanted" in event.reading.signals
    return in_words or event.kind == "review_requested"


def _handed_over(pull: Pull) -> Turn | None:
    """The owner's turn, if their agent has asked for a review and has been given no more to do."""
    if not pull.is_agents or pull.exchange.feedback:
        return None
    for event in reversed(pull.events):
        if _asks_for_review(event) and same_account(event.actor, pull.thread.author):
            return pull.owners_turn(event.at, TurnReason("agent_finished"))
    return None
