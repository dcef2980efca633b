"""Judges one thread: its verdicts, its best quotes, whose turn it is."""
