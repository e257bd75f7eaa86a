"""Exact odds. Aces go on for ever, so a distribution stops where less than 1e-15 is left."""
