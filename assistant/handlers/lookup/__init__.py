"""Look-ups, and searches of the catalog."""
