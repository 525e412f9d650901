"""A model reads a dossier for conflicts that rules cannot see."""
