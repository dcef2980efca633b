"""What people ask for, put together from the store, the pure stages and the two services."""
