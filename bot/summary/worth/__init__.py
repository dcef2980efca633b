"""What is worth showing: fitted scorers for sentences and threads, and the traits they weigh."""
