"""Rules about tasks, their order, and the ids that they cite."""
