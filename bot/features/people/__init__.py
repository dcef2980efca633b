"""People's links to GitHub, their teams and their settings."""
