"""Finding things by a name that is partial, misspelt or half remembered."""
