"""`/pr help`."""

from bot.render.help import help_page, topic_page
from bot.render.help_topics import TOPICS, by_name
from bot.text import clip
from config.errors import Mistake, did_you_mean
from config.typed import bare, key_and_value
from handlers.slack.request import Answer, Request

_FILLER_WORDS = ("me", "with", "on", "for", "about", "the", "pr", "help")


def show_help(request: Request, text: str) -> Answer:
    """The jobs, or the commands of the topic that the text names."""
    slash = request.bot.settings.command
    topics = [topic for topic in TOPICS if topic.is_offered(request.bot.environment)]
    word = _topic_word(text, slash)
    if not word:
        return Answer([help_page(topics, slash)])
    named = by_name(topics)
    topic = named.get(word) or named.get(f"{word}s") or named.get(word.removesuffix("s"))
    if topic is None:
        raise Mistake(
            f'I have no help on "{clip(word, 60)}".{did_you_mean(word, named)} '
            f"The topics are {', '.join(each.name for each in topics)}, and any command."
        )
    return Answer([topic_page(topic, topics, slash)])


def _topic_word(text: str, slash: str) -> str:
    """The word that is asked about: "board" in "with board:off". Empty if there is none."""
    for word in bare(text).lower().split():
        name = bare(key_and_value(word)[0]).lstrip("/+-")
        if name and name not in _FILLER_WORDS and word != slash:
            return name
    return ""
