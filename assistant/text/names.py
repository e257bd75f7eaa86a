"""The parts of a character's or a trait's name."""


def numbered(name: str) -> tuple[str, int | None]:
    """The two halves of "Goblin 2"."""
    stem, _, last = name.rpartition(" ")
    return (stem, int(last)) if stem and last.isascii() and last.isdigit() else (name, None)


def speciality(trait: str) -> tuple[str, str]:
    """The two halves of "Ciências (Química)". The second is empty for a plain skill."""
    skill, _, rest = trait.partition("(")
    return skill.strip(), rest.rstrip(") ").strip()
