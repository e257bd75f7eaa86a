"""The free words of a sheet: its name, and the parts of its description."""

from collections.abc import Sequence

from grammar.lexing import nouns
from grammar.lexing.lexicon import GUARDS
from grammar.lexing.scanner import Word
from grammar.lexing.spans import glossary
from grammar.lexing.spans.base import (
    LINKS,
    LONGEST,
    SEPARATORS,
    Ends,
    Reader,
    Readings,
    Span,
    is_a_figure,
    is_die_letter,
    reach,
    runs,
    terminals_at,
)
from grammar.lexing.spans.openings import opening
from grammar.lexing.tags import Tagged

LONGEST_TERM = 4  # words
LEAST_SKILL = 25  # before a plural, a smaller number counts it
_AFTER_A_NAME = ("tem", "é", "que", "como", "vai", "ele", "ela", "se")
_JOINTS = frozenset((
    "e", "com", "c", "que", "q", "tem", "usa", "usando", "carrega", "carregando", "armado", "armados",
    "armada", "em", "no", "na", "nos", "nas", "pra", "pro", "pros", "para", "por", "mas", "so", "ele", "ela",
    "dele", "dela", "dano", "causa", "causando", "vale", "ai", "tb", "tbm", "tambem", "kkk", "kkkk", "cada",
    "um", "uma",
))  # fmt: skip
_PEOPLE = ("PERSON", "GROUP", "BARE_GROUP", "EVERYONE", "PRONOUN", "OF_PRONOUN", "AT_PRONOUN")
_HEADINGS = ("LEADS_TO", "HEADING", "SKILLS", "_ATTRIBUTES", "ROLE", "ALLEGIANCE")
# Free words begin only after one of these, so that no name is cut in two.
_BEFORE_A_PART = frozenset((
    *_PEOPLE, *_HEADINGS, "JOINT", "_LINKING", "FILLER", "NUMBER", "FIELD", "SEVERITY", "BULLETS", "_OF_HURT",
    "_OF_ARMOR", "IN_EVERYTHING", "TO_HIT", "_REPEATS", "_IN", "WRITE", "GIVE", "HAVE", "OWNS", "BEARING",
    "_IS", "_WAS_MISSING",
))  # fmt: skip
_LABELS = (
    "FIELD",
    "STRENGTH",
    "WEAPON_FIGURE",
    "_RANGES",
    "_PROTECTS",
    "EVERYTHING_AT",
    "_DEALS",
    "_LINKING",
)
_LISTED = ("GEAR", "ABILITY", "SPELL")
_GOODS = ("GEAR", "THING", "GOODS")
_CALIBRES = ("22", "32", "38", "357", "380", "765", "1911")
_OF_A_COST = ("sanidade", "san")  # "perda de sanidade 1d6" is no weapon
_KNOWING = ("sabe", "sabem", "domina", "manja")
_BEFORE_A_VALUE = frozenset((":", "=", ".", "com", "em", "de", "a"))
_NO_SKILL = frozenset(
    (*_PEOPLE, "NEGATION", "SUFFER", "LOSE", "GAIN", "WEAPON_FIGURE", "_RANGES", "_PROTECTS")
)


def _new_name(line: str, words: Sequence[Word], start: int) -> Ends:
    # A capitalised word is free, so "A Sombra" keeps its article and "o Ogro" loses it.
    cost = 1
    for end in runs(words, start, (*SEPARATORS, "?", "com", "chamado", "chamada")):
        last, typed = words[end - 1], line[words[start].start : words[end - 1].end]
        if last.text == "d" and is_die_letter(words, end - 1) and line[last.start - 1] == " ":
            return
        if end > start + 1 and line[last.start : last.end] in _AFTER_A_NAME:
            return
        is_open = typed.count("(") > typed.count(")") or sum(one.text == '"' for one in words[start:end]) % 2
        cost += 0 if line[last.start].isupper() or is_open or last.text in ')"' else 4
        if not is_open and last.text not in ("-", "/"):
            yield end, cost


def _item(line: str, words: Sequence[Word], start: int) -> Ends:
    """Dearer with figures in it, which the grammar can tell apart."""
    for end in runs(words, start, (*SEPARATORS, "(", ")")):
        if words[end - 1].text != ".":
            yield end, 2 + sum(2 + 6 * (word.is_number or word.text == ".") for word in words[start:end])


