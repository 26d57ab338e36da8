"""Learners: pure functions on arrays and sparse matrices, whose rows are the items."""
