"""What happens at a Savage Worlds table, in Portuguese."""
