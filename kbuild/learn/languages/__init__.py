"""A space that several languages share, and the dictionary that follows from it."""
