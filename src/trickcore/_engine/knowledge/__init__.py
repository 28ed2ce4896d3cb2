"""What one seat can see of a deal, what that proves, and deals that fit it."""
