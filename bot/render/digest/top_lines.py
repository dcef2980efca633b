"""The lines that a language model has written for the top of a digest."""

from bot.model.news import News
from bot.render.context import RenderContext
from bot.render.document import Line, joined, line
from bot.render.phrases import generated


def top_lines(news: News, context: RenderContext) -> list[Line]:
    """Each line, marked as generated and followed by links to its threads."""
    return [
        line(generated(each.text, each.source), " ", joined(map(context.number, each.items), " "))
        for each in news.top_lines
    ]
