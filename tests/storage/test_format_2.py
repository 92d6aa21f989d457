"""What format 2 saved opens whole, and can still be undone and corrected.

format_2_undoing.jsonl was recorded with the release that saved tests/formats/2-*: a summary of each campaign as it was
opened, and after each undo.
"""

import gzip
import json
import shutil
from contextlib import closing
from pathlib import Path
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from gmscreen import catalogue
from gmscreen.advice.choices import course
from gmscreen.cli import main
from gmscreen.commands.line import run
from gmscreen.errors import Refusal
from gmscreen.features.cast.kinds import EditKind
from gmscreen.game import Game
from gmscreen.history import steps
from gmscreen.model.campaign import new_campaign
from gmscreen.rules.sets import RULE_SETS
from gmscreen.storage import archive, backups, document, exchange
from gmscreen.storage.store import Store
from gmscreen.table.table import Table

FORMATS = Path(__file__).parents[1] / "formats"
RECORDED = Path(__file__).with_name("format_2_undoing.jsonl").read_text(encoding="utf-8")
UNDOING = {each["rules"]: each["undoing"] for each in map(json.loads, RECORDED.splitlines())}

pytestmark = pytest.mark.parametrize("rules", RULE_SETS)


def summary(campaign):
    fight = campaign.scene.fight
    counters = sum(sum(who.health.counters.values()) for who in campaign.cast.values())
    return [campaign.clock, campaign.scene.name, len(campaign.cast), counters, fight and fight.turn]


@pytest.fixture
def folder(tmp_path, rules):
    return Path(shutil.copytree(FORMATS / f"2-{rules}", tmp_path / "copy"))


@pytest.fixture
def game(folder):
    with closing(Store.open(folder)) as store:
        yield Game(store, Random(1))


def saved_entries(rules):
    folder = FORMATS / f"2-{rules}"
    older = [entry for path in sorted(folder.glob("log/*")) for entry in json.loads(path.read_bytes())["entries"]]
    return older + list(json.loads((folder / "campaign.json").read_bytes())["log"].values())


def test_the_state_and_the_log_are_whole(game, rules):
    saved = (FORMATS / f"2-{rules}" / "campaign.json").read_bytes()
    tables = json.loads(saved)
    cast = msgspec.json.decode(msgspec.json.encode(game.campaign.cast))
    for who in cast.values():
        if "block" in who:  # It has been read into a kind, or into a PC's own powers.
            who.pop("own" if who.get("pc") else "kind", None)
    assert cast == tables["characters"]
    for key, scene in msgspec.json.decode(msgspec.json.encode(game.campaign.scenes)).items():
        assert {**scene, "choices": None} == {**tables["scenes"][key], "choices": None}
    events = [msgspec.json.decode(msgspec.json.encode(entry.event)) for entry in game.newest_first()]
    assert events[::-1] == [entry["event"] for entry in saved_entries(rules)]
    assert saved in [backup.unpacked() for backup in backups.listed(game.store.folder) if backup.occasion == "upgrade"]


def test_every_request_and_choice_can_be_read(game):
    for entry in game.newest_first():
        if entry.step and entry.step.request:
            catalogue.read(entry.step.request)
    assert [len(course(game.campaign, choice).steps) for choice in game.campaign.scene.choices] == [1, 1]


def test_undo_goes_back_to_the_start_as_it_did(game, rules):
    game.redo()
    game.undo()
    found = [summary(game.campaign)]
    while game.history.undoable:
        game.undo()
        found.append(summary(game.campaign))
        for scene in game.campaign.scenes.values():
            assert all(course(game.campaign, choice).steps for choice in scene.choices)
    assert found == UNDOING[rules]
    with pytest.raises(Refusal, match="nothing to undo"):
        game.undo()


def test_old_requests_mean_what_they_meant(game):
    # Wren had 20 hit points and took 6. Typing 24 healed her, she took 5, and 27 in the window kept those wounds.
    table = Table(game)
    hurt = next(entry for entry in game.newest_first() if entry.step and entry.step.line == "hurt wren 6")
    run(table, f"retract {hurt.number}")
    assert run(table, "status wren")["status"]["hp"] == 22
    assert game.campaign.scene.fight


