"""Portuguese in, typed commands out."""
