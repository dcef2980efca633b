"""From changes in the store to messages in Slack, by way of the outbox."""
