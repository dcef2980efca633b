"""Gets each message to Slack once and in order, with retries. It knows no feature."""
