"""The catalog and the language: what all tables share, and each table's own view of it."""
