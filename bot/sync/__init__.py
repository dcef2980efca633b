"""One poll and one pulse: makes the store complete for some repositories."""

from bot.sync.rounds import Sync
from bot.sync.targets import Target

__all__ = ["Sync", "Target"]
