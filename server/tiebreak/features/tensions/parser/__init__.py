"""Inventories of pairs, their pointers and notes, and bibliographies."""
