"""One module for each command, as `session/editor.py` describes."""

UNSAVED = "Save this document in a folder with the reports first."
