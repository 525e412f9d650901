"""What a user can do about a conflict. Nothing here knows the terminal or the protocol.

An action raises `ActionError` or returns an `Outcome`. The caller applies the outcome's edits to
documents; records, the workflow's state and its log are written by the action itself, as are
reviews, syntheses and new conclusions.
"""
