"""What one person may be shown of a table, beside the replies. Each view reads a `Turn`, and changes nothing.

Whatever can be tapped comes with the ordinary phrase that does it, so a front end needs no rule.
"""
