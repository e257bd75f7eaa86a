"""State to JSON and back."""

import json
from collections.abc import Mapping
from typing import Any, TypeVar

import msgspec

from assistant.storage.errors import Unreadable
from assistant.text.cleaning import clean
from grammar.lexing.scanner import name_key
from rules.records import values
from rules.savage_worlds.character.sheet import SavageSheet
from rules.table import Table
from rules.validation import decoded, first_fault, validator

T = TypeVar("T")
RECORDS_VERSION = 4  # of the JSON, which snapshots and exports hold too
_FAULTS = {"missing": "falta o campo", "extra_forbidden": "não conheço o campo"}
Records = Mapping[str, str | None]  # "characters/3" to its JSON; None where there is no such record


def dump(value: object) -> str:
    return msgspec.json.encode(value).decode()


def load(kind: type[T], text: str | bytes) -> T:
    """What `dump` wrote."""
    try:
        return decoded(kind, text)
    except (msgspec.DecodeError, TypeError) as error:
        raise Unreadable(str(error)) from error


def validated(kind: type[T], text: str | bytes) -> T:
    """What anyone may have written."""
    try:
        return validator(kind).validate_json(text)
    except ValueError as error:
        why, steps = first_fault(error)
        place, what = ".".join(steps[:4]), _FAULTS.get(why, "há um valor inválido em")
        fault = f"{what} {clean(place)}" if place else "o JSON é inválido"
        raise Unreadable(fault) from error


def differences(before: Table, after: Table) -> dict[str, tuple[str | None, str | None]]:
    """Each record that changed, as it was and as it is."""
    changed = {}
    for section, old in values(before).items():
        new = getattr(after, section)
        for who in old.keys() | new.keys() if old is not new else ():
            was, now = old.get(who), new.get(who)
            if was is not now and was != now:
                changed[f"{section}/{who}"] = (was and dump(was), now and dump(now))
    return changed


def patched(table: Table, records: Records) -> Table:
    sections = {name: dict(section) for name, section in values(table).items()}
    for key, text in records.items():
        section, _, who = str(key).partition("/")
        if section not in sections or not (who.isascii() and who.isdigit()):
            raise Unreadable(f"há um registro desconhecido, {key}")
        if text is None:
            sections[section].pop(int(who), None)
        else:
            sections[section].update(getattr(load(Table, f'{{"{section}":{{"{who}":{text}}}}}'), section))
    return Table(**sections)


class _Overtaken(Exception):
    pass


def _merged(was: Any, became: Any, now: Any) -> Any:
    if was == became or now == was:
        return now
    if now == became:
        return was
    if not all(isinstance(one, dict) for one in (was, became, now)):
        raise _Overtaken
    merged = {key: _merged(was.get(key), became.get(key), now.get(key)) for key in {**was, **became, **now}}
    return {key: value for key, value in merged.items() if value is not None}


def reverted(table: Table, changes: Mapping[str, tuple[str | None, str | None]]) -> Table | None:
    """The table without what one step did. None if a later step has changed the same values."""
    records: dict[str, str | None] = {}
    for key, versions in changes.items():
        section, _, who = key.partition("/")
        was, became, now = (
            json.loads(text or "null") for text in (*versions, dump(getattr(table, section).get(int(who))))
        )
        if section != "characters" and now != became and became is not None:
            return None
        try:
            merged = _merged(was, became, now) if section == "characters" else was if now == became else now
        except _Overtaken:
            return None
        records[key] = merged and dump(merged)
    return patched(table, records)


def dump_snapshot(table: Table) -> str:
    return dump({"format": RECORDS_VERSION, "table": table})


def load_snapshot(text: str) -> Table:
    """Unlike a table's file, this may have been written by anyone."""
    snapshot = validated(dict[str, Any], text)
    if not isinstance(version := snapshot.get("format"), int) or "table" not in snapshot:
        raise Unreadable("faltam os campos format e table")
    if version > RECORDS_VERSION:
        raise Unreadable("ele vem de uma versão mais nova do Curinga")
    if not _is_plain(snapshot):
        raise Unreadable("há caracteres de controle num texto, ou um número grande demais")
    table = validated(Table, json.dumps(snapshot["table"]))
    keys = [name_key(sheet.name) for _, sheet in table]
    if not all(keys) or len(set(keys)) < len(keys):
        raise Unreadable("há um nome vazio ou repetido")
    if not all(name_key(one.name) for one in table.templates.values()) or not all(
        name_key(name) for entry in table.house.content for name in (entry.name, *entry.aliases)
    ):
        raise Unreadable("há um modelo ou uma criação da casa sem nome")
    if fault := loose_end(table):
        raise Unreadable(fault)
    if min(table.characters, default=1) < 1:
        raise Unreadable("os personagens são numerados a partir de 1")
    return table


def loose_end(table: Table) -> str:
    """What is about somebody who is not at the table, or an empty string."""
    for who, entry in table.open_rolls.items():
        if who not in table.characters or table.characters[who].system != entry.roll.system:
            return "há uma rolagem sem dono"
    is_whole = table.characters.keys() >= {
        *table.d100_references(),
        *table.owners,
        *table.secrets,
        *table.unseen,
    }
    if not is_whole or not all(
        isinstance(table.characters.get(who), SavageSheet) for who in table.savage_references()
    ):
        return "há uma rolagem, um golpe ou uma carta sem dono"
    return ""


def _is_plain(value: object) -> bool:
    match value:
        case dict():
            return all(map(_is_plain, (*value.keys(), *value.values())))
        case list():
            return all(map(_is_plain, value))
        case int() | float():
            return abs(value) < 10**18
    return not isinstance(value, str) or (clean(value) == value.strip() and "\n" not in value)
