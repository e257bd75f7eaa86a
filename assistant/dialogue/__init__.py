"""What a terminal remembers between lines."""
