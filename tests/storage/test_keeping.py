"""Backups, removed characters, exports and released formats."""

import os
import shutil
from contextlib import closing
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.features.cast.roster import BringBack
from gmscreen.storage import archive, backups
from gmscreen.storage.store import Store
from tests.storage.packing import pack

DAY = 86_400
FORMATS = Path(__file__).parents[1] / "formats"


def test_five_years_of_backups_are_thinned_and_the_first_is_still_there(tmp_path):
    start = 20_000 * DAY
    for week in range(260):
        for minutes in (0, 10):
            backups.make(tmp_path, b"{}", now := start + week * 7 * DAY + minutes * 60)
    ages = [(now - backup.at) / DAY for backup in backups.listed(tmp_path)]
    assert len(ages) < 80
    assert (ages[0], round(ages[-1])) == (0, 259 * 7)
    assert sum(age < 90 for age in ages) >= 13


def test_a_clock_that_is_a_year_ahead_once_thins_nothing(tmp_path):
    for step in range(12):
        backups.make(tmp_path, b"{}", 20_000 * DAY + step * 600)
    backups.make(tmp_path, b"{}", 20_365 * DAY)
    assert len(backups.listed(tmp_path)) == 13


def test_a_backup_that_cannot_be_deleted_stops_no_other(tmp_path, monkeypatch):
    def held(path):
        raise PermissionError

    monkeypatch.setattr("pathlib.Path.unlink", held)
    monkeypatch.setattr(limits, "BACKUP_MEGABYTES", 0)
    for second in range(6):
        backups.make(tmp_path, b"{}", 20_000 * DAY + second)
    assert len(backups.listed(tmp_path)) == 6


def test_a_file_that_is_held_for_a_moment_is_read(graded, monkeypatch):
    graded("pc Ash")
    path_type = type(graded.game.store.folder)
    read_bytes = path_type.read_bytes
    refusals = [PermissionError(), PermissionError()]

    def held_twice(path):
        if path.name == "campaign.json" and refusals:
            raise refusals.pop()
        return read_bytes(path)

    monkeypatch.setattr(path_type, "read_bytes", held_twice)
    graded.restart()
    assert ([pc.name for pc in graded.campaign.pcs], refusals) == (["Ash"], [])


def test_backups_are_bounded_in_size(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "BACKUP_MEGABYTES", 1)
    for second in range(12):
        backups.make(tmp_path, os.urandom(190_000), 20_000 * DAY + second)
    assert [backup.at % DAY for backup in backups.listed(tmp_path)] == [11, 10, 9, 8, 7]


def test_restoring_backs_up_the_present_and_can_be_undone(graded):
    graded("pc Ash", "pc Bo", "pc Cy")
    folder, present = graded.game.store.folder, graded.campaign
    graded.game.restore(backups.listed(folder)[0])
    assert [pc.name for pc in graded.campaign.pcs] == ["Ash"]
    assert backups.listed(folder)[0].read().campaign == present
    graded("undo")
    assert graded.campaign == present


def test_recovering_keeps_log_segments_newer_than_the_backup(graded):
    folder = graded(*(f"note {n}" for n in range(230))) and graded.game.store.folder
    graded.game.store.close()
    (folder / "campaign.json").write_bytes(b"")
    with closing(Store.recover(folder, backups.listed(folder)[-1])) as store:
        assert [entry.number for entry in store.newest_first()] == list(range(201, 0, -1))


def test_a_removed_pc_outlasts_any_crowd_of_removed_guards(quick):
    table = quick("graded")
    ash = table("pc Ash dex 17") and table.who("Ash")
    table("remove ash", *["npc Guard x500", "remove guard"] * 3)
    table.game.apply(BringBack(ash.id))
    assert (table.who("Ash").sheet, len(table.campaign.removed)) == (ash.sheet, 999)


def test_a_campaign_exports_whole_and_no_name_in_it_is_a_path(graded, tmp_path):
    graded("pc Ash", *(f"note {n}" for n in range(210)))
    pack(graded.game.store, path := tmp_path / "all.gmscreen")
    with ZipFile(path, "a") as packed:
        packed.writestr("../escaped.json", "x")
        packed.writestr("log/../../escaped.json", "x")
    with closing(archive.unpack(path, tmp_path / "home")) as store:
        assert (store.campaign, list(store.newest_first())) == (graded.campaign, list(graded.game.newest_first()))
    assert [each.name for each in (tmp_path / "home").iterdir()] == ["imported"]
    assert not list(tmp_path.rglob("escaped*"))


@pytest.mark.parametrize(
    ("name", "size", "reason"), [("x", 1, "not an exported"), ("campaign.json", 52 * 10**6, "limit")]
)
def test_a_foreign_or_huge_export_leaves_nothing_behind(tmp_path, name, size, reason):
    with ZipFile(path := tmp_path / "bad.gmscreen", "w", ZIP_DEFLATED, compresslevel=1) as packed:
        packed.writestr(name, b" " * size)
    with pytest.raises(Refusal, match=reason):
        archive.unpack(path, tmp_path / "home")
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize(("name", "folder"), [("../Zoë: II?", "zoe-ii"), ("CON", "campaign-con")])
def test_a_folder_name_is_safe_on_every_system(tmp_path, name, folder):
    assert archive.free_folder(tmp_path, name) == tmp_path / folder


@pytest.mark.parametrize(
    ("name", "pc", "skill", "total"), [("1-graded", "Dara", "Stealth", 9), ("1-classic", "Lirael", "Stealth", 10)]
)
def test_each_released_format_opens_whole(tmp_path, name, pc, skill, total):
    shutil.copytree(FORMATS / name, tmp_path / name)
    with closing(Store.open(tmp_path / name)) as store:
        campaign = store.campaign
        (who,) = (each for each in campaign.pcs if each.name == pc)
        assert (campaign.modifier(who, skill), campaign.position(who).hiding.total, len(campaign.scenes)) == (
            total,
            30,
            4,
        )
        assert [each.name for each in campaign.removed.values()] == ["Rat"]
        assert [entry.number for entry in store.newest_first()] == list(range(210, 0, -1))
