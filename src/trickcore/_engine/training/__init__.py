"""What the trainer runs for every position: the targets, and the sparse half of the gradients."""
