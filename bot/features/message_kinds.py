"""Every kind of message, for the outbox. The names are stored, so a change needs a migration."""

from bot.features import queue
from bot.features.alerts import messages as alerts
from bot.features.live import messages as live
from bot.outbox import prepared
from bot.outbox.kinds import IfUneditable, Kinds, MessageKind
from bot.store.outbox import PREPARED

MESSAGE_KINDS: Kinds = {
    PREPARED: MessageKind(prepared.draw),
    alerts.DM: MessageKind(alerts.draw_dm, IfUneditable.POST_AGAIN),
    alerts.PING: MessageKind(alerts.draw_ping),
    alerts.CATCH_UP: MessageKind(alerts.draw_catch_up),
    live.CARD: MessageKind(live.draw_card, IfUneditable.POST_WITH_NEXT_NEWS),
    live.REPLY: MessageKind(live.draw_reply),
    live.REPO_EVENTS: MessageKind(live.draw_repo_events),
    queue.MORNING: MessageKind(queue.draw_morning),
}
