"""What the first release saved opens whole. The files in tests/formats/ are its own, so only copies are opened."""

import gzip
import json
import os
import shutil
import subprocess
import sys
from contextlib import closing
from itertools import count
from pathlib import Path
from zipfile import ZipFile

import pytest

from gmscreen.errors import Damaged, NotSaved, Refusal
from gmscreen.model.history import History
from gmscreen.narration.titles import title
from gmscreen.storage import archive, backups, exchange
from gmscreen.storage.migrations import to_format_2
from gmscreen.storage.store import Store
from tests.storage.packing import pack

ROOT = Path(__file__).parents[2]
FORMATS = ROOT / "tests" / "formats"
EXPORTS = FORMATS / "1-exports"
FOLDERS = ["1-graded", "1-classic", "1-graded-evenings", "1-classic-evenings"]
# Opens a campaign, and dies without warning at the nth thing that it does to a file in the folder.
DIES = """
import os, sys
from pathlib import Path
from gmscreen.storage import older_log
from gmscreen.storage.store import Store
older_log.TAIL_ENTRIES = 8  # So that the upgrade writes a segment too.
folder, left = sys.argv[1], int(sys.argv[2])
def watch(event, arguments):
    global left
    if event in ("open", "os.rename", "os.mkdir", "os.remove") and str(arguments[0]).startswith(folder):
        left -= 1
        if left == 0:
            os._exit(9)
sys.addaudithook(watch)
Store.open(Path(folder))
"""


def copy(name, to):
    return Path(shutil.copytree(FORMATS / name, to / name))


def assert_whole(store, campaign_json, segment_files):
    """Compares with the old files, read as plain JSON."""
    tables = json.loads(campaign_json)
    meta = tables["meta"]["1"]
    log = [entry for data in segment_files for entry in json.loads(data)] + list(tables["log"].values())
    log.sort(key=lambda entry: -entry["number"])
    assert [(entry.number, entry.at, title(entry.event)) for entry in store.newest_first()] == [
        (entry["number"], entry["at"], entry["event"]["title"]) for entry in log
    ]
    campaign = store.campaign
    for records, table, order in (
        (campaign.cast, "characters", "cast"),
        (campaign.scenes, "scenes", "scenes"),
        (campaign.removed, "removed", "removed"),
    ):
        assert [each.name for each in records.values()] == [tables[table][str(key)]["name"] for key in meta[order]]
    assert (campaign.clock, store.history) == (tables["campaign"]["1"]["clock"], History())


def assert_folder_whole(store, name):
    old = FORMATS / name
    assert_whole(store, (old / "campaign.json").read_bytes(), [path.read_bytes() for path in old.glob("log/*")])


def upgrade_backups(folder):
    return [backup.unpacked() for backup in backups.listed(folder) if backup.occasion == "upgrade"]


@pytest.mark.parametrize("name", FOLDERS)
def test_a_folder_is_backed_up_once_and_opens_whole(tmp_path, name):
    folder = copy(name, tmp_path)
    campaigns = []
    for _ in range(2):
        with closing(Store.open(folder)) as store:
            assert_folder_whole(store, name)
            campaigns.append(store.campaign)
    assert campaigns[0] == campaigns[1]
    assert json.loads((folder / "campaign.json").read_bytes())["meta"]["1"]["format"] == 3
    assert upgrade_backups(folder) == [(FORMATS / name / "campaign.json").read_bytes()]
    assert (folder / "log/000001.json").read_bytes() == (FORMATS / name / "log/000001.json").read_bytes()


def test_new_segments_follow_old_ones_even_past_a_lost_one(tmp_path, write):
    with closing(Store.open(folder := copy("1-graded", tmp_path))) as store:
        write(store, 400)
        pack(store, tmp_path / "all.gmscreen")
    with closing(archive.unpack(tmp_path / "all.gmscreen", tmp_path / "home")) as store:
        assert [entry.number for entry in store.newest_first()] == list(range(610, 0, -1))
    next(folder.glob("log/0000201-*")).unlink()
    with closing(Store.open(folder)) as store:
        assert [entry.number for entry in store.newest_first()] == [*range(610, 399, -1), *range(200, 0, -1)]


