"""Each fault is really caused, where the system lets a test cause it."""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from gmscreen.commands import line
from gmscreen.errors import Damaged, NotSaved, Unopenable
from gmscreen.game import Game
from gmscreen.narration.titles import title
from gmscreen.storage import backups
from gmscreen.storage.store import Store
from gmscreen.table.table import Table
from tests.made_pictures import noise_bytes

ROOT = Path(__file__).parents[2]
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork, or limits on a process")
# One process forks each victim, so that 200 deaths do not cost 200 starts of Python. It first plays the lines
# itself, so that no victim spends its life on imports.
KILLER = """
import os, random, signal, sys, time
from pathlib import Path
from gmscreen.commands import line
from gmscreen.game import Game
from gmscreen.storage.store import Store
from gmscreen.table.table import Table
folder, dice = Path(sys.argv[1]), random.Random(1)
game = Game(Store.open(folder))
line.run(Table(game), "supplies 1")
game.store.close()
for _ in range(200):
    reading, writing = os.pipe()
    if not (child := os.fork()):
        game = Game(Store.open(folder))
        while True:
            line.run(Table(game), f"supplies {game.entries + 1}")
            os.write(writing, b"%d " % game.entries)
    os.close(writing)
    with open(reading, "rb", buffering=0) as pipe:
        said = pipe.read(1)
        time.sleep(dice.random() / 150)
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        said += pipe.read()
    store = Store.open(folder)
    whole = [entry.number for entry in store.newest_first()] == list(range(store.entries, 0, -1))
    print(int(said.split()[-1]), store.entries, int(store.campaign.road.supplies), int(whole), flush=True)
    store.close()
"""
# Each victim plays on in a round of fights, corrections and imports. What is found must be a whole step of it.
FIGHTER = """
import os, random, signal, sys, time
from contextlib import suppress
from pathlib import Path
from gmscreen.commands import line
from gmscreen.errors import Refusal
from gmscreen.game import Game
from gmscreen.history import steps
from gmscreen.importers.source import read_text
from gmscreen.model import soundness
from gmscreen.features.cast.importing import ImportCharacters
from gmscreen.storage.store import Store
from gmscreen.table.table import Table
folder, dice = Path(sys.argv[1]), random.Random(1)
store = Store.open(folder)
party = ImportCharacters(read_text("Name,Str,HP\\nAsh,12,30\\nBo,9,20", store.campaign.rules).characters)
store.close()
LINES = "fight|turn|hurt ash 1d4|heal ash 2|ash athletics 3|correct {} 19|fight end|import".split("|")
def play_round(game):
    for text in LINES:
        with suppress(Refusal):
            game.apply(party) if text == "import" else line.run(Table(game), text.format(game.entries))
            yield
game = Game(Store.open(folder))
game.apply(party)
list(play_round(game))
game.store.close()
for _ in range(200):
    reading, writing = os.pipe()
    LINES = LINES[1:] + LINES[:1]
    if not (child := os.fork()):
        game = Game(Store.open(folder))
        while True:
            for _ in play_round(game):
                os.write(writing, b"%d " % game.entries)
    os.close(writing)
    with open(reading, "rb", buffering=0) as pipe:
        said = pipe.read(1)
        time.sleep(dice.random() / 100)
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        said += pipe.read()
    game = Game(Store.open(folder))
    soundness.check(steps.before(game.campaign, game.last_step()))
    whole = [entry.number for entry in game.newest_first()] == list(range(game.entries, 0, -1))
    print(game.entries - int(said.split()[-1]), int(whole), game.last_step().event.action, flush=True)
    game.store.close()
"""
# Each victim adds creature after creature to the library. None that it told of may be lost.
LIBRARIAN = """
import os, random, signal, sys, time
from pathlib import Path
from msgspec.structs import replace
from gmscreen.library.own_file import OwnFile
from gmscreen.model.kinds import Kind
path, dice = Path(sys.argv[1]), random.Random(1)
def one_more(own):
    return replace(own, kinds=(*own.kinds, Kind(str(len(own.kinds)))))
for _ in range(25):
    before = len(OwnFile(path).read().kinds)
    reading, writing = os.pipe()
    if not (child := os.fork()):
        while True:
            OwnFile(path).change(one_more)
            os.write(writing, b".")
    os.close(writing)
    with open(reading, "rb", buffering=0) as pipe:
        said = pipe.read(1)
        time.sleep(dice.random() / 200)
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
        said += pipe.read()
    now, previous = (len(OwnFile(each).read().kinds) for each in (path, path.with_suffix(".previous.json")))
    print(int(now - before - len(said) in (0, 1) and now - previous in (0, 1)), flush=True)
"""
# Each victim adds picture after picture, and makes each a map. Every one that the campaign names must be whole.
PAINTER = """
import os, random, signal, sys, time
from pathlib import Path
from gmscreen.commands import line
from gmscreen.features.maps.editing import AddMap, map_id
from gmscreen.features.maps.uncovering import BrushFog
from gmscreen.game import Game
from gmscreen.storage.store import Store
from gmscreen.table.table import Table
from tests.made_pictures import noise_bytes
folder, dice = Path(sys.argv[1]), random.Random(1)
source = folder.with_name("source.png")
noise_bytes(1)
for _ in range(25):
    reading, writing = os.pipe()
    if not (child := os.fork()):
        game = Game(Store.open(folder))
        while True:
            source.write_bytes(noise_bytes(32, seed=game.entries))
            line.run(Table(game), f"picture add {source}")
            os.write(writing, b".")
            picture = game.campaign.scene.pictures[-1]
            game.apply(AddMap(picture, f"Map {game.entries}"))
            game.apply(BrushFog(map_id(picture), ((9, 9),), 4))
    os.close(writing)
    with open(reading, "rb", buffering=0) as pipe:
        pipe.read(1)
        time.sleep(dice.random() / 100)
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)
    store = Store.open(folder)
    named = {picture.file for picture in store.campaign.scene.pictures}
    there = set(os.listdir(store.attachments.folder))
    steps = len(named) + sum(1 + bool(each.uncovered) for each in store.campaign.maps.values())
    print(int(named <= there and steps == store.entries and all(map(store.attachments.is_whole, there))))
    sys.stdout.flush()
    store.close()
"""


