"""The report of what was merged and released."""
