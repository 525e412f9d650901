"""Holds a dossier to what lies around it: requirements, base specs, numbers and statuses."""