def test_each_old_entry_is_migrated_once_and_only_when_it_is_read(tmp_path, monkeypatch):
    seen = []
    real = to_format_2.entry
    monkeypatch.setattr(to_format_2, "entry", lambda entry: seen.append(entry["number"]) or real(entry))
    with closing(Store.open(copy("1-graded", tmp_path))) as store:
        assert sorted(seen) == list(range(201, 211))
        assert store.entry(7).number == 7
        assert sorted(seen) == list(range(1, 211))


def test_the_backup_is_never_thinned(tmp_path):
    Store.open(folder := copy("1-graded", tmp_path)).close()
    upgraded = backups.listed(folder)[0].at
    for days in (-1, *range(1, 400, 40)):
        backups.make(folder, b"{}", upgraded + days * 86_400)
    assert len(upgrade_backups(folder)) == 1


def test_without_a_backup_nothing_is_upgraded(tmp_path):
    folder = copy("1-graded", tmp_path)
    (folder / "backups").write_bytes(b"in the way")
    old = (FORMATS / "1-graded/campaign.json").read_bytes()
    with closing(Store.open(folder)) as store:
        assert_folder_whole(store, "1-graded")
        with pytest.raises(NotSaved, match="must be backed up"):
            store.save(store.campaign, (), store.history)
        assert (folder / "campaign.json").read_bytes() == old
        pack(store, tmp_path / "all.gmscreen")
        store.copy_to(tmp_path / "elsewhere").close()
        (folder / "backups").unlink()
        store.save(store.campaign, (), store.history)
    assert upgrade_backups(folder) == [old]
    archive.unpack(tmp_path / "all.gmscreen", tmp_path / "home").close()
    for each in (folder, tmp_path / "elsewhere", *(tmp_path / "home").iterdir()):
        with closing(Store.open(each)) as store:
            assert_folder_whole(store, "1-graded")


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_a_read_only_old_folder_opens_and_is_left_as_it_is(tmp_path, play_read_only):
    folder = copy("1-graded", tmp_path)
    done = play_read_only(folder, "status\npc Newcomer")
    assert len(done.stdout.splitlines()) > 1, done.stderr
    assert "Permission denied" in done.stdout.splitlines()[-1]
    assert (folder / "campaign.json").read_bytes() == (FORMATS / "1-graded/campaign.json").read_bytes()


def test_a_kill_at_any_point_loses_nothing(tmp_path):
    for step in count(1):
        folder = copy("1-graded", tmp_path / str(step))
        exit_code = subprocess.run([sys.executable, "-c", DIES, folder, str(step)], cwd=ROOT).returncode
        with closing(Store.open(folder)) as store:
            assert_folder_whole(store, "1-graded")
        assert upgrade_backups(folder) == [(FORMATS / "1-graded/campaign.json").read_bytes()]
        assert not list(folder.glob("*.tmp"))
        if exit_code != 9:
            break
    assert (exit_code, step > 6) == (0, True)


@pytest.mark.parametrize("name", FOLDERS[2:])
def test_an_old_backup_is_recovered_from(tmp_path, name):
    folder = copy(name, tmp_path)
    (backup,) = backups.listed(folder)
    old = json.loads(gzip.decompress(backup.path.read_bytes()))
    (folder / "campaign.json").write_bytes(b"")
    with closing(Store.recover(folder, backup)) as store:
        assert {who.name for who in store.campaign.cast.values()} == {who["name"] for who in old["characters"].values()}
        last = max(200, *map(int, old["log"]))
        assert [entry.number for entry in store.newest_first()] == list(range(last + 1, 0, -1))


