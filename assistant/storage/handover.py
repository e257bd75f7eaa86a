"""What one call leaves for the next: the records that it ended with, as objects.

Importing pydantic to read them back would take half as long as the whole call. The file stays the only
truth: an object is used only in place of the very text that it was saved as.
"""

from assistant.cache import Slot, program_files
from assistant.questions import Conversation
from assistant.storage import codec
from assistant.storage.journal import Journal


class Handover:
    def __init__(self) -> None:
        self._slot = Slot[codec.Known]("handover", program_files())
        self.known = self._slot.read() or {}

    def leave(self, journal: Journal, conversation: Conversation) -> None:
        known = {**journal.as_known(), (codec.CONVERSATION, codec.dump(conversation)): conversation}
        if known.keys() != self.known.keys():
            self._slot.write(known)
