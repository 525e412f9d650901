"""What the front ends show of this feature, as plain data."""
