"""What format 3 saved opens whole, with its kinds, its picture, its map under fog and its fight."""

import shutil
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from gmscreen import catalogue
from gmscreen.commands.line import run
from gmscreen.game import Game
from gmscreen.model import fog
from gmscreen.model.campaign import new_campaign
from gmscreen.rules.sets import RULE_SETS
from gmscreen.storage import archive, exchange
from gmscreen.storage.store import Store
from gmscreen.table.pictures import gaps
from gmscreen.table.table import Table

FORMATS = Path(__file__).parents[1] / "formats"
FOES = ["Level 1 Foe 1", "Level 1 Foe 2"]

pytestmark = pytest.mark.parametrize("rules", RULE_SETS)


def assert_furnished(game):
    campaign = game.campaign
    gate = next(scene for scene in campaign.scenes.values() if scene.name == "Gate")
    foes = [campaign.cast[who] for who in gate.cast]
    assert [who.name for who in foes] == FOES
    assert all(campaign.repertoire(who).powers for who in foes)
    assert [picture.caption for picture in gate.pictures] == ["Banner"]
    assert [(each.name, [pin.scene for pin in each.pins]) for each in campaign.maps.values()] == [("Mine", [gate.id])]
    assert gaps(game) == []


@pytest.mark.parametrize("is_export", [False, True])
def test_it_opens_whole_and_can_be_corrected_and_undone(tmp_path, rules, is_export):
    if is_export:
        store = archive.unpack(FORMATS / "3-exports" / f"{rules}.gmscreen", tmp_path)
    else:
        store = Store.open(Path(shutil.copytree(FORMATS / f"3-{rules}", tmp_path / "copy")))
    with closing(store):
        game = Game(store, Random(1))
        table = Table(game)
        assert_furnished(game)
        (mine,) = game.campaign.maps.values()
        assert sum(row.bit_count() for row in fog.uncovered_rows(mine)) == 10 * 5
        assert run(table, "status")["status"]["fight"]["turn"] == FOES[1]
        assert run(table, "status wren")["status"]["hp"] == 20 - 6
        assert len([catalogue.read(entry.step.request) for entry in game.newest_first()]) == 11
        answer = run(table, "correct 8 3")
        assert (answer["rolls"][0]["total"], answer["dropped"]) == (3 + 2, ())
        while game.history.undoable:
            game.undo()
        assert game.campaign == new_campaign("Salt Mine", rules)


def test_the_scene_loads(tmp_path, rules):
    with closing(Store.create(tmp_path / "new", new_campaign("New", rules))) as store:
        game = Game(store)
        path = FORMATS / "3-exports" / f"{rules}-scene.json"
        game.apply(exchange.read_scene(game.campaign, path, game.attachments))
        assert_furnished(game)
