import shutil
from pathlib import Path

import pytest

FILES = Path(__file__).with_name("files")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder, with the sample files in it."""
    shutil.copytree(FILES, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def zoo(empty, folder):
    """A table with all the samples on it."""
    for name in ("bestiario.txt", "bestiary.txt", "savaged.json"):
        empty.do(f"importa {name}")
    return empty
