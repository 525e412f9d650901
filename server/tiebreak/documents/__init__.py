"""Documents, their sections and statements, and the dossiers that they form."""
