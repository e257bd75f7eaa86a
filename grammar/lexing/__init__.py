"""From a line to its words, and to all that each run of them may be."""
