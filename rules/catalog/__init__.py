"""Both rulebooks as data."""
