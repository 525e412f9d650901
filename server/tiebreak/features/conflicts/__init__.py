"""Rules about positions that cannot all hold."""
