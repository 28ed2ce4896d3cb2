"""The player that follows rules of thumb."""
