"""Measures Curinga beside its peers. docs/performance.md has the method and the figures.

Each program is installed in a virtual environment of its own, and each row runs in a new process.
"""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from bench import HERE, MISSED, ROOT, program

ROWS = {
    "one-shot": ("processes.py", "d20"),
    "first-run": ("processes.py",),
    "understanding": ("phrases.py", "hassil"),
    "line": ("phrases.py",),
    "completion": ("phrases.py",),
    "odds": ("odds.py",),
    "history": ("growth.py",),
    "fight": ("growth.py",),
    "round": ("growth.py",),
    "tables": ("growth.py",),
    "memory": ("processes.py",),
    "discord": ("groups.py",),
    "phones": ("groups.py",),
    "page": ("groups.py",),
}
BATCHES = ("odds-1", "odds-2", *(f"voices-{number}" for number in range(1, 11)))
PACKAGES = {
    "curinga": ("icepool==2.1.3", f"{ROOT}[discord,web]"),
    "d20": ("d20==1.1.2",),  # it installs an old Lark over ours
    "hassil": ("hassil==3.13.1", "home-assistant-intents==2026.12.1"),
}


def install(folder: Path, name: str, environment: dict[str, str]) -> None:
    """A peer is installed once. The checkout is installed anew, so that the figures are its own."""
    stamp, wanted = folder / name / "installed.txt", " ".join(PACKAGES[name])
    if name != "curinga" and stamp.exists() and stamp.read_text("utf-8") == wanted:
        return
    print(f"Installing {name}...", file=sys.stderr)
    if not stamp.exists():
        venv.create(folder / name, with_pip=True, symlinks=os.name != "nt")
    pip = [program(folder, name), "-m", "pip", "install", "-qq", "--disable-pip-version-check"]
    subprocess.run([*pip, *PACKAGES[name]], env=environment, check=True)
    stamp.write_text(wanted, "utf-8")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"{', '.join(ROWS)}; all by default")
    parser.add_argument(
        "--phrases",
        nargs="+",
        type=Path,
        default=[ROOT / "tests" / "corpus" / "train" / f"{name}.jsonl" for name in BATCHES],
        metavar="FILE",
        help="labelled lines, as in tests/corpus/train; a tables.json beside them may set other casts",
    )
    parser.add_argument("--venvs", type=Path, metavar="FOLDER", help="keep the environments here, to reuse")
    options = parser.parse_args()
    if unknown := [row for row in options.rows if row not in ROWS]:
        parser.error(f"no such row: {', '.join(unknown)}")
    if not options.phrases or not all(file.is_file() for file in options.phrases):
        parser.error("--phrases needs files that exist")
    rows = options.rows or list(ROWS)

    # As a user runs them: installed, with bytecode, whatever this shell has set.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
    with tempfile.TemporaryDirectory() as scratch:
        folder = (options.venvs or Path(scratch, "venvs")).resolve()
        for name in ("curinga", *(peer for row in rows for peer in ROWS[row][1:])):
            install(folder, name, environment)
        environment |= {"XDG_DATA_HOME": f"{scratch}/data"}

        if hasattr(os, "sched_setaffinity"):  # virtual CPUs differ in speed, so both sides get the same one
            os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
        print(f"Python {platform.python_version()}, {platform.platform()}, {os.cpu_count()} CPUs\n")
        print("| work | Curinga | against | result | target | |\n|" + " --- |" * 6, flush=True)
        python, phrases = program(folder, "curinga"), [file.resolve() for file in options.phrases]
        codes = [
            subprocess.call(
                [python, HERE / ROWS[row][0], row, folder, *phrases], env=environment, cwd=scratch
            )
            for row in rows
        ]
    return 2 if set(codes) - {0, MISSED} else int(MISSED in codes)


if __name__ == "__main__":
    sys.exit(main())
