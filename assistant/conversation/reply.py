"""What a line gets in return."""

import json
from collections.abc import Mapping
from typing import Any, Literal

from assistant.storage.log import Audience
from assistant.wording.markup import plain
from rules.records import Record, field

Status = Literal["ok", "question", "refused", "unknown"]


class Reply(Record):
    status: Status
    marked_text: str = ""  # `text`, with the marks that a terminal turns into colour
    options: list[str] = field(default_factory=list)
    actions: list[dict[str, Any]] = field(default_factory=list)
    is_offer: bool = False  # a reading that "sim", or Enter in the REPL, accepts
    is_silence: bool = False  # for a blank line or a comment, to which a front end shows nothing
    acted: bool = False  # it drew a die or a card, or changed the table or who "eu" is
    audience: Audience = "speaker"
    attachments: Mapping[str, bytes] = {}  # a person's exports, by file name
    number: int | None = None  # in the table's log, which keeps no line about files
    step: int | None = None  # of the table's history, if the line made one
    is_repeat: bool = False  # its event had been answered before, and was not played again

    @property
    def text(self) -> str:
        return plain(self.marked_text)

    def to_json(self) -> str:
        fields = {"status": self.status, "text": self.text, "options": self.options, "actions": self.actions}
        return json.dumps(fields | {"acted": self.acted, "audience": self.audience}, ensure_ascii=False)
