"""What people decide about a conflict: records and dismissals."""
