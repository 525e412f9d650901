"""Chooses what a model reads, checks what it reports, and keeps that."""
