"""What calls for another look at a pull request, though it has its approvals."""

from bot.model.events import NO_TIE, TALK, Event
from bot.model.summaries import Blocker, Turn, TurnReason
from bot.summary.bots import is_bot, same_account
from bot.summary.thread import approval
from bot.summary.thread.obstacle import Obstacle, Pull


def asked_again(pull: Pull) -> Obstacle | None:
    """The author's call for another look, until someone who approves of it has been back."""
    approvers = approval.logins(each for each in pull.verdicts if each.stance == "approved")
    if not approvers or not approval.is_approved(pull):
        return None
    calls = _calls_since(pull, approvers)
    if not calls:
        return None
    asked = [login for call in calls for login in _asked(pull, call, approvers)]
    logins = tuple(dict.fromkeys(asked))
    turn = Turn("reviewers", logins, calls[-1].at, TurnReason("asked_after_approval", approvers))
    return Obstacle(Blocker("review", logins), turn)


def doubted(pull: Pull) -> Obstacle | None:
    """An objection that an approver raised afterwards, and that the author has only argued with."""
    exchange = pull.exchange
    answer = exchange.answer
    if answer is None or answer.kind not in TALK or "update" in answer.reading.cues:
        return None
    doubters = tuple(login for login in exchange.answered if _has_doubts(pull, login))
    if not doubters or not approval.is_approved(pull):
        return None
    turn = Turn("reviewers", doubters, answer.at, TurnReason("replied_to_comments", doubters))
    return Obstacle(Blocker("review", doubters), turn)


def _has_doubts(pull: Pull, login: str) -> bool:
    """Whether an approver's last word objects, and nobody has approved since."""
    approvals = pull.exchange.approvals
    word = pull.exchange.heard[login]
    if login not in approvals or word.association in NO_TIE:
        return False
    is_later = all(each.at < word.at for each in approvals.values())
    return is_later and "objection" in word.reading.cues and "nit" not in word.reading.cues


def _calls_since(pull: Pull, approvers: tuple[str, ...]) -> list[Event]:
    """The author's calls since an approver last spoke, and since they last said to merge it."""
    calls: list[Event] = []
    for event in pull.events:
        if event.actor in approvers and (event.stance or event.is_remark):
            calls = []
        elif not same_account(event.actor, pull.thread.author):
            continue
        elif "unhold" in event.reading.signals:
            calls = []
        elif _asked(pull, event, approvers):
            calls.append(event)
    return calls


def _asked(pull: Pull, event: Event, approvers: tuple[str, ...]) -> tuple[str, ...]:
    """Whom an event of the author's asks for another look."""
    if event.kind == "review_requested":
        return _requested_again(pull, event.subject)
    if event.kind != "comment" or "review_wanted" not in event.reading.signals:
        return ()
    spellings = {login.lower(): login for login in pull.exchange.heard}
    named = [spellings.get(name, name) for name in event.reading.mentions]
    return tuple(name for name in named or approvers if not is_bot(name, pull.policy))


def _requested_again(pull: Pull, login: str) -> tuple[str, ...]:
    """A first request does not count, since GitHub makes those for code owners by itself."""
    if login in pull.thread.requested and login in pull.exchange.heard:
        return (login,)
    return ()
