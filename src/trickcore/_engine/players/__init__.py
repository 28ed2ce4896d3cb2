"""The heuristic and the searches behind the built-in players."""
