"""Draws what Pullbrief says as pages, and writes pages for each surface. It does no I/O."""
