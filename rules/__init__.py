"""The games: dice, the catalog, Savage Worlds and the d100 system."""
