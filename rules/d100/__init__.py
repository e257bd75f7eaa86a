"""The rules of the homebrew d100 system."""
