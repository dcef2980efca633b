"""The tokens of people who have signed in, and what GitHub lets each of them do."""