def _is_a_calibre(said: Tagged, at: int) -> bool:
    """As in "um 38", "Colt 1911" and "9mm"."""
    words = said.words
    if not words[at].is_number:
        return False
    before, after = words[at - 1].text if at else "", words[at + 1].text if at + 1 < len(words) else ""
    if after in ("mm", "m") or before == "calibre":
        return True
    is_a_rating = after in ("%", "de", "anos") or (after.endswith("s") and after.isalpha())
    is_of_a_gun = before in (
        "um",
        "uma",
        "o",
        "seu",
        ".",
        "revolver",
        "colt",
        "magnum",
        "taurus",
        "winchester",
    )
    return (
        is_of_a_gun
        and not is_a_rating
        and (words[at].text in _CALIBRES or f"{before} {words[at].text}" == "uma 12")
    )


def _run_end(said: Tagged, start: int, joints: frozenset[str] = _JOINTS) -> int:
    """Where the run ends that has no sign, figure or joint in it."""
    words, end = said.words, start
    while end < min(len(words), start + LONGEST):
        word = words[end]
        is_glued = end > start and words[end - 1].end == word.start
        is_joined = is_glued and words[end - 1].text == "-"
        is_a_hyphen = is_glued and word.text in "-'" and not words[end - 1].is_number
        is_a_number = is_a_figure(said, end) and not (is_joined or _is_a_calibre(said, end))
        is_a_verb = word.text == "da" and said.typed(end, end + 1).lower() == "dá"
        if (word.is_sign and not is_a_hyphen) or is_a_number or is_a_verb or word.text in joints:
            break
        end += 1
    return start if words[start].text in LINKS else end


def _begins_a_part(said: Tagged, start: int) -> bool:
    if not start:
        return any(word.is_number for word in said.words)
    before = said.words[start - 1]
    if before.is_sign or before.is_number:
        return before.text not in "-+" or before.end < said.words[start].start
    if before.text == "de" and any(_armed_with(said, start - 1)):
        return True
    tags = (tag for at in range(max(start - LONGEST_TERM, 0), start) for tag in said.tags(at))
    return any(tag.end == start and tag.terminal in _BEFORE_A_PART for tag in tags) or any(
        tag.end == start for tag in said.free_tags(0, "OPENING")
    )


def _may_end(said: Tagged, end: int, last: int) -> bool:
    """Short of its run's end, only where something else plainly begins."""
    words = said.words
    if words[end - 1].is_sign or words[end - 1].text in LINKS:
        return False
    if end >= last or all(word.text in LINKS for word in words[end:last]):
        return True
    is_whose = words[end].text in LINKS and reach(said, end + 1, *_PEOPLE)
    has_a_figure = last < len(words) and (is_a_figure(said, last) or words[last].text in "+-:")
    label = max(reach(said, at, *_LABELS) for at in (end, end + (words[end].text == "de")))
    is_a_label = has_a_figure and label >= last - (words[last - 1].text in ("mais", "de"))
    return bool(is_whose or is_a_label or reach(said, end, *_HEADINGS))


def _noun(said: Tagged, start: int) -> str:
    """What its first word shows it to be: a class of the glossary, "supply", "thing", or nothing."""
    if _is_a_calibre(said, min(start + (said.words[start].text in LINKS), len(said.words) - 1)):
        return "firearm"
    if (listed := glossary.noun(said.words[start].text)) in ("firearm", "weapon", "claw", "armor"):
        return listed
    terminals = terminals_at(said, start)
    if not terminals.isdisjoint(("SUPPLY", "POTION")):
        return "supply"
    return "thing" if not terminals.isdisjoint(_GOODS) else ""


def _is_no_noun(said: Tagged, start: int) -> bool:
    """A verb opens another order, and a person is nothing to write on a sheet."""
    tags = [tag for tag in said.tags(start) if not tag.correction]
    is_doubtful = any(isinstance(tag.value, bool) or tag.terminal in (*_PEOPLE, *GUARDS) for tag in tags)
    is_named = any(tag.terminal in (*_LISTED, *_GOODS, "SUPPLY", "POTION") for tag in tags)
    return is_doubtful and not is_named and not _noun(said, start)


def _names_somebody(said: Tagged, at: int) -> bool:
    """Other than as an owner: "diário do Bruno"."""
    return bool(reach(said, at, "PERSON", "GROUP")) and said.words[at - 1].text not in ("de", "do", "da")


