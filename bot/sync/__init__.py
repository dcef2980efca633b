"""One poll and one pulse: makes the store complete for some repositories."""
