"""One file a stage: its legal moves, and their effect. Each play function says whether its stage is over."""
