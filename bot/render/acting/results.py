"""What became of an action."""

from collections.abc import Sequence
from dataclasses import replace

from bot.model.actions import Action, Result, Target, Verb
from bot.render import phrases
from bot.render.checklist import IN_FAVOUR, IN_THE_WAY, UNDECIDED
from bot.render.document import Button, Line, Page, Part, Span, line, notice, page
from bot.text import clip, one_line

TITLE_WIDTH = 120
REASON_WIDTH = 600
MOST_NAMES = 10

_DONE: dict[Verb, str] = {
    "approve": "Approved",
    "changes": "Asked for changes to",
    "comment": "Commented on",
    "reply": "Replied in",
    "resolve": "Resolved a review thread in",
    "request": "Asked {names} to review",
    "assign": "Assigned {names} to",
    "label": "Added {names} to",
    "rerun": "Re-running the failed jobs of",
    "close": "Closed",
    "reopen": "Reopened",
    "open": "Opened",
    "merge": "Merged",
    "enqueue": "In the merge queue:",
    "auto_merge": "Auto-merge is on for",
    "approve_run": "Approved {names} for",
    "reject_run": "Rejected {names} for",
}
_ALREADY: dict[Verb, str] = {
    "approve": "You have already approved this commit of",
    "resolve": "That review thread is already resolved in",
    "request": "Already asked: {names}, to review",
    "assign": "Already assigned: {names}, to",
    "label": "Already there: {names}, on",
    "close": "Already closed:",
    "reopen": "Already open:",
    "merge": "Already merged:",
    "enqueue": "Already in the merge queue:",
    "auto_merge": "Auto-merge is already on for",
}
_DROPPED: dict[Verb, str] = {
    "assign": "GitHub did not assign {names}. It takes only people with access, and ten at most.",
    "label": "GitHub did not add {names}. Labelling takes the triage role.",
}


def done(action: Action, target: Target, result: Result) -> Page:
    """That it is done, with a link to what it made, and any part that GitHub left out."""
    kept = [name for name in result.names if name not in result.dropped]
    about_what = subject(action, target, result.url)
    if result.dropped and not kept:
        return page(_dropped_line(result), line(about_what, kind="note"))
    if result.is_unproven:
        return _unproven(result, about_what)
    wording = _DONE[result.verb]
    if result.was_so:
        wording = _ALREADY.get(result.verb, wording)
    words = wording.format(names=phrases.names(kept, MOST_NAMES))
    refusal = result.refusal and [IN_THE_WAY, "Not all of it. ", clip(result.refusal, REASON_WIDTH)]
    return page(line(IN_FAVOUR, words, " ", about_what), _dropped_line(result), line(refusal))


def not_done(why: str, action: Action, buttons: Sequence[Button] = ()) -> Page:
    """Why nothing was written."""
    first = line(IN_THE_WAY, "Not done. ", clip(why, REASON_WIDTH))
    return page(first, *kept_words(action), buttons=buttons)


def about(told: Page, action: Action, target: Target) -> Page:
    """A page with a second line that says what it is about."""
    first, *rest = told.lines
    return replace(told, lines=(first, line(subject(action, target), kind="detail"), *rest))


def in_doubt(action: Action, target: Target) -> Page:
    """That the outcome is not known yet."""
    first = line(UNDECIDED, "GitHub has not confirmed that. I will see to it, and DM you.")
    return about(page(first), action, target)


def unknown(why: str, action: Action, target: Target | None = None) -> Page:
    """That the outcome will not become known."""
    words = "I cannot tell whether your last action reached GitHub, so look there. "
    told = page(line(UNDECIDED, words, clip(why, REASON_WIDTH)), *kept_words(action))
    if target is None:
        return told
    return about(told, action, target)


def repeated(*, is_finished: bool) -> Page:
    """For a request that has come before."""
    if is_finished:
        return notice("I have already dealt with that.")
    return notice("That is already under way.")


def kept_words(action: Action) -> list[Line]:
    """What the person wrote, to be copied: Slack does not keep a command."""
    words = written_words(action)
    if not words:
        return []
    return [line("Your text:", kind="note"), line(words, kind="code")]


def written_words(action: Action) -> str:
    """An action's title and text."""
    return f"{action.title}\n{action.text}".strip()


def subject(action: Action, target: Target, url: str = "") -> Part:
    """What an action is about, as a link to that or to this address."""
    where = place(action, target)
    if target.item:
        thread = target.thread
        title = Span(phrases.title(thread, TITLE_WIDTH), url or thread.url, source=thread.id)
        return [title, f" {target.repo.short_name}#{thread.number}"]
    if action.title and url:
        title = Span(clip(one_line(action.title), TITLE_WIDTH), url)
        return [title, f" {target.repo.short_name}#{url.rpartition('/')[2]}"]
    return where


def place(action: Action, target: Target) -> Span:
    """The same without any words from GitHub."""
    repo = target.repo
    if target.item:
        return Span(target.item.name, target.thread.url)
    if action.run_id:
        url = f"{repo.url}/actions/runs/{action.run_id}"
        return Span(f"run {action.run_id} of {repo.name}", url)
    return Span(repo.name, repo.url)


def _unproven(result: Result, run: Part) -> Page:
    names = phrases.names(result.names, MOST_NAMES)
    return page(
        line(UNDECIDED, f"{names} no longer waits in ", run),
        line("GitHub has not confirmed that the decision was yours, so look there.", kind="detail"),
    )


def _dropped_line(result: Result) -> Line | None:
    if not result.dropped:
        return None
    names = phrases.names(result.dropped, MOST_NAMES)
    return line(IN_THE_WAY, _DROPPED[result.verb].format(names=names))
