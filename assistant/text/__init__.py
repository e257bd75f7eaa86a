"""Text from outside, and the files that it comes in."""
