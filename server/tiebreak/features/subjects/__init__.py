"""What code has, for plans: references, definitions, hovers and rename."""
