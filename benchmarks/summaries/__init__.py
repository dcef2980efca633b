"""Scores the summarizer against labelled days, and fits its weights. See docs/summaries.md."""
