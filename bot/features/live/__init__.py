"""Live subscriptions: a card for each thread, with its news beneath it."""
