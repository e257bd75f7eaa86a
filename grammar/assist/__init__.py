"""Help with a line: completions, colours, repairs and the group's shortcuts."""
