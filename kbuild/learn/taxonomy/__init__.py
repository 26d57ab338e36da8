"""Which term is a kind of which."""
