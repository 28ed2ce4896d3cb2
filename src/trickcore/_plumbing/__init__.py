"""What any program needs, with no knowledge of cards."""
