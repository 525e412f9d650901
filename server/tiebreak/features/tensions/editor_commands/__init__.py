"""The commands, as `session/editor.py` describes them."""
