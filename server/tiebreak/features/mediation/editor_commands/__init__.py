"""Commands in the editor, as `session/editor.py` describes."""
