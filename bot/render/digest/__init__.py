"""Lays out a digest."""
