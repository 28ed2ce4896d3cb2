"""The built-in games, one to a file. Importing one registers it."""
