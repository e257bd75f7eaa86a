"""The commands that only the d100 system has."""
