"""The page that the outbox keeps of each message."""

from bot.render.document import Page
from bot.store import outbox
from bot.store.database import Store
from bot.store.encoding import dump, load
from bot.store.outbox import Message


def keep_page(store: Store, key: str, page: Page) -> None:
    """Store what a message shows or is to show, with the texts on GitHub that it repeats."""
    outbox.save_page(store, key, dump(page), page.sources)


def stored_page(message: Message) -> Page | None:
    """What `keep_page` stored, less what has been erased since."""
    if message.page is None:
        return None
    return load(Page, message.page)


def first_head(message: Message, present_head: str) -> str:
    """The commit for which a message was posted, or is about to be. Empty if that is unknown."""
    shown = stored_page(message)
    if shown and message.may_be_in_slack:
        return shown.first_head
    return present_head
