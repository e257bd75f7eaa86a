"""`curinga discord`: a bot for which each channel is a table."""
