"""Loads at once what would otherwise make some line of the evening late."""

import gc
from functools import cache

from assistant.conversation import dispatch
from assistant.library import summaries
from assistant.library.shelf import library
from assistant.wording.help import examples
from grammar.lexing import spelling
from grammar.lexing.lexicon import Lexicon, word_lists


@cache
def warm_up() -> None:
    """For a terminal that stays. A single call is quicker loading only what its line needs."""
    dispatch.load_all()
    shared = library()
    shared.entries.find("")
    summaries.index()
    list(shared.parser.language.lexicon.by_terminal.values())  # unpacked, for completions and repairs
    spelling.neighbours("", ())  # imports RapidFuzz
    spelling.is_common("a")
    word_lists()
    examples()
    shared.is_playable("", Lexicon(()))
    # All this lasts as long as the process, and a pass of the garbage collector over it takes several frames.
    gc.collect()
    gc.freeze()
