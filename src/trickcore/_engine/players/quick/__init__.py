"""A plain, sensible player that the kernels can run. This is that player for one game at a time."""