def terminal(folder, text="", **options):
    # Under a limit on the size of files, Python would leave compiled code that is cut short.
    command = [sys.executable, "-B", ROOT / "main.py", "run", folder, "--json"]
    return subprocess.run(command, input=text, capture_output=True, encoding="utf-8", **options)


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"}


@posix
def test_killed_200_times_in_fights_corrections_and_imports(graded):
    graded.game.store.close()
    command = [sys.executable, "-c", FIGHTER, graded.game.store.folder]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    rounds = [each.split() for each in done.stdout.splitlines()]
    assert len(rounds) == 200, done.stderr
    assert all(ahead in ("0", "1") and whole == "1" for ahead, whole, _ in rounds)
    assert {action.split(".")[0] for _, _, action in rounds} >= {"fight", "history", "cast"}


@posix
def test_killed_200_times(graded):
    graded.game.store.close()
    done = subprocess.run(
        [sys.executable, "-c", KILLER, graded.game.store.folder], cwd=ROOT, capture_output=True, text=True
    )
    rounds = [tuple(map(int, each.split())) for each in done.stdout.splitlines()]
    assert len(rounds) == 200, done.stderr
    assert all(shown <= entries == supplies and whole for shown, entries, supplies, whole in rounds)
    assert rounds[-1][1] > 200, "no log segment was ever written"


@posix
def test_a_disk_that_fills_mid_write_refuses_the_line_and_keeps_the_last_save(graded):
    import resource

    folder = graded("pc Ash") and graded.game.store.folder
    graded.game.store.close()

    def little_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    done = terminal(folder, f"note {'x' * 3000}\nstatus\npc Bo\n", preexec_fn=little_room)
    first, status, last = map(json.loads, done.stdout.splitlines())
    assert (done.returncode, first["ok"], status["status"]["entries"], last["ok"]) == (1, False, 1, True)
    assert "could not be saved" in first["text"]
    with closing(Store.open(folder)) as store:
        assert [title(entry.event) for entry in store.newest_first()] == ["Bo joins the party", "Ash joins the party"]


