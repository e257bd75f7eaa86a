"""The commands that only Savage Worlds has."""
