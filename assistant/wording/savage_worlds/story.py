"""All that one command did, from the events that the rules recorded."""

from collections.abc import Iterable, Iterator, Mapping

from assistant.wording.common import Row, cited, indented
from assistant.wording.markup import faint
from assistant.wording.savage_worlds import active, harm, offers, rolls, victims
from assistant.wording.savage_worlds.tracker import together
from rules.records import Record
from rules.savage_worlds import contests
from rules.savage_worlds.character.sheet import SavageSheet
from rules.savage_worlds.state.deeds import Contest, Event, Landed, Reached, Remark, Rolled, Standoff
from rules.savage_worlds.state.play import Play


class Story(Record):
    play: Play
    before: Mapping[int, object]  # the sheets
    heading: str = ""
    roller: int | None = None
    is_reroll: bool = False

    def reply(self) -> list[str]:
        suggested = (one for one in self.play.events if isinstance(one, Remark) and one.phrase)
        details = [
            *(dict.fromkeys(self._details()) if self._contest else self._details()),
            *self._changes(),
            *(offers.offer(one.text, one.phrase) for one in suggested),
            *(line for who, was in self._changed() for line in offers.after_harm(self.play, who, was)),
            *([] if self.roller is None else offers.after_a_roll(self.play, self.roller)),
        ]
        return [self._headline(), *indented(details)] if self.heading else details

    def row(self, subject: int | None = None) -> Row:
        events = self.play.events
        rolled, blows = (
            self._main_rolls,
            [one for one in events if isinstance(one, Landed)],
        )
        target = next(
            (
                one
                for one in (*(e.target for e in rolled), *(e.strike.target for e in blows))
                if one is not None
            ),
            None,
        )
        names = [self.play[one].name for one in (subject, self.roller, target) if one is not None]
        cells = [" → ".join(dict.fromkeys(names))]
        if rolled:
            cells += [
                rolls.brief(rolled[0].roll),
                self._winner(self._contest, 0) if self._contest else self._verdict(rolled[0]),
            ]
        if blows:
            cells.append("; ".join(f"dano {one.strike.total}: {harm.effect(one)}" for one in blows))
        remarks = (cited(one.text, one.source) for one in events if isinstance(one, Remark) and one.source)
        saves = (one for one in events if isinstance(one, Rolled) and one not in rolled)
        return Row(tuple(cells), (*(line for one in saves for line in self._rolled(one)), *remarks))

    def outcome(self) -> list[str]:
        """What changed and what is now open, without the dice."""
        opened = (line for who, was in self._changed() for line in offers.after_harm(self.play, who, was))
        return [*self._changes(), *opened]

    def explanation(self) -> list[str]:
        lines: list[str] = []
        for event in self.play.events:
            match event:
                case Rolled() if self._main_rolls == [event]:
                    lines += rolls.steps(event.roll)
                case Rolled():
                    lines += [f"{self._label(event)}:", *indented(rolls.steps(event.roll))]
                case Landed():
                    victim = event.strike.target
                    on_a_foe = victim is not None and not self.play.sides_with_players(victim)
                    lines += [harm.working(event), *indented(harm.steps(event, on_a_foe))]
                case Reached(who=int(victim)) if len(victims.by_victim(self.play.events)[1]) > 1:
                    lines.append(f"Em {self.play[victim].name}:")
                case Remark() if not event.phrase:
                    lines.append(cited(event.text, event.source))
        lines += self._rival()
        if self._contest or self._standoff:
            rule = "Quem ataca precisa de 4 e de mais que o outro; as ampliações contam do total dele."
            lines.append(cited(rule, "general"))
        lines += self._changes()
        return [self._headline(), *indented(lines)] if self.heading else lines

    @property
    def _contest(self) -> Contest | None:
        deed = None if self.roller is None else self.play.deeds.get(self.roller)
        return deed.purpose if deed and isinstance(deed.purpose, Contest) else None

    @property
    def _throws(self) -> list[Rolled | Landed]:
        return [event for event in self.play.events if isinstance(event, Rolled | Landed)]

    @property
    def _main_rolls(self) -> list[Rolled]:
        """Those that the heading is about. A resisting roll is one only where it is all there is."""
        rolled = [one for one in self._throws if isinstance(one, Rolled)]
        is_alone = len(rolled) == 1 and rolled[0].who == self.roller and self._throws[0] is rolled[0]
        return [one for one in rolled if is_alone or not one.resists]

    @property
    def _lone_damage(self) -> Landed | None:
        blows = [one for one in self._throws if isinstance(one, Landed)]
        is_alone = len(blows) == 1 and self._throws[0] is blows[0] and blows[0].strike.target is not None
        return blows[0] if is_alone and self.heading and self._is_about_damage else None

    @property
    def _is_about_damage(self) -> bool:
        """And not, say, about the turn in which somebody burns."""
        return not self.heading.endswith(".") and not self._main_rolls

    @property
    def _standoff(self) -> Standoff | None:
        deed = None if self.roller is None else self.play.deeds.get(self.roller)
        return deed.purpose if deed and isinstance(deed.purpose, Standoff) else None

    def _verdict(self, rolled: Rolled) -> str:
        if other := self._standoff:
            return rolls.winner(rolled.roll, other.defence, self.play[rolled.who].name, other.rival)
        return rolls.verdict(rolled.roll)

    def _rival(self) -> list[str]:
        other = self._standoff
        return [f"{other.rival}: {rolls.working(other.defence, other.defence.standing)}"] if other else []

    def _headline(self) -> str:
        if (contest := self._contest) and len(contest.defences) == 1:
            return f"{self.heading} → {self._winner(contest, 0)}"
        if len(rolled := self._main_rolls) == 1:
            return f"{self.heading} → {self._verdict(rolled[0])}"
        if landed := self._lone_damage:
            return f"{self.heading} → {harm.effect(landed)}"
        return self.heading

    def _winner(self, contest: Contest, place: int) -> str:
        names = (self.play[one].name for one in (contest.attacker, contest.defences[place].aim.target))
        return rolls.winner(contests.attack_on(contest, place), contest.defences[place].roll, *names)

    def _label(self, event: Rolled) -> str:
        if self._contest or event.target is None:
            return f"{self.play[event.who].name}, {event.roll.trait}"
        return self.play[event.target].name

    def _details(self) -> list[str]:
        before, reached, after = victims.by_victim(self.play.events)
        if len(reached) < 2:
            return [*self._events(self.play.events), *self._rival()]
        return [*self._events(before), *victims.table(self.play, reached), *self._events(after)]

    def _events(self, events: Iterable[Event]) -> Iterator[str]:
        for event in events:
            match event:
                case Rolled():
                    yield from self._rolled(event)
                case Landed():
                    is_aimed = event.strike.target is not None and event is not self._lone_damage
                    yield harm.working(event) + (f" → {harm.effect(event)}" if is_aimed else "")
                case Remark() if not event.phrase:
                    yield cited(event.text, event.source)

    def _rolled(self, event: Rolled) -> Iterator[str]:
        roll, is_new = event.roll, self.is_reroll and event.who == self.roller
        line = rolls.working(roll, roll.attempts[-1] if is_new else roll.standing)
        if event.resists and self._main_rolls != [event]:
            yield f"{self._label(event)}: {line} → {rolls.verdict(roll)}"
        elif contest := self._contest:
            places = {defence.aim.target: at for at, defence in enumerate(contest.defences)}
            outcome = (
                f" → {self._winner(contest, places[event.who])}"
                if len(places) > 1 and event.who in places
                else ""
            )
            yield f"{self._label(event)}: {line}{outcome}"
        elif len(self._main_rolls) == 1:
            yield line if roll.trait in self.heading else f"{roll.trait} {line}"
        else:
            yield f"{self._label(event)}: {line} → {rolls.verdict(roll)}"
        yield from rolls.after_a_reroll(roll) if is_new else ()
        yield from rolls.follow_up(roll)

    def _changed(self) -> Iterator[tuple[int, SavageSheet]]:
        for who, sheet in self.play.sheets.items():
            if (was := self.before.get(who)) is not sheet and isinstance(was, SavageSheet):
                yield who, was

    def _changes(self) -> Iterator[str]:
        """Those to whom one area did the same share a line."""
        reached = victims.by_victim(self.play.events)[1]
        alike: dict[tuple[str, int | None], list[str]] = {}
        for who, was in self._changed():
            now = self.play[who]
            if found := [*active.changes(self.play, was, now), *harm.changes(was, now, self.play.catalog)]:
                alike.setdefault((faint(" · ").join(found), None if who in reached else who), []).append(
                    was.name
                )
        return (f"{together(names)}: {text}" for (text, _), names in alike.items())
