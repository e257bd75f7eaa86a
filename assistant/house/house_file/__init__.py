"""The house rules as a TOML file that a group edits."""

from assistant.house.house_file.reading import merged, skill_name
from assistant.house.house_file.source import Mistake, is_toml
from assistant.house.house_file.writing import render

__all__ = ["Mistake", "is_toml", "merged", "render", "skill_name"]
