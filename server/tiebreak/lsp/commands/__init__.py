"""Editor commands that belong to no feature. See `session/editor.py`."""
