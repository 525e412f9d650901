"""What the editor and `status` show of reviews."""
