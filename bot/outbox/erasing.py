"""Takes what GitHub no longer shows out of the messages that repeat it, sent or not."""

from bot.outbox.kinds import DELETED
from bot.outbox.pages import keep_page, stored_page
from bot.render.erasing import without_source
from bot.store import erasures, outbox
from bot.store.database import Store


def apply_erasures(store: Store) -> None:
    """Correct the stored pages, and have the sender bring Slack in line with them."""
    if not erasures.any_pending(store):
        return
    with store.transaction():
        for erasure in erasures.take(store):
            for message in outbox.citing(store, erasure.source):
                before = stored_page(message) or DELETED
                after = without_source(before, erasure.source, erasure.words) or DELETED
                if after != before:
                    keep_page(store, message.key, after)
                    outbox.redraw_keys(store, [message.key])
