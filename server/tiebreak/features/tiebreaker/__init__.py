"""A model's advice on a conflict, in a section of the plan."""
