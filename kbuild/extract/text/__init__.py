"""The text path: parse, find mentions, extract statements."""
