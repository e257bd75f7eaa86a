"""Dice expressions, and the source of every random face."""