@posix
def test_killed_while_adding_to_the_library(tmp_path):
    command = [sys.executable, "-c", LIBRARIAN, tmp_path / "fifth.json"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.stdout.split() == ["1"] * 25, done.stderr


@posix
def test_killed_while_adding_pictures_and_maps(graded):
    graded.game.store.close()
    command = [sys.executable, "-c", PAINTER, graded.game.store.folder]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.stdout.split() == ["1"] * 25, done.stderr


@posix
def test_a_disk_that_fills_with_a_picture_refuses_it_and_changes_nothing(graded, tmp_path):
    import resource

    folder = graded("pc Ash") and graded.game.store.folder
    graded.game.store.close()
    (tmp_path / "large.png").write_bytes(noise_bytes(200))
    before = files(folder)

    def little_room():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    answer = json.loads(terminal(folder, f"picture add {tmp_path / 'large.png'}", preexec_fn=little_room).stdout)
    assert (answer["ok"], "could not be saved" in answer["text"]) == (False, True)
    assert files(folder) == before


@posix
def test_a_read_only_folder_opens_and_refuses_to_change(graded, play_read_only):
    folder = graded("pc Ash") and graded.game.store.folder
    graded.game.store.close()
    before = files(folder)
    done = play_read_only(folder, "status ash\npc Bo")
    assert (done.returncode, done.stdout[:4]) == (1, "Ash:"), done.stderr
    assert "could not be saved: Permission denied" in done.stdout
    assert files(folder) == before


@posix
def test_play_goes_on_while_the_folder_is_gone_and_is_saved_when_it_returns(graded, tmp_path):
    store = graded.game.store
    game = Game(store, Random(1), plays_on=True)
    store.folder.rename(tmp_path / "unplugged")
    line.run(Table(game), "pc Ash")
    assert "is gone" in str(game.unsaved)
    assert not store.folder.exists()
    (tmp_path / "unplugged").rename(store.folder)
    game.save_again()
    assert (game.unsaved, store.entries, len(store.campaign.cast)) == (None, 1, 1)


def test_a_file_that_is_held_briefly_is_waited_for(graded, monkeypatch):
    path = graded.game.store.folder / "campaign.json"
    with path.open("rb") as held:
        if sys.platform != "win32":
            # Only Windows refuses to replace an open file, so elsewhere its refusal is imitated.
            def replace(source, target, real=os.replace):
                if not held.closed and target == path:
                    raise PermissionError(13, "The file is in use")
                real(source, target)

            monkeypatch.setattr(os, "replace", replace)
        graded.refuses("pc Ash", "could not be saved", NotSaved)
        threading.Timer(0.02, held.close).start()
        graded("pc Ash")
    assert b"Ash" in path.read_bytes()


def edited(change):
    def spoil(data):
        tables = json.loads(data)
        change(tables)
        return json.dumps(tables).encode()

    return spoil


SPOILED = {
    "cut short": lambda data: data[:-30],
    "is empty": lambda data: b"",
    "no format version": lambda data: b"{}",
    "or damaged": lambda data: b"[" * 200_000,
    "newer GM Screen": edited(lambda t: t["meta"]["1"].update(format=4)),
    "Expected `str`": edited(lambda t: t["characters"]["2"].update(name=7)),
    "unknown field": edited(lambda t: t["characters"]["2"].update(hp=7)),
    "Record 2 of “characters” is missing": edited(lambda t: t["characters"].clear()),
    "Record 9 of “characters” is not expected": edited(lambda t: t["characters"].update({"9": {"id": 9, "name": "X"}})),
    "live scene": edited(lambda t: t["campaign"]["1"].update(live=9)),
    "no rank called": edited(lambda t: t["characters"]["2"].update(sheet={"skills": {"Arcana": {"rank": "God"}}})),
    "from 1 to 30": edited(lambda t: t["scenes"]["1"].update(target={"level": 99})),
    "no table called": edited(lambda t: t["campaign"]["1"].update(house=[{"table": "x", "row": "y", "cells": []}])),
}


@pytest.mark.parametrize("reason", SPOILED)
def test_a_bad_file_is_named_left_alone_and_recovered_from(graded, reason):
    folder = graded("pc Ash", "pc Bo") and graded.game.store.folder
    graded.game.store.close()
    bad = SPOILED[reason]((folder / "campaign.json").read_bytes())
    (folder / "campaign.json").write_bytes(bad)
    before = files(folder)
    with pytest.raises(Damaged, match=f"{reason}.*restore a backup"):
        Store.open(folder)
    assert files(folder) == before
    with closing(Store.recover(folder, backups.listed(folder)[0])) as store:
        assert [pc.name for pc in store.campaign.pcs] == ["Ash"]
    assert bad in files(folder / "backups").values()


def test_the_terminal_exits_2_on_a_bad_file_and_new_does_not_replace_it(graded):
    folder = graded("pc Ash", "pc Bo") and graded.game.store.folder
    graded.game.store.close()
    (folder / "campaign.json").write_bytes(b"")
    done = terminal(folder, "pc Cy")
    assert (done.returncode, "is empty" in done.stderr) == (2, True)
    (folder / "campaign.json").unlink()
    with pytest.raises(Unopenable, match="already holds"):
        Store.create(folder, graded.campaign)


def test_an_edit_made_while_it_is_open_is_not_written_over(graded):
    path = graded.game.store.folder / "campaign.json"
    path.write_bytes(b"somebody's work")
    graded.refuses("pc Ash", "Another program has changed")
    assert path.read_bytes() == b"somebody's work"


def test_a_damaged_segment_costs_its_own_stretch(graded):
    store = graded(*(f"note {n}" for n in range(410))) and graded.game.store
    sorted((store.folder / "log").iterdir())[1].write_bytes(b'[{"num')
    titles = [title(entry.event) for entry in store.newest_first()]
    assert titles == ["Note"] * 10 + ["Entries 201 to 400 cannot be read"] + ["Note"] * 200


def test_a_second_opening_is_refused_and_a_dead_process_leaves_no_lock(graded):
    folder = graded.game.store.folder
    assert (terminal(folder).returncode, "another window" in terminal(folder).stderr) == (2, True)
    graded.game.store.close()
    with subprocess.Popen(
        [sys.executable, ROOT / "main.py", "run", folder], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as other:
        other.stdin.write(b"pc Ash\n")
        other.stdin.flush()
        other.stdout.readline()
        with pytest.raises(Unopenable, match="another window"):
            Store.open(folder)
        other.kill()
    time.sleep(0.5 * (sys.platform == "win32"))
    with closing(Store.open(folder)) as store:
        assert store.entries == 1


def test_a_copy_made_by_hand_opens(graded, tmp_path):
    graded("pc Ash")
    shutil.copytree(graded.game.store.folder, tmp_path / "copy", ignore=shutil.ignore_patterns("*.lock"))
    with closing(Store.open(tmp_path / "copy")) as store:
        assert store.campaign == graded.campaign
