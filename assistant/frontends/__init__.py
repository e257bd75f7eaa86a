"""Each turns an event into a line for a `Session`, and the reply into its own medium. None knows a rule."""
