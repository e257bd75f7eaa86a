"""`curinga servir`: the table as a page, for phones on the same network."""
