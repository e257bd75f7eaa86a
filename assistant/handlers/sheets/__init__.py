"""Making, changing and showing the sheets of either game."""
