"""Sheets to and from other formats. Readers give plain sheets, and never touch the table."""
