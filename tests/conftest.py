import os
from random import Random

import pytest
from hypothesis import settings

from gmscreen.commands import line
from gmscreen.game import Game
from gmscreen.model.campaign import new_campaign
from gmscreen.storage.store import Store

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


class Table:
    """A game that is played by typed lines. Calling it plays them, and gives the last one's answer."""

    def __init__(self, folder, rules, seed=1):
        self.game = Game(Store.create(folder, new_campaign("Test", rules)), Random(seed))

    def __call__(self, *lines):
        return [line.run(self.game, text) for text in lines][-1]

    @property
    def campaign(self):
        return self.game.campaign

    def who(self, name):
        return next(who for who in self.campaign.cast.values() if who.name == name)


@pytest.fixture
def classic(tmp_path):
    table = Table(tmp_path / "classic", "classic")
    yield table
    table.game.store.close()


@pytest.fixture
def graded(tmp_path):
    table = Table(tmp_path / "graded", "graded")
    yield table
    table.game.store.close()
