"""Stat blocks as books print them and as a paste from a PDF leaves them. No name is looked up here."""
