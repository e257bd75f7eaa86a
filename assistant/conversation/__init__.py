"""From a line to its reply: reading it, playing its commands and keeping what they did."""
