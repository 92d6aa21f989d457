"""Log segments, the undo history, and copies that must hold both."""

import hashlib
import json
import os
import shutil
from contextlib import closing
from itertools import islice

import pytest

from gmscreen import limits
from gmscreen.errors import Damaged, LogIncomplete, NotSaved, Refusal, Unopenable
from gmscreen.model.history import History
from gmscreen.narration.events import in_full
from gmscreen.narration.titles import title
from gmscreen.storage import archive, atomic, backups, exchange
from gmscreen.storage.store import Store
from tests.storage.packing import pack


def segment_paths(store):
    return sorted((store.folder / "log").iterdir())


def reopened(store):
    store.close()
    return closing(Store.open(store.folder))


def titles(store):
    return [title(entry.event) for entry in store.newest_first()]


def test_each_segment_has_a_format_and_names_the_one_before(store, write):
    write(store, 450)
    first, second = segment_paths(store)
    content = json.loads(second.read_bytes())
    assert second.name.startswith(f"0000201-0000400-{hashlib.sha256(second.read_bytes()).hexdigest()[:12]}")
    assert (content["format"], content["previous"], len(content["entries"])) == (3, first.name, 200)
    assert json.loads(store.saved)["meta"]["1"]["segment"] == second.name


def test_a_save_stays_small_however_long_the_log_and_its_entries(store, write):
    write(store, 1010)
    short = len(store.saved)
    write(store, 8000)
    assert len(store.saved) == short
    for size in (5000,) * 30 + (1_000_000,):
        write(store, 1, "x" * size)
        assert len(store.saved) < 50_000
    with reopened(store) as again:
        assert [entry.number for entry in again.newest_first()] == list(range(9041, 0, -1))


def test_only_the_segments_that_are_wanted_are_read(store, write, reads):
    write(store, 2010)
    paths = segment_paths(store)
    with reopened(store) as again:
        write(again, 1)
        assert (again.entry(2011).number, reads) == (2011, [])
        assert [again.entry(number).number for number in (201, 400)] == [201, 400]
        assert reads == [paths[1].name]
        assert len(list(islice(again.newest_first(), 211))) == 211
        assert reads == [paths[1].name, paths[9].name]
        assert [again.entry(number) for number in (-1, 0, 2012)] == [None] * 3


def change_a_letter(path):
    path.write_bytes(path.read_bytes().replace(b"Note", b"Nope", 1))


