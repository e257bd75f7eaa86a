"""Runs in hassil's environment. For each count read, times that many of its own pt-BR sentences."""

import json
import random
import sys
from collections.abc import Iterator
from functools import partial
from itertools import cycle, islice

from bench import cpu_ms
from hassil import Intents, TextSlotList, recognize
from hassil.errors import HassilError
from hassil.sample import sample_sentence
from home_assistant_intents import get_intents

DEVICES = {
    "abajur": "light",
    "ventilador de teto": "fan",
    "cortina": "cover",
    "porta da frente": "lock",
    "televisão": "media_player",
    "termostato": "climate",
    "aspirador": "vacuum",
}
HOME = {
    "name": TextSlotList.from_tuples((name, name, {"domain": kind}) for name, kind in DEVICES.items()),
    "area": TextSlotList.from_strings(["sala", "cozinha", "quarto"]),
    "floor": TextSlotList.from_strings(["térreo"]),
}
LANGUAGE = "pt-BR"
WORDINGS_DRAWN_FROM = 300

INTENTS = Intents.from_dict(get_intents(LANGUAGE))
understand = partial(recognize, intents=INTENTS, slot_lists=HOME, intent_context={"area": "sala"})


def sentences() -> Iterator[str]:
    """One wording of each template that hassil can both spell out and recognize."""
    chance = random.Random(0)
    for data in (data for intent in INTENTS.intents.values() for data in intent.data):
        lists, rules = INTENTS.slot_lists | HOME, INTENTS.expansion_rules | data.expansion_rules
        for template in data.sentences:
            if not any(name in data.wildcard_list_names for name in template.list_names(rules)):
                try:
                    found = list(
                        islice(sample_sentence(template, lists, rules, LANGUAGE), WORDINGS_DRAWN_FROM)
                    )
                except HassilError:
                    continue
                if found and understand(text := " ".join(chance.choice(found).split())):
                    yield text


if __name__ == "__main__":
    own = list(sentences())
    print(len(own), flush=True)
    endless = cycle(own)
    for count in sys.stdin:
        times = [cpu_ms(partial(understand, text)) for text in islice(endless, int(count))]
        print(json.dumps(times), flush=True)
