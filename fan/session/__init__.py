"""The mid-end: the round on the table, its clock, its player and their statistics."""