@pytest.mark.parametrize("spoil", [os.unlink, change_a_letter, lambda path: path.write_bytes(b"")])
@pytest.mark.parametrize("lost", [{0}, {2}, {4}, {1, 3}, {1, 2}, {0, 1, 2}, {3, 4}, {0, 1, 2, 3, 4}])
def test_lost_segments_cost_only_their_own_stretches(store, write, spoil, lost):
    write(store, 1005)
    for place, path in enumerate(segment_paths(store)):
        if place in lost:
            spoil(path)
    kept = [number for number in range(1005, 0, -1) if (number - 1) // 200 not in lost]
    with reopened(store) as again:
        assert [number for number in range(1005, 0, -50) if again.entry(number)] == [n for n in kept if n % 50 == 5]
        assert [entry.number for entry in again.newest_first() if title(entry.event) == "Note"] == kept
        assert any("cannot be read" in title for title in titles(again))


def test_a_segment_from_a_newer_release_says_what_to_do(store, write):
    write(store, 200)
    (path,) = segment_paths(store)
    data = path.read_bytes().replace(b'"format":3', b'"format":4')
    name = f"0000001-0000200-{hashlib.sha256(data).hexdigest()[:12]}-after-000000000000.json"
    path.with_name(name).write_bytes(data)
    (store.folder / "campaign.json").write_bytes(store.saved.replace(path.name.encode(), name.encode()))
    with reopened(store) as again:
        assert "Update GM Screen" in in_full(next(again.newest_first()).event)


@pytest.fixture
def branches(store, write):
    """Two saves that share 200 entries and one folder, and then have 600 each of their own."""
    write(store, 200, "Both")
    path = store.folder / "campaign.json"
    start = store.saved
    saves = {}
    for name in ("Here", "There"):
        path.write_bytes(start)
        with reopened(store) as branch:
            write(branch, 600, name)
            saves[name] = branch.saved
    return saves


def test_two_branches_never_overwrite_each_other(store, branches):
    for name, saved in branches.items():
        (store.folder / "campaign.json").write_bytes(saved)
        with reopened(store) as branch:
            assert titles(branch) == [name] * 600 + ["Both"] * 200


@pytest.mark.parametrize("first", [201, 401, 601])
@pytest.mark.parametrize("name", ["Here", "There"])
def test_a_lost_segment_is_never_filled_in_from_another_branch(store, branches, name, first):
    (store.folder / "campaign.json").write_bytes(branches[name])
    next(path for path in store.folder.glob(f"log/{first:07}-*") if name.encode() in path.read_bytes()).unlink()
    with reopened(store) as branch:
        assert branch.entry(first) is None
        assert (titles(branch).count(name), len(titles(branch))) == (400, 601)


def test_recovering_follows_the_backups_own_branch(store, write):
    path = store.folder / "campaign.json"
    start = store.saved
    write(store, 800, "There")
    path.write_bytes(start)
    with reopened(store) as here:
        write(here, 210, "Here", History((209, 210)))
        backups.make(store.folder, here.saved, 2_000_000_000)
        write(here, 200, "Here")
    path.write_bytes(b"")
    with closing(Store.recover(store.folder, backups.listed(store.folder)[0])) as recovered:
        assert (titles(recovered)[1:], recovered.history) == (["Here"] * 400, History())


def test_the_history_outlasts_a_restart_and_goes_along_in_copies(store, write, tmp_path):
    history = History((1, 3, 205), (207, 206))
    write(store, 210, history=history)
    pack(store, tmp_path / "all.gmscreen")
    copies = [store.copy_to(tmp_path / "copy"), archive.unpack(tmp_path / "all.gmscreen", tmp_path / "home")]
    for copy in (*copies, store):
        with reopened(copy) as again:
            assert (again.history, again.entry(3).number, len(titles(again))) == (history, 3, 210)


def test_a_failed_save_changes_neither_the_history_nor_the_log(store, write, monkeypatch):
    write(store, 199, history=History((199,)))
    with monkeypatch.context() as tight:
        tight.setattr(limits, "CAMPAIGN_MEGABYTES", 0)
        with pytest.raises(NotSaved):
            write(store, 2, "Refused", History((199, 201)))
    assert (store.history, store.entries) == (History((199,)), 199)
    write(store, 2)
    with reopened(store) as again:
        assert titles(again) == ["Note"] * 201


@pytest.mark.parametrize("undoable", [[0], [3], [1] * 1001])
def test_an_impossible_history_is_neither_saved_nor_opened(store, write, undoable):
    with pytest.raises(Refusal, match="undo or redo"):
        write(store, 2, history=History(tuple(undoable)))
    write(store, 2)
    tables = json.loads(store.saved)
    tables["history"]["1"]["undoable"] = undoable
    (store.folder / "campaign.json").write_text(json.dumps(tables))
    with pytest.raises(Damaged, match="undo or redo"):
        reopened(store)


def hold(path):
    """Only Windows refuses to read a file that is held. A folder in its place is refused everywhere."""
    path.unlink()
    path.mkdir()


@pytest.mark.parametrize("spoil", [os.unlink, hold, change_a_letter])
def test_no_copy_drops_history_unless_asked_to(store, write, tmp_path, spoil):
    write(store, 610)
    spoil(segment_paths(store)[1])
    path = tmp_path / "all.gmscreen"
    with pytest.raises(LogIncomplete, match="entries 201 to 400 cannot be read"):
        pack(store, path)
    with pytest.raises(LogIncomplete, match="entries 201 to 400 cannot be read"):
        store.copy_to(tmp_path / "copy")
    assert list(tmp_path.iterdir()) == [store.folder]
    pack(store, path, allow_gaps=True)
    for copy in (store.copy_to(tmp_path / "copy", allow_gaps=True), archive.unpack(path, tmp_path / "home")):
        with closing(copy):
            assert titles(copy) == ["Note"] * 210 + ["Entries 201 to 400 cannot be read"] + ["Note"] * 200


def test_a_log_that_is_wholly_gone_is_told_as_one_stretch(store, write, tmp_path):
    write(store, 610)
    shutil.rmtree(store.folder / "log")
    with pytest.raises(LogIncomplete, match="entries 1 to 600 cannot"):
        store.copy_to(tmp_path / "copy")


def test_a_copy_that_fails_half_way_leaves_nothing(store, write, tmp_path, monkeypatch):
    write(store, 410)
    real = atomic.write

    def disk_fills(path, data):
        if path.name == "campaign.json":
            raise OSError(28, "No space left on device")
        real(path, data)

    monkeypatch.setattr(atomic, "write", disk_fills)
    with pytest.raises(Unopenable, match="No space"):
        store.copy_to(tmp_path / "copy")
    assert not (tmp_path / "copy").exists()


def test_an_export_may_be_larger_than_a_campaign_json_but_is_never_too_large_to_open(
    store, write, tmp_path, monkeypatch
):
    monkeypatch.setattr(limits, "CAMPAIGN_MEGABYTES", 1)
    monkeypatch.setattr(limits, "ARCHIVE_MEGABYTES", 3)
    path = tmp_path / "all.gmscreen"
    write(store, 3, os.urandom(500_000).hex())
    pack(store, path)
    assert path.stat().st_size > 10**6
    with closing(archive.unpack(path, tmp_path / "home")) as copy:
        assert titles(copy) == titles(store)
    before = path.read_bytes()
    write(store, 1, "x" * 10**6)
    with pytest.raises(Refusal, match=r"not written.*limit is 3 MB"):
        pack(store, path)
    assert path.read_bytes() == before


def test_a_scene_too_large_to_load_is_not_exported(store, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "IMPORT_MEGABYTES", 0)
    with pytest.raises(Refusal, match="not written"):
        exchange.export_scene(store.campaign, store.campaign.live, tmp_path / "scene.json")
    assert not (tmp_path / "scene.json").exists()
