"""One module for each command, as `session/terminal.py` describes."""
