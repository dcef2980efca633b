"""Measures Pullbrief against the stand-ins. See docs/performance.md."""
