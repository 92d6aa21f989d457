import gc
import os
from fractions import Fraction
from functools import cache
from pathlib import Path
from random import Random

import pytest
from hypothesis import settings

from gmscreen import samples
from gmscreen.commands import line
from gmscreen.errors import Forbidden, Refusal
from gmscreen.game import Game
from gmscreen.model.campaign import new_campaign
from gmscreen.rules.sets import RULE_SETS
from gmscreen.storage.store import Store
from gmscreen.table.table import Table

# A laptop and a TV. The path is relative because Qt splits the setting at a colon.
SCREENS = os.path.relpath(Path(__file__).with_name("screens.json"))
os.environ["QT_QPA_PLATFORM"] = f"offscreen:configfile={SCREENS}"
if "WINDIR" in os.environ:  # The offscreen platform finds no fonts by itself on Windows.
    os.environ.setdefault("QT_QPA_FONTDIR", str(Path(os.environ["WINDIR"], "Fonts")))
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


class Evening:
    """A table that is played by typed lines. Calling it plays them, and gives the last one's answer."""

    def __init__(self, folder, rules, seed=1):
        self.table = Table(Game(Store.create(folder, new_campaign("Test", rules)), Random(seed)))

    @property
    def game(self):
        return self.table.game

    def __call__(self, *lines):
        return [line.run(self.table, text) for text in lines][-1]

    def restart(self):
        self.game.store.close()
        self.table = Table(Game(Store.open(self.game.store.folder), Random(0)))

    def roll(self, *lines):
        """The first roll of the last line: its total and its outcome."""
        first = self(*lines)["rolls"][0]
        return first["total"], first["outcome"]

    def odds(self, text):
        return {outcome: Fraction(chance) for outcome, chance in self(f"? {text}")["odds"].items()}

    def status(self, who=""):
        return self(f"status {who}")["status"]

    def refuses(self, text, reason, kind=Refusal):
        before = self.campaign, self.game.entries
        with pytest.raises(kind, match=reason):
            self(text)
        assert (self.campaign, self.game.entries) == before

    def forbids(self, text, reason):
        self.refuses(text, reason, Forbidden)

    @property
    def campaign(self):
        return self.game.campaign

    def who(self, name):
        return next(who for who in self.campaign.cast.values() if who.name == name)


class Rehearsal(Evening):
    """The same, in a rehearsal, so that thousands of lines cost no disk."""

    def __init__(self, store, seed=1):
        self.table = Table(Game(store, Random(seed)))
        self.game.rehearse()


@pytest.fixture(scope="session", autouse=True)
def _spare_the_real_library(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("platformdirs.user_data_path", lambda *_, **__: home)
        yield


@pytest.fixture(scope="session", autouse=True)
def _spare_the_disk():
    """Only a power cut could tell a flushed file from another. The processes that tests start do flush."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("os.fsync", lambda descriptor: None)
        yield


@pytest.fixture(scope="session", autouse=True)
def _play_each_sample_once():
    """A campaign never changes in place, so the tests can share it."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(samples, "sample", cache(samples.sample))
        yield


@pytest.fixture(scope="session", autouse=True)
def _collect_less_garbage():
    """The modules and the collected tests stay to the end, so no collection need search them."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session")
def quick(tmp_path_factory):
    """Makes a fresh table under the named rules."""
    stores = {r: Store.create(tmp_path_factory.mktemp(r), new_campaign("Test", r)) for r in RULE_SETS}
    yield lambda rules, seed=1: Rehearsal(stores[rules], seed)
    for store in stores.values():
        store.close()


@pytest.fixture
def classic(tmp_path):
    table = Evening(tmp_path / "classic", "classic")
    yield table
    table.game.store.close()


@pytest.fixture
def graded(tmp_path):
    table = Evening(tmp_path / "graded", "graded")
    yield table
    table.game.store.close()
