"""Turns a parsed clause into commands. Each method mirrors the grammar rule of its name."""
