"""The rules of Savage Worlds."""
