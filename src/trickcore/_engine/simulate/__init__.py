"""Random play in bulk, one game at a time or one in each vector lane."""
