"""What advice is made of: its values, and the reasons that it gives. The ratings come from `ai`."""
