"""One module for each command in the editor."""
