"""Compiles the grammar and the catalog into the wheel, so that no run has to."""

import compileall
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class Compile(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        sys.path.insert(0, self.root)
        from assistant.conversation.session import example_table
        from assistant.conversation.warm_up import PREPARED

        self._scratch = TemporaryDirectory()  # the source tree may be read-only
        for prepared in (*PREPARED, example_table):
            copy = Path(self._scratch.name, prepared.file.name)
            copy.write_bytes(prepared.sealed())
            if version != "editable":  # which reads them where `sealed` left them
                build_data["force_include"][str(copy)] = prepared.file.relative_to(self.root).as_posix()
        if version == "editable":  # pip compiles the bytecode only of what it copies
            for package in ("assistant", "grammar", "rules"):
                compileall.compile_dir(Path(self.root, package), quiet=2)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()