@pytest.mark.parametrize("rules", ["graded", "classic"])
def test_old_exports_load(tmp_path, quick, rules):
    with (
        closing(archive.unpack(EXPORTS / f"{rules}.gmscreen", tmp_path)) as store,
        ZipFile(EXPORTS / f"{rules}.gmscreen") as packed,
    ):
        assert_whole(store, packed.read("campaign.json"), [packed.read("log/000001.json")])
    table = quick(rules)
    table.game.apply(exchange.read_rules(table.campaign, EXPORTS / f"{rules}-rules.json"))
    table.game.apply(exchange.read_scene(table.campaign, EXPORTS / f"{rules}-scene.json"))
    scene = json.loads((EXPORTS / f"{rules}-scene.json").read_bytes())
    house = json.loads((EXPORTS / f"{rules}-rules.json").read_bytes())["rules"]
    assert [who.name for who in table.campaign.cast.values()] == [npc["name"] for npc in scene["npcs"]]
    assert scene["scene"]["name"] in [each.name for each in table.campaign.scenes.values()]
    assert [(rule.row, list(rule.cells)) for rule in table.campaign.house] == [(r["row"], r["cells"]) for r in house]


@pytest.mark.parametrize(("name", "read"), [("scene", exchange.read_scene), ("rules", exchange.read_rules)])
def test_a_file_from_a_newer_release_says_what_to_do(tmp_path, quick, name, read):
    file = json.loads((EXPORTS / f"graded-{name}.json").read_bytes())
    (tmp_path / "new.json").write_text(json.dumps({**file, "format": 4, "rule_set": "unheard of"}))
    with pytest.raises(Refusal, match="Update GM Screen"):
        read(quick("graded").campaign, tmp_path / "new.json")


@pytest.mark.parametrize("meta", [{"segments": "many"}, {"segments": -1}, {"segments": None}, {"format": 0}])
def test_a_wrongly_edited_old_file_is_refused_and_left_alone(tmp_path, meta):
    path = copy("1-graded", tmp_path) / "campaign.json"
    tables = json.loads(path.read_bytes())
    tables["meta"]["1"].update(meta)
    path.write_text(json.dumps(tables))
    with pytest.raises(Damaged, match="left as it is"):
        Store.open(path.parent)
    assert json.loads(path.read_bytes()) == tables


TOLD = "Imported with a Fortitude save bonus of +5. Graded does not roll it: here Fortitude is a defence."


@pytest.mark.parametrize(
    ("name", "notes", "traits", "notes_after"),
    [
        ("1-graded", "", [None, 5], TOLD),
        ("1-graded", "Limps", [None, 5], f"Limps\n\n{TOLD}"),
        ("1-graded", "x" * 20_000, [None, 5], "x" * 20_000),
        ("1-classic", "Limps", [5, None], "Limps"),
    ],
    ids=["no notes", "notes", "full notes", "classic"],
)
def test_a_fortitude_bonus_is_kept_and_never_becomes_a_defence(tmp_path, name, notes, traits, notes_after):
    path = copy(name, tmp_path) / "campaign.json"
    tables = json.loads(path.read_bytes())
    old = next(iter(tables["characters"].values()))
    old["sheet"]["fortitude"] = 5
    old["notes"] = notes
    path.write_text(json.dumps(tables))
    for _ in range(2):
        with closing(Store.open(path.parent)) as store:
            who = store.campaign.cast[old["id"]]
        assert [who.sheet.number("fortitude"), who.sheet.number("fortitude-bonus")] == traits
        assert who.notes == notes_after


def test_an_old_scene_file_tells_of_a_fortitude_bonus(tmp_path, quick):
    file = json.loads((EXPORTS / "graded-scene.json").read_bytes())
    file["npcs"][0].setdefault("sheet", {})["fortitude"] = 5
    (tmp_path / "scene.json").write_text(json.dumps(file))
    table = quick("graded")
    table.game.apply(exchange.read_scene(table.campaign, tmp_path / "scene.json"))
    who = table.who(file["npcs"][0]["name"])
    assert who.notes.endswith(TOLD)
    assert table.campaign.defence(who, "Fortitude") is None
