"""A sheet, and all that follows from it alone."""
