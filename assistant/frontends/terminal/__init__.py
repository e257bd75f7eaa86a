"""What only an interactive terminal needs. Its libraries are slow to import."""
