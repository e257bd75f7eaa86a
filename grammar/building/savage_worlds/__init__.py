"""The phrases that only Savage Worlds has."""
