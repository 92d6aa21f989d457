"""Stores to try storage on, without the rest of the game."""

import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from gmscreen.model.actions import Action
from gmscreen.model.events import Event
from gmscreen.model.history import History
from gmscreen.model.log import Entry
from gmscreen.storage import segments

ROOT = Path(__file__).parents[2]
# Root may write anywhere, so it becomes nobody once the product is loaded.
RUN_AS_NOBODY = (
    "import os, sys, platformdirs;"
    "import gmscreen.cli as cli, gmscreen.terminal, gmscreen.rules.sets as s; s.rule_set('graded', ());"
    "import encodings.utf_8_sig; cli.argparse.ArgumentParser();"
    "os.chdir(sys.argv[1]); os.getuid() or os.setuid(65534);"
    "sys.exit(cli.main(['run', '.']))"
)


@pytest.fixture
def play_read_only():
    """Plays lines in a terminal that may not write to the campaign's folder."""

    def play(folder, lines):
        folder.chmod(0o555)
        command = [sys.executable, "-c", RUN_AS_NOBODY, folder]
        done = subprocess.run(command, input=lines, cwd=ROOT, capture_output=True, text=True)
        folder.chmod(0o755)
        return done

    return play


@pytest.fixture
def write():
    """Saves so many more entries, all with this title, in one commit."""

    def write(store, many, title="Note", history=None, **changes):
        numbers = range(store.entries + 1, store.entries + many + 1)
        entries = [Entry(number, 0, number, "Scene", Event(Action.TITLED, subject=title)) for number in numbers]
        store.save(replace(store.campaign, **changes), entries, history or History())

    return write


@pytest.fixture
def store(graded):
    return graded.game.store


@pytest.fixture
def reads(monkeypatch):
    """The names of the segments that are read from here on."""
    names = []
    real = segments.read

    def read(folder, segment):
        names.append(segment.name)
        return real(folder, segment)

    monkeypatch.setattr(segments, "read", read)
    return names
