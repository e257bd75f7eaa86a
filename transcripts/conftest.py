"""Makes each transcript in this folder a test."""

import pytest

from assistant.frontends.replaying import replay


def pytest_collect_file(parent, file_path):
    return TranscriptFile.from_parent(parent, path=file_path) if file_path.suffix == ".txt" else None


class TranscriptFile(pytest.File):
    def collect(self):
        yield Replay.from_parent(self, name="replay")


class Replay(pytest.Item):
    def runtest(self):
        if difference := replay(self.path).diff():
            pytest.fail(difference, pytrace=False)

    def reportinfo(self):
        return self.path, 0, self.path.name
