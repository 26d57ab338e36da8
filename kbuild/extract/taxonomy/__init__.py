"""What texts say about which term is a kind of which."""
