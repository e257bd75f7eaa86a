"""What a phrase asks for, with no Portuguese left in it but names.

Each subject has its commands and their builder, whose methods mirror the grammar's rules of the same names.
A terminal's memory saves commands under their class names, so a rename needs a migration.
"""
