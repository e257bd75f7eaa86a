"""What carries a game over to next week."""
