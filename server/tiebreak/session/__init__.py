"""What a flow runs in: live projects, jobs by dossier, and the `Host` that shows it."""
