"""Everything between the ways in and the two services."""
