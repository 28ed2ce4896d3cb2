"""Exact search with every card open."""
