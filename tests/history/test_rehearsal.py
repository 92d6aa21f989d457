"""Ending a rehearsal takes back what was played in it, and keeps what was prepared."""

import io
from contextlib import closing

from gmscreen.cli import main
from gmscreen.storage.store import Store


def test_play_alone_leaves_no_trace(graded):
    graded("pc Ash hp 20", "npc Guard", "challenge Lock 4")
    before = graded.campaign, graded.game.entries
    graded("rehearse on", "hurt ash 5", "attempt ash lock athletics 20", "set ash dying", "remove guard", "wait 2h")
    graded("rehearse off")
    assert (graded.campaign, graded.game.entries) == before


def test_preparing_is_kept_in_its_scene_as_one_step(graded):
    graded("pc Ash hp 20")
    before = graded.campaign
    graded("rehearse on", "scene Cellar", "scene-notes Damp.", "npc Rat x2", "set rat-2 hp 4 damage 3", "pc Bo")
    graded("trap Pit dc10 dc12 2d6", "spring pit ash", "prepare Wall athletics", "undo", "rehearse off")
    graded.restart()
    opening, cellar = graded.campaign.scenes.values()
    assert (graded.campaign.live, graded.status()["here"], opening.cast) == (opening.id, ["Ash", "Bo"], ())
    assert (cellar.notes, len(cellar.cast), cellar.prepared) == ("Damp.", 2, ())
    assert [(thing.name, thing.trap.state) for thing in cellar.concealed] == [("Pit", "armed")]
    assert (graded.status("ash")["hp"], graded.status("rat-2")["hp"]) == (20, 4)
    graded("undo")
    assert graded.campaign == before


def test_what_depends_on_the_play_is_named(graded):
    graded("pc Ash", "npc Guard", "rehearse on", "remove guard", "npc Guard")
    assert "could not be kept. There is already a character called Guard" in graded("rehearse off")["text"]


def test_quitting_ends_it(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("rehearse on\nscene-notes Damp.\nwait 2h\n"))
    main(["run", str(tmp_path / "new"), "--new", "classic"])
    with closing(Store.open(tmp_path / "new")) as store:
        assert (store.campaign.scene.notes, store.campaign.clock) == ("Damp.", 8 * 3600)
