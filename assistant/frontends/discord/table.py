"""One channel's table: from what somebody did to what must be sent, and to whom. It knows no network."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from assistant.conversation.entry import Remote
from assistant.conversation.session import Session
from assistant.frontends.discord import buttons, tracker
from assistant.frontends.discord.buttons import Button, Press
from assistant.frontends.showing import safely
from assistant.storage.log import ONLOOKER
from assistant.storage.roster import Person, Roster
from assistant.views import completion, offers
from assistant.wording.common import shortened
from assistant.wording.markup import faint, for_players, quoted, title
from rules.records import Record
from rules.refusal import Refusal

MOST_CHOICES, LONGEST_CHOICE = 25, 100
_MENTION = re.compile(r"<@!?([0-9]+)>")
_LISTENING, _TRACKER = "discord listening", "discord tracker"
_KEY = "discord:"


class User(NamedTuple):
    id: int
    name: str

    @property
    def key(self) -> str:
        return f"{_KEY}{self.id}"


class Said(Record):
    user: User
    text: str
    event: int
    attachments: Mapping[str, bytes] = {}
    mentioned: Sequence[User] = ()
    overheard: bool = False


class Post(Record):
    text: str  # marked
    heading: str = ""
    buttons: Sequence[Button] = ()
    files: Mapping[str, bytes] = {}


class Outgoing(Record):
    public: Post | None = None
    private: Post | None = None  # for whoever spoke
    masters: Sequence[int] = ()  # who get a copy of that, because it is a secret
    has_changed: bool = False


def refusal(text: str) -> Outgoing:
    return Outgoing(private=Post(text))


def user_ids(roster: Roster) -> dict[int, Person]:
    everybody = roster.everybody().items()
    return {int(key.removeprefix(_KEY)): person for key, person in everybody if key.startswith(_KEY)}


class ChannelTable:
    def __init__(self, channel: int, path: Path, seed: int | None) -> None:
        self.channel = channel
        self.session = Session.open(path, seed, one_shot=True)  # no terminal sits here, so it takes no seat
        with self.session.journal() as journal:
            self.is_listening = bool(journal.roster.setting(_LISTENING))
            self._is_new = not user_ids(journal.roster)

    def _opened_by(self, user: User) -> str:
        """What to announce, if nobody had spoken here before."""
        if not self._is_new:
            return ""
        with self.session.journal() as journal:
            name = journal.roster.welcome(user.key, user.name, is_master=True).name
        self._is_new = False
        return f"Este canal agora é uma mesa, e {title(name)} é o Mestre. Para começar: {quoted('/c ajuda')}."

    def play(self, said: Said) -> Outgoing:
        opening = self._opened_by(said.user)
        text = self._with_names(said)
        earlier = offers.every(self.session.turn())
        by = Remote(said.user.key, said.user.name, str(said.event), said.attachments, said.overheard)
        reply = safely(self.session, text, by)
        if reply.is_repeat or (reply.is_silence and said.overheard):
            return Outgoing()
        with self.session.journal() as journal:
            people, person = user_ids(journal.roster), journal.roster.known_as(said.user.key)
            line = journal.log.after(reply.number - 1, 1)[0] if reply.number else None
        announcement = Post(opening) if opening else None
        shown = reply.marked_text or f"Diga o que fazer, como em {quoted('/c rolo Lutar')}."
        if not person:
            return Outgoing(announcement, Post(shown))
        heading = f"{person.name}: {shortened(line.details.said if line and line.details.said else text)}"
        found: list[Button] = []
        if reply.status == "question":
            found += buttons.for_the_question(self.channel, self.session.turn(person))
        elif reply.acted and reply.audience != "speaker":
            actors = {one[role] for one in reply.actions for role in ("actor", "target") if role in one}
            turn = self.session.turn(ONLOOKER if reply.audience == "table" else person)
            found += buttons.for_the_offers(self.channel, turn, earlier, actors)
        if reply.step and not any(one["intent"] == "undo" for one in reply.actions):
            found.append(buttons.for_undoing(self.channel, person.seat, reply.step))
        if reply.audience != "table":
            masters = [key for key, one in people.items() if one.is_master and one != person]
            post = Post(shown, heading, found, reply.attachments)
            return Outgoing(announcement, post, masters * (reply.audience == "secret"), reply.acted)
        public = Post(
            "\n".join(filter(None, (opening and faint(opening), for_players(shown)))), heading, found
        )
        backstage = [one for one in shown.split("\n") if for_players(one) != one]
        return Outgoing(
            public, Post("\n".join(backstage), "Só para o Mestre") if backstage else None, (), reply.acted
        )

    def _with_names(self, said: Said) -> str:
        """ "A Ana é do @Pedro" is said with the name that he has at this table."""
        if said.overheard or not _MENTION.search(said.text):
            return said.text
        with self.session.journal() as journal:
            for user in said.mentioned:
                journal.roster.welcome(user.key, user.name)
            people = user_ids(journal.roster)
        names = {str(user): person.name for user, person in people.items()}
        return _MENTION.sub(lambda found: names.get(found[1], found[0]), said.text)

    def press(self, user: User, press: Press, event: int) -> Outgoing:
        with self.session.journal() as journal:
            person = journal.roster.known_as(user.key)
            if person and journal.log.answer_to(person.seat, str(event)):
                return Outgoing()
        phrase = buttons.phrase_of(press, self.session.turn(person or ONLOOKER))
        return self.play(Said(user, phrase, event))

    def choices(self, user: User, typed: str) -> list[str]:
        with self.session.journal() as journal:
            person = journal.roster.known_as(user.key)
        return choices(self.session, person or ONLOOKER, typed)

    def _check_master(self, roster: Roster, user: User, is_admin: bool) -> None:
        if not (is_admin or ((person := roster.known_as(user.key)) and person.is_master)):
            raise Refusal("Isso é com o Mestre desta mesa, ou com quem gerencia o canal.")

    def name_master(self, user: User, is_admin: bool, other: User, is_master: bool) -> Outgoing:
        opening = self._opened_by(user)
        with self.session.journal() as journal:
            self._check_master(roster := journal.roster, user, is_admin)
            roster.welcome(other.key, other.name)
            name = roster.set_role(other.key, is_master).name
            if not any(one.is_master for one in user_ids(roster).values()):
                raise Refusal("A mesa ficaria sem Mestre. Nomeie outra pessoa antes.")
        news = f"{title(name)} {'agora é' if is_master else 'não é mais'} Mestre desta mesa."
        return Outgoing(Post(f"{opening}\n{news}".strip()))

    def listen(self, user: User, is_admin: bool, is_on: bool) -> Outgoing:
        opening = self._opened_by(user)
        with self.session.journal() as journal:
            self._check_master(journal.roster, user, is_admin)
            journal.roster.keep_setting(_LISTENING, "on" * is_on)
        self.is_listening = is_on
        news = (
            "Agora leio as mensagens deste canal, e só respondo às que forem claramente para mim."
            if is_on
            else f"Parei de ler as mensagens deste canal. Falem comigo por {quoted('/c')} ou com uma menção."
        )
        return Outgoing(Post(f"{opening}\n{news}".strip()))

    def tracking(self) -> tuple[tracker.Tracker, tracker.Tracker]:
        """As it was last sent, and as it should be."""
        turn = self.session.turn(ONLOOKER)
        with self.session.journal() as journal:
            sent = tracker.Tracker.read(journal.roster.setting(_TRACKER))
            return sent, tracker.of(turn, sent, user_ids(journal.roster))

    def keep_tracker(self, sent: tracker.Tracker) -> None:
        with self.session.journal() as journal:
            journal.roster.keep_setting(_TRACKER, sent.written)


def choices(session: Session, person: Person | None, typed: str) -> list[str]:
    """What was typed comes first, since Enter takes the first."""
    found = completion.whole_lines(session.turn(person), typed, MOST_CHOICES)
    fitting = (one for one in dict.fromkeys((typed.strip(), *found)) if 0 < len(one) <= LONGEST_CHOICE)
    return [*fitting][:MOST_CHOICES] if len(typed) <= LONGEST_CHOICE else []
