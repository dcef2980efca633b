"""What comes on a schedule: when it is due, where it begins, and its way through the outbox."""
