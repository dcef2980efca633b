"""Every kind of message, for the outbox. The names are stored, so a change needs a migration."""

from bot.features.alerts import messages as alerts
from bot.features.backfill.messages import BACKFILL, draw_progress
from bot.features.catchup.messages import WELCOME_BACK, draw_welcome_back
from bot.features.live import messages as live
from bot.features.lookup.unfurls import UNFURL, draw_unfurl, edit_unfurl
from bot.features.pipelines import messages as pipelines
from bot.features.queue.mornings import MORNING, draw_morning
from bot.features.recurring.messages import OUTBOX_NAMES, draw_scheduled
from bot.outbox import prepared
from bot.outbox.kinds import IfUneditable, Kinds, MessageKind

MESSAGE_KINDS: Kinds = {
    prepared.PREPARED: MessageKind(prepared.draw, follows_github=False),
    alerts.DM: MessageKind(alerts.draw_dm, IfUneditable.POST_AGAIN),
    alerts.PING: MessageKind(alerts.draw_ping),
    alerts.CATCH_UP: MessageKind(alerts.draw_catch_up),
    WELCOME_BACK: MessageKind(draw_welcome_back, follows_github=False),
    live.CARD: MessageKind(live.draw_card, IfUneditable.POST_WITH_NEXT_NEWS),
    live.REPLY: MessageKind(live.draw_reply),
    live.REPO_EVENTS: MessageKind(live.draw_repo_events),
    pipelines.RED_MAIN: MessageKind(pipelines.draw_red_main),
    pipelines.GREEN_AGAIN: MessageKind(pipelines.draw_green_again),
    pipelines.RUNS: MessageKind(pipelines.draw_runs),
    pipelines.DEPLOYMENTS: MessageKind(pipelines.draw_deployments),
    pipelines.BRANCHES: MessageKind(pipelines.draw_branches),
    pipelines.PIPELINE_DM: MessageKind(pipelines.draw_pipeline_dm),
    BACKFILL: MessageKind(draw_progress, IfUneditable.POST_AGAIN),
    **dict.fromkeys(OUTBOX_NAMES.values(), MessageKind(draw_scheduled, follows_github=False)),
    UNFURL: MessageKind(draw_unfurl, follows_github=False, edit=edit_unfurl),
    MORNING: MessageKind(draw_morning, follows_github=False),
}