def _phrase(said: Tagged, start: int) -> Readings:
    """One part of a description, whole. Its value is its `_noun`."""
    words = said.words
    if words[start].is_sign or not (start or _begins_a_part(said, start)):
        return
    last = _run_end(said, start)
    listed = {tag.end for tag in said.tags(start) if tag.terminal in _LISTED and not tag.correction}
    for end in sorted(listed):
        if _may_end(said, end, last) or reach(said, end, "GEAR", "EDGE", "HINDRANCE"):
            yield end, 1, _noun(said, start)
    if last == start or _is_no_noun(said, start) or not _begins_a_part(said, start):
        return
    for end in range(start + 1, last + 1):
        if (end > start + 1 and _names_somebody(said, end - 1)) or words[end - 1].text in _OF_A_COST:
            return
        if reach(said, end - 1, "PAY"):
            return  # "o jornal paga 100" is no belonging
        is_a_role = any(tag.terminal == "ROLE" and tag.end == end for tag in said.tags(start))
        if end not in listed and not is_a_role and _may_end(said, end, last):
            following = words[end].text if end < len(words) else ""
            is_a_heading = following == ":" and not any(word.is_number for word in words[end : end + 4])
            yield end, 2 + 2 * (end - start) + following.isdigit() + 20 * is_a_heading, _noun(said, start)


def _armed_with(said: Tagged, start: int) -> Readings:
    """The "de" of "lutar d6, de espada curta"."""
    is_before_gear = said.words[start].text == "de" and start + 1 < len(said.words) and _noun(said, start + 1)
    if is_before_gear and start and _begins_a_part(said, start):
        yield start + 1, 1, None


def _counted(said: Tagged, start: int) -> Readings:
    """What a number counts. After a word, the 40 of "pistola 40 faca" counts nothing."""
    words = said.words
    if words[start - 1].text in (*SEPARATORS, "."):
        return  # the 25 of "esquiva 25, faca" is a rating
    number = start - 1 - (words[start - 1].text == "x")
    before = words[number - 1] if number > 0 else words[number]
    is_a_count = (
        words[start].text.endswith("s") or words[number].text in ("1", "um", "uma") or number < start - 1
    )
    if is_a_count or before.is_sign or before.is_number or before.text in _JOINTS:
        pool = reach(said, start, "RESOURCE", "BENE", "BURDEN", "BULLETS")
        yield from ((end, cost + 1, noun) for end, cost, noun in _phrase(said, start) if end > pool)


def _odd_heading(said: Tagged, start: int) -> Readings:
    """Dearer than a slip in a known one."""
    end = _run_end(said, start)
    if start < end < len(said.words) and said.words[end].text == ":" and _begins_a_part(said, start):
        yield end, 12 + 2 * (end - start), said.typed(start, end)


def _remark(said: Tagged, start: int) -> Readings:
    """Words that fit nothing else, up to a pause. It hides no person and no labelled figure."""
    words = said.words
    if words[start].is_sign or not start or not _begins_a_part(said, start):
        return
    if words[start].text == "de" and words[start - 1].is_number:
        return  # the figure is its own: "1d4 de sanidade"
    if reach(said, start, "SECOND_THOUGHT") and words[start - 1].is_sign:
        return  # "crie Tião, digo, Bastião"
    for end in range(start + 1, min(start + 2 * LONGEST, len(words)) + 1):
        if _names_somebody(said, end - 1) or reach(said, end - 1, "CREATE"):
            return
        label = reach(said, end, "FIELD")
        is_a_pause = end == len(words) or words[end].text in (*SEPARATORS, ".", "!", "...", "?")
        is_a_pause = is_a_pause or (words[end].text == ")" and "(" not in said.typed(start, end))
        if is_a_pause or (label and is_a_figure(said, label) and not _is_counting(said, label)):
            yield end, 16 + 5 * (end - start), said.typed(start, end)
            return


def _is_counting(said: Tagged, at: int) -> bool:
    """Whether the number belongs to what follows: "2d6", "20 flechas", "12 de vida"."""
    words, end = said.words, reach(said, at, "NUMBER")
    if not end or end == len(words):
        return False
    if words[end].text == "d" and is_die_letter(words, end):
        return words[end].start == words[at].end or not words[at].is_number
    if words[end].text == "de" and reach(said, end + 1, "RESOURCE", "BURDEN", "LUCK"):
        return True
    if not (words[end].text.isalpha() and words[end].text.endswith("s")) or words[end].text in _JOINTS:
        return False
    is_small = words[at].is_number and int(words[at].text[:3]) < LEAST_SKILL
    is_a_part = reach(said, end, "JOINT", "EVERYTHING_AT", *_HEADINGS)
    return not is_a_part and (is_small or not is_a_figure(said, _run_end(said, end)))


