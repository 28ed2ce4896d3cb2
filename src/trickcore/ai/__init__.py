"""Players and advice."""
