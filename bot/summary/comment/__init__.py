"""Reads one text: its point, its verdict, whom it mentions."""
