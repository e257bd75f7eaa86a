"""What a table holds beside its sheets, and the `Play` that every rule works on."""
