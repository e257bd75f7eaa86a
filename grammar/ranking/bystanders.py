"""Doubts about who acts: somebody among the words that a reading leaves out."""

from collections.abc import Iterator

from grammar.commands.base import Actor, ByActor, Command
from grammar.commands.dice import RollDice
from grammar.commands.holdings import FillLatest
from grammar.commands.resources import Adjust
from grammar.commands.savage_worlds.harm import SetCondition, TakeDamage
from grammar.lexing import nouns
from grammar.ranking.asides import APART, BESIDE, SCENE, Aside
from grammar.ranking.utterance import Utterance

_NOUNS = ("name", "unknown", "rare", "slip")
_STRANGE = ("name", "unknown", "slip")
_ARTICLES = ("o", "a", "os", "as", "meu", "minha", "esse", "essa")
_TO_SOMEBODY = ("no", "na", "do", "da", "pro", "pra", "ao")
_BEINGS = ("criatura", "bicho", "coisa", "fera")
LONGEST_NAME = 4  # words, with the "e" that joins it to another


def doubts_of_somebody_else(said: Utterance, aside: Aside, command: Command) -> Iterator[str]:
    if isinstance(command, ByActor) and not isinstance(command, RollDice):
        is_anybodys = not (command.actor.is_named or command.actor.first_person)
        for at, place in enumerate(aside.places, aside.start) if is_anybodys else ():
            # "O garçom saca e atira" goes on about him.
            is_before = place == "lead" or (place == "earlier" and said.token(aside.end - 1) == "e")
            if (is_before and is_a_noun(said, at)) or (place in APART and said.kinds[at] == "name"):
                yield "another subject"
            if place == "lead" and said.kinds[at] == "pronoun" and said.token(at - 1) in ("os", "as"):
                yield "another subject"  # "os quatro", at a table of five
            if place == "earlier" and said.kinds[at] == "person" and said.opens_a_part(at):
                yield "another subject"  # "o Bruno grita, Intimidar no Ogro"
            if (
                not at
                and said.kinds[0] in ("thing", "rare", "unknown")
                and said.kind(1) in ("verb", "order", "known")
            ):
                yield "another subject"  # a nickname: "Marreta arromba a porta, Força"
            is_whom = said.token(at - 1) in _TO_SOMEBODY and said.kinds[at] in ("unknown", "name")
            if is_whom and place in BESIDE and isinstance(command, Adjust | SetCondition | TakeDamage):
                yield "another subject"  # "marca 1 Ferimento no Ilvanor"
    others = [
        at
        for at, place in enumerate(aside.places, aside.start)
        if _is_somebody(said, at) and place != "later"
    ]
    subject = getattr(command, "actor", None) or getattr(command, "people", None)
    if others and isinstance(subject, Actor) and subject.pronoun is not None and not subject.candidates:
        yield "another subject"  # "pode tirar o tubarão, ele foi embora"
    is_mine = (
        "me" in map(said.token, range(aside.start, aside.end))
        and isinstance(subject, Actor)
        and subject.is_named
    )
    is_on_another = any(said.token(at - 1) in ("no", "na") for at in others)
    if isinstance(command, TakeDamage) and (is_mine or is_on_another):
        yield "another subject"  # "Ana quebra o lampião na criatura, 2d6 de dano"
    if isinstance(command, FillLatest) and any(
        said.kinds[at] in (*_NOUNS, "person") for at in range(aside.start, aside.end)
    ):
        yield "another subject"
    last = aside.end - 1
    is_a_new_clause = said.token(last - 2) in ("e", ",") and said.token(last - 1) in _ARTICLES
    if is_a_new_clause and aside.places[-1] == "lead" and said.kind(aside.end) in ("verb", "order"):
        yield "another subject"  # "o Zé toca o sino e a bruxa fica distraída"
    if _joins_somebody(said, aside):
        yield "somebody else too"
    is_taken_up = "que" in map(said.token, range(aside.end, aside.end + LONGEST_NAME))
    is_taken_up |= said.token(aside.end - 2) in ("vez", "turno")
    if (
        (aside.places[-1] == "lead" or (aside.places[-1] == SCENE and aside.end < LONGEST_NAME))
        and said.owns(aside.end)
        and said.kind(aside.end) == "person"
        and not is_taken_up
    ):
        yield "an owner for the subject"  # "o cavalo do Bruno corre"


def _is_somebody(said: Utterance, at: int) -> bool:
    """Who has no sheet, or is not called by it."""
    text = said.words[at].text
    is_a_being = (
        text in _BEINGS
        or nouns.is_a(text, "people")
        or any(tag.terminal == "BEAST" for tag in said.exact[at])
    )
    return is_a_being and said.kinds[at] != "person" and said.token(at - 1) in (*_ARTICLES, *_TO_SOMEBODY)


def is_a_noun(said: Utterance, at: int) -> bool:
    follows_an_article = said.token(at - 1) in _ARTICLES
    is_open = said.kinds[at] in ("common", "title", "known", "verb", "infinitive", "past", "thing")
    return said.kinds[at] in _NOUNS or (follows_an_article and is_open)


def _joins_somebody(said: Utterance, aside: Aside) -> bool:
    """As in "na Ana e no guia" and "o guia e a Ana"."""
    start = aside.start - (said.token(aside.start - 1) == "e")
    ends_in_an_article = (
        said.token(aside.end - 1) in _ARTICLES
        and said.kind(aside.end - 3) in _STRANGE
        and said.token(aside.end - 4) in (*_ARTICLES, "^")
    )
    words = range(start, aside.end - (ends_in_an_article and aside.end - 1 > start))
    is_after = said.token(start) == "e" and said.kind(start - 1) == "person"
    is_before = said.token(words[-1]) == "e" and said.kind(aside.end) == "person"
    if [*map(said.token, words)][-2:] in (["nele", "e"], ["nela", "e"]):
        return True
    others = (
        at for at in words if is_a_noun(said, at) or said.kinds[at] == "person" or said.kind(at - 1) == "link"
    )
    return len(words) <= LONGEST_NAME and any(
        is_after or (is_before and at == words[-1] - 1) for at in others
    )
