"""The state of a deal, and the rules that move it on and score it."""
