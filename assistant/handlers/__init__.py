"""One function for each command: it applies the rules to a `Turn` and words the outcome."""
