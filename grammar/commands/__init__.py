"""What a phrase asks for, with no Portuguese left in it but names.

A terminal's memory saves commands under their class names, so a rename needs a migration.
"""
