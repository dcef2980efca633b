"""Going away, coming back, and what was missed meanwhile."""
