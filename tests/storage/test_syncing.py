"""What a sync client does to a folder: it replaces files, and leaves conflicted copies."""

import io
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from gmscreen import cli
from gmscreen.errors import NotSaved, Refusal, Unopenable
from gmscreen.narration.titles import title
from gmscreen.storage import atomic, backups, conflicts, exchange
from gmscreen.storage.store import Store

posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody replace a file that is open")
COPY = "campaign (conflicted copy).json"


def replace_lock(folder):
    (folder / "equal").write_bytes((folder / "campaign.lock").read_bytes())
    (folder / "equal").replace(folder / "campaign.lock")


@posix
@pytest.mark.parametrize("sync", [replace_lock, lambda folder: (folder / "campaign.lock").unlink()])
def test_when_a_second_copy_takes_a_replaced_lock_only_that_one_saves(store, write, sync):
    sync(store.folder)
    with closing(Store.open(store.folder)) as second:
        with pytest.raises(NotSaved, match="another window"):
            write(store, 1, "First")
        write(second, 1, "Second")
    with pytest.raises(NotSaved, match="Another program has changed"):
        write(store, 1, "First")
    store.close()
    with closing(Store.open(store.folder)) as again:
        assert [title(entry.event) for entry in again.newest_first()] == ["Second"]


@posix
def test_a_replaced_lock_is_taken_again(store, write):
    replace_lock(store.folder)
    write(store, 1)
    with pytest.raises(Unopenable, match="another window"):
        Store.open(store.folder)


@posix
def test_writers_at_the_same_moment_never_mix_their_bytes(tmp_path):
    path = tmp_path / "campaign.json"
    contents = [b"a" * 200_000, b"b" * 1000]

    def keep_writing(data):
        for _ in range(40):
            atomic.write(path, data)
            assert path.read_bytes() in contents

    with ThreadPoolExecutor() as pool:
        list(pool.map(keep_writing, contents))
    assert list(tmp_path.iterdir()) == [path]


@pytest.fixture
def theirs(store, write):
    """Another machine's save, of 250 entries. The folder's own has 210, and is closed."""
    start = store.saved
    write(store, 250, "There")
    store.close()
    (store.folder / "campaign.json").write_bytes(start)
    with closing(Store.open(store.folder)) as here:
        write(here, 210, "Here")
    return store.saved


@pytest.mark.parametrize(
    "name",
    [
        COPY,
        "campaign (Zoë's conflicted copy 2026-03-01).json",
        "campaign (copie en conflit de Zoë 2026-03-01).json",
        "campaign-LAPTOP-7Q2.json",
        "campaign (1).json",
        "campaign[Conflict].json",
        "campaign 2.json",
        "campaign.sync-conflict-20260301-201500-ABCDEFG.json",
        "campaign (conflicted copy 2026-03-01 201500).json",
        "campaign_conflict-20260301-201500.json",
    ],
)
def test_each_clients_copy_is_noticed(store, theirs, name):
    (store.folder / name).write_bytes(theirs)
    assert conflicts.copies(store.folder) == [store.folder / name]


def test_an_equal_copy_and_an_exported_scene_are_no_conflict(store):
    (store.folder / COPY).write_bytes(store.saved)
    exchange.export_scene(store.campaign, store.campaign.live, store.folder / "campaign scene.json")
    assert conflicts.copies(store.folder) == []


def test_the_terminal_warns_and_goes_on(store, theirs, monkeypatch, capsys):
    (store.folder / COPY).write_bytes(theirs)
    monkeypatch.setattr("sys.stdin", io.StringIO("status\npc Ash\n"))
    assert cli.main(["run", str(store.folder), "--json"]) == 0
    said = capsys.readouterr()
    assert COPY in said.err
    assert ('"entries":210' in said.out, len(said.out.splitlines())) == (True, 2)
    assert (store.folder / COPY).read_bytes() == theirs


@pytest.mark.parametrize(("place", "log"), [(0, ["Here"] * 210), (1, ["There"] * 250)])
def test_choosing_keeps_every_other_version_for_good(store, theirs, place, log):
    folder = store.folder
    (folder / COPY).write_bytes(theirs)
    (folder / "campaign_conflict.json").write_bytes(theirs[:99])
    versions = conflicts.versions(folder)
    assert [version.entries for version in versions] == [210, 250, 0]
    assert [title(version.last_entries[0].event) for version in versions[:2]] == ["Here", "There"]
    assert "cut short" in versions[2].trouble
    conflicts.choose(versions.pop(place))
    assert conflicts.copies(folder) == []
    with closing(Store.open(folder)) as chosen:
        assert [title(entry.event) for entry in chosen.newest_first()] == log
    kept = {backup.unpacked() for backup in backups.listed(folder) if backup.occasion == "conflict"}
    assert kept == {version.data for version in versions}
    assert len(list(folder.glob("log/*"))) == 2


def test_nothing_is_chosen_while_it_is_open_or_the_other_cannot_be_kept(store, theirs):
    folder = store.folder
    (folder / COPY).write_bytes(theirs)
    ours, other = conflicts.versions(folder)
    with closing(Store.open(folder)), pytest.raises(Refusal, match="another window"):
        conflicts.choose(other)
    (folder / "backups").write_bytes(b"in the way")
    with pytest.raises(Refusal, match="No copy was lost"):
        conflicts.choose(other)
    assert conflicts.versions(folder) == [ours, other]


def test_importing_into_it_warns_too(store, theirs, tmp_path, capsys):
    (store.folder / COPY).write_bytes(theirs)
    (tmp_path / "party.csv").write_text("Name,Str,Dex\nAsh,16,12\n")
    assert cli.main(["import", str(tmp_path / "party.csv"), "--into", str(store.folder)]) == 0
    assert COPY in capsys.readouterr().err
