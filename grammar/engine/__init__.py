"""Lark's LALR tables, and the walk of a line's taggings through them."""
