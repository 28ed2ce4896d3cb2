"""Sets of cards, random numbers, and what differs between platforms."""
