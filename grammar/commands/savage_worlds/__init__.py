"""What only a Savage Worlds phrase can ask for."""
