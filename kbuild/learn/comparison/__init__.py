"""How sources differ: in the events that they cover, and in their words for the same events."""
