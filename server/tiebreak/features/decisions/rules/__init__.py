"""Rules on records and markers. They need more than a dossier, so the pipeline calls them."""

FAMILY = "record"
