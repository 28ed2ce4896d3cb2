"""Expert's search over sampled deals."""