def _own_skill(said: Tagged, start: int) -> Readings:
    """The words right before a figure. Under a heading they may hold a joint: "Arte e Ofício 40"."""
    words = said.words
    is_listed = any(word.text in ("pericia", "pericias") for word in words[:start])
    end = _run_end(said, start, _JOINTS - {"e"} if is_listed else _JOINTS)
    if end in (start, len(words)) or words[start].text in _JOINTS or words[start - 1].text == "armas":
        return  # the skill of "armas brancas 40" is not Brancas
    if words[end].text == "(" and not is_a_figure(said, end + 1):
        end = next((at + 1 for at in range(end, len(words)) if words[at].text == ")"), end)
    end -= words[end - 1].text in ("-", "de", "a")
    value = end + (end < len(words) and words[end].text in _BEFORE_A_VALUE)
    if end == start or not is_a_figure(said, value) or _is_counting(said, value):
        return
    terminals = set().union(
        *(terminals_at(said, at) for at in range(start, end) if words[at].text not in LINKS)
    )
    is_a_shovel = said.typed(start, end).lower() == "pá"
    is_titled = said.line[words[start].start].isupper() and said.line[words[start - 1].start].islower()
    is_free = terminals.isdisjoint(_NO_SKILL) or is_a_shovel
    is_placed = not start or is_titled or reach(said, start, "ABILITY") or _begins_a_part(said, start)
    is_a_code = words[value - 1].text == "x" or any(word.is_number for word in words[start:end])
    is_told = words[start].text.endswith(("ou", "eu", "iu")) or words[start].text in _KNOWING  # "tirou 17"
    if end - start > 2 and reach(said, end - 2, "_PROTECTS"):
        return  # "colete de armadura 2"
    is_a_pool = reach(said, start, "RESOURCE", "BURDEN") == end and not is_a_shovel
    if is_free and is_placed and not (is_a_code or is_told or is_a_pool):
        yield end, 2 + 2 * (end - start), said.typed(start, end)


def _its_bonus(said: Tagged, start: int) -> Readings:
    """The "+3" of "cota de malha +3". After a figure, it belongs to that."""
    words = said.words
    if words[start].text in "+-" and 0 < start < len(words) - 1 and not words[start - 1].is_number:
        sign, number = words[start : start + 2]
        is_a_hyphen = sign.text == "-" and words[start - 1].end == sign.start
        is_of_dice = start + 2 < len(words) and words[start + 2].text == "d"
        if number.is_number and number.start == sign.end and not (is_a_hyphen or is_of_dice):
            yield start + 2, 3, sign.text + number.text


def _belonging(line: str, words: Sequence[Word], start: int) -> Ends:
    """A run of plain words, whole."""
    end = start
    while end < min(len(words), start + LONGEST) and words[end].text not in ("e", "com", "que", "tem"):
        is_a_hyphen = words[end].text in "-'" and end > start and words[end - 1].end == words[end].start
        if not (is_a_hyphen or words[end].text.isalpha()) or is_die_letter(words, end):
            break
        end += 1
    if (
        end > start
        and not nouns.is_among(words[start].text, "never")
        and words[end - 1].text not in (*LINKS, "-", "dano")
    ):
        yield end, 2 + 2 * (end - start)


def _note(line: str, words: Sequence[Word], start: int) -> Ends:
    is_graded = words[start].text in ("maior", "menor") and words[start - 1].text == "("
    for end in range(start + 1, min(start + 3 * LONGEST, len(words))):
        if words[end].text == ")" and words[start].text not in (*SEPARATORS, "(", ")"):
            is_stated = any(word.is_number for word in words[start:end])  # no filler would take those
            cost = 2 + (1 if is_stated else 5) * (end - start)
            # Less than dropping the brackets, and more than reading a severity as one.
            yield end, min(cost, 8) + 8 * is_graded
            return


SPANS: dict[str, Span | Reader] = {
    "OPENING": opening,
    "NEW_NAME": Span(_new_name),
    "ITEM": Span(_item),
    "PHRASE": _phrase,
    "COUNTED": _counted,
    "_SO_ARMED": _armed_with,
    "ODD_HEADING": _odd_heading,
    "REMARK": _remark,
    "OWN_SKILL": _own_skill,
    "ITS_BONUS": _its_bonus,
    "BELONGING": Span(_belonging, {
        "PERSON", "THING", "EDGE", "HINDRANCE", "ABILITY", "FIELD", "CONDITION", *GUARDS,
    }),
    "NOTE": Span(_note),
}  # fmt: skip
