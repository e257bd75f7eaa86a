"""How far each reading of a line can be trusted."""
