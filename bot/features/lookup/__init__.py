"""From a reference such as `10566` to its card."""
