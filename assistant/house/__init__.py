"""Makes a group's own entries out of what a phrase or a file says of them."""
