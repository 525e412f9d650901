"""One module for each command, as `session/editor.py` describes."""
