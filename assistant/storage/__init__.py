"""Saved tables: one SQLite file each."""
