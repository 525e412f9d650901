"""What the editor and `status` show of requirements and readiness."""
