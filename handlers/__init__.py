"""Every way in: the terminal, the scheduler's jobs and Slack's listeners."""