def test_the_earliest_roll_can_be_corrected_and_the_correction_undone(game):
    table = Table(game)
    before = game.campaign
    answer = run(table, "correct 19 2")
    assert answer["rolls"][0]["faces"] == (2,)
    assert not answer["dropped"]
    assert list(game.campaign.cast) == list(before.cast)
    # The steps that are played again also note what they use of a turn, which format 2 did not keep.
    order = tuple(replace(each, used=(), used_in=0) for each in game.campaign.scene.fight.order)
    assert order == before.scene.fight.order
    run(table, "undo")
    assert game.campaign == before


def test_its_adventure_is_recognised_when_it_is_imported_again(folder, capsys):
    def words(notes):
        """Without a quote's empty lines, and the heading that is now the rooms' chapter."""
        return notes.replace("\n>\n", "\n").removesuffix("\n\n## Ground Floor")

    def opened():
        with closing(Store.open(folder)) as store:
            campaign = Game(store, Random(1)).campaign
        scenes = [(scene.name, scene.cast, scene.concealed, words(scene.notes)) for scene in campaign.scenes.values()]
        return scenes, [(who.name, who.health) for who in campaign.cast.values()]

    before = opened()
    brewery = FORMATS.parent / "importers" / "adventures" / "brewery.md"
    assert main(["import", str(brewery), "--adventure", "--into", str(folder)]) == 0
    assert "3 rooms updated" in capsys.readouterr().out
    assert opened() == before


def test_the_fight_goes_on(game):
    table = Table(game)
    fight = run(table, "status")["status"]["fight"]
    run(table, "turn")
    assert run(table, "status")["status"]["fight"]["turn"] == fight["order"][fight["order"].index(fight["turn"]) + 1]


def test_the_backup_and_the_export_open(folder, tmp_path, rules):
    (backup,) = folder.glob("backups/*")
    (folder / "campaign.json").write_bytes(gzip.decompress(backup.read_bytes()))
    for store in (Store.open(folder), archive.unpack(FORMATS / "2-exports" / f"{rules}.gmscreen", tmp_path / "home")):
        with closing(store):
            assert summary(store.campaign) == UNDOING[rules][0]
            assert len(list(store.newest_first())) == len(saved_entries(rules))


def test_the_scene_and_the_house_rules_load(tmp_path, rules):
    with closing(Store.create(tmp_path / "new", new_campaign("New", rules))) as store:
        game = Game(store)
        game.apply(exchange.read_scene(game.campaign, FORMATS / "2-exports" / f"{rules}-scene.json"))
        game.apply(exchange.read_rules(game.campaign, FORMATS / "2-exports" / f"{rules}-rules.json"))
        assert {"Thug 1", "Thug 2"} <= {who.name for who in game.campaign.cast.values()}
        assert game.campaign.rules.numbers.passive == 11


def unread_blocks(campaign):
    npcs = [who for who in (*campaign.cast.values(), *campaign.removed.values()) if who.block and not who.pc]
    return [who.name for who in npcs if who.kind is None or campaign.kinds[who.kind].text != who.block]


def test_blocks_become_kinds_and_stay_so_through_old_steps(game, rules):
    campaign = game.campaign
    assert campaign.kinds
    assert document.decode(game.store.saved).campaign == campaign
    game.rehearse()
    game.apply(exchange.read_scene(campaign, FORMATS / "2-exports" / f"{rules}-scene.json"))
    assert unread_blocks(game.campaign) == []
    for number in reversed(game.store.history.undoable):
        campaign = steps.before(campaign, game.entry(number))
        assert unread_blocks(campaign) == []


def test_a_figure_that_the_gm_changed_outlasts_an_edit_of_the_new_kind(folder):
    tables = json.loads((folder / "campaign.json").read_bytes())
    saved = next(who for who in tables["characters"].values() if who["name"] == "Brine Hound")
    saved["sheet"]["traits"]["hp"] = 77
    saved["block"] += "\nAttack: Bite +4 melee (1d6+3)"
    (folder / "campaign.json").write_text(json.dumps(tables), "utf-8")
    with closing(Store.open(folder)) as store:
        game = Game(store)
        key = game.campaign.cast[saved["id"]].kind
        kind = game.campaign.kinds[key]
        assert [(power.name, power.attack) for power in kind.repertoire.powers] == [("Bite", 4)]
        sheet = msgspec.structs.replace(kind.sheet.with_trait("hp", 5), speed=55)
        game.apply(EditKind(key, msgspec.structs.replace(kind, sheet=sheet)))
        hound = game.campaign.cast[saved["id"]].sheet
        assert (hound.number("hp"), hound.speed) == (77, 55)
