"""The pages of help: one screen of jobs, and a page for each topic."""

from collections.abc import Sequence

from bot.render.document import Line, Page, Span, bold, code, joined, line, page
from bot.render.help_topics import Topic


def help_page(topics: Sequence[Topic], command: str) -> Page:
    """Each job with its main commands, as they are typed after this slash command."""
    lines: list[Line] = []
    for topic in topics:
        if topic.main:
            lines.append(line(bold(topic.job), kind="entry"))
            lines.append(line(joined([_typed(command, each) for each in topic.main], "  ")))
    return page(
        *lines,
        _topics_line(topics, command),
        line("In a thread, write @Pullbrief 10566. In a DM to me, just 10566.", kind="note"),
    )


def topic_page(topic: Topic, topics: Sequence[Topic], command: str) -> Page:
    """All that can be typed for one job."""
    lines = [line(topic.job, kind="title")]
    for typed, effect in topic.commands.items():
        lines.append(line(_typed(command, typed), f"  {effect}"))
    if topic.words:
        lines.append(line(topic.words_heading, kind="heading"))
    for word, effect in topic.words.items():
        lines.append(line(code(word), f"  {effect}"))
    others = [each for each in topics if each is not topic]
    return page(*lines, _topics_line(others, command))


def _typed(command: str, words: str) -> Span:
    return code(f"{command} {words}".strip())


def _topics_line(topics: Sequence[Topic], command: str) -> Line:
    names = ", ".join(topic.name for topic in topics)
    return line(_typed(command, "help TOPIC"), f" says more: {names}, or any command.", kind="note")
