"""Stores to try storage on, without the rest of the game."""

import pytest
from msgspec.structs import replace

from gmscreen.model.actions import Action
from gmscreen.model.events import Event
from gmscreen.model.history import History
from gmscreen.model.log import Entry
from gmscreen.storage import segments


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
