"""Search in titles and discussion."""
