"""Records to findings, one record at a time."""
