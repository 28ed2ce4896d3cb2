"""Plain structs and functions that need no GIL. Everything here is private."""
