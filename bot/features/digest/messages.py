"""A scheduled digest's row in the table of message kinds."""

from bot.features.recurring.messages import OUTBOX_NAMES, draw_scheduled

DIGEST = OUTBOX_NAMES["digest"]
draw_digest = draw_scheduled
