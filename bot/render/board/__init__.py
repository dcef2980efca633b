"""Lays out a board."""
