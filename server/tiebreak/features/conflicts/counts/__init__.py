"""The ways in which `conflict/count` holds a stated number against what is listed."""
