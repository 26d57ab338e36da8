"""The one way to build: read, extract, link, write the difference."""
