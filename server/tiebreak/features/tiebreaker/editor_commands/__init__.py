"""The commands of the editor, as `session/editor.py` describes."""
