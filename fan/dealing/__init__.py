"""Choosing deals: proved winnable, graded, or the same for everyone on one day."""
