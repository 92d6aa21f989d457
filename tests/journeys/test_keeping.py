"""Conflicted copies, and copies of a campaign that has lost part of its log."""

import shutil
import sys
import threading
from contextlib import closing

import pytest
from PySide6.QtCore import QMetaObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QWidget

from gmscreen.storage import archive
from gmscreen.storage.store import Store

COPY = "campaign (conflicted copy).json"


@pytest.fixture
def conflicted(gm):
    """Zed joined on one machine and Yan on the other. Yan's save is the conflicted copy."""
    path = gm.game.store.folder / "campaign.json"
    start = path.read_bytes()
    gm.given("pc Yan")
    gm.quit()
    theirs = path.read_bytes()
    path.write_bytes(start)
    gm.launch().given("pc Zed")
    gm.quit()
    path.with_name(COPY).write_bytes(theirs)
    return path.parent


def press(text):
    def answer(dialog):
        button = next(each for each in dialog.findChildren(QAbstractButton) if text in each.text())
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)

    return answer


@pytest.mark.parametrize(("file", "pc", "other"), [(COPY, "Yan", "Zed"), ("campaign.json", "Zed", "Yan")])
def test_she_sees_how_each_copy_ends_chooses_one_and_keeps_the_other(conflicted, gm, file, pc, other):
    seen = {}

    def choose(dialog):
        sides = {name: dialog.findChild(QWidget, name) for name in ("campaign.json", COPY)}
        seen.update({name: gm.text(side) for name, side in sides.items()})
        press("Go on with this one")(sides[file])

    gm.when_asked(choose)
    gm.launch()
    assert "Zed joins" in seen["campaign.json"]
    assert "Yan joins" in seen[COPY]
    assert gm.campaign.pcs[-1].name == pc
    assert not (conflicted / COPY).exists()
    gm.keys("Ctrl+B")
    gm.cell("The copy not chosen", "Restore")
    assert gm.campaign.pcs[-1].name == other


def test_deciding_later_opens_campaign_json_and_leaves_the_copy(conflicted, gm):
    gm.when_asked(press("Decide later"))
    gm.launch()
    assert gm.campaign.pcs[-1].name == "Zed"
    assert (conflicted / COPY).exists()


def test_a_copy_stands_in_for_a_damaged_campaign_json(conflicted, gm):
    (conflicted / "campaign.json").write_bytes(b"")
    gm.when_asked(press("Go on with this one"))
    gm.launch()
    assert gm.campaign.pcs[-1].name == "Yan"


@pytest.fixture
def log_lost(gm):
    gm.given(*[f"note {'x' * 3000}"] * 17)
    shutil.rmtree(gm.game.store.folder / "log")


def test_an_export_that_would_lack_history_is_asked_about(log_lost, gm, tmp_path):
    path = tmp_path / "all.gmscreen"
    gm.when_asked(path, press("Cancel"))
    gm.keys("Ctrl+Shift+X")
    assert "Nothing was written. Log entries 1 to" in gm.text(gm.window.bar.notice)
    assert not path.exists()
    gm.when_asked(path, press("Export without them"))
    gm.keys("Ctrl+Shift+X")
    with closing(archive.unpack(path, tmp_path / "elsewhere")) as store:
        assert (store.campaign, store.entries) == (gm.campaign, 17)


def test_play_can_be_saved_elsewhere_though_the_log_is_out_of_reach(log_lost, gm, tmp_path):
    gm.when_asked(tmp_path, press("Save without them"))
    gm.keys("Ctrl+Shift+S")
    assert (gm.game.store.folder.parent, gm.game.entries) == (tmp_path, 17)


@pytest.fixture
def slow_disk(monkeypatch):
    """Holds up any look at the attachments until the event is set, and fails one on the window's thread."""
    go_on = threading.Event()

    def held(real):
        def wait(*given):
            assert threading.current_thread() is not threading.main_thread()
            assert go_on.wait(10)
            return real(*given)

        return wait

    monkeypatch.setattr(archive, "write", held(archive.write))
    monkeypatch.setattr(Store, "copy_attachments_to", held(Store.copy_attachments_to))
    yield go_on
    go_on.set()


def test_play_goes_on_during_an_export_and_a_move_and_the_end_waits_for_them(gm, tmp_path, slow_disk, monkeypatch):
    before = gm.game.entries
    gm.window.activateWindow()
    with monkeypatch.context() as impatient:
        impatient.setattr(sys.modules[type(gm).__module__], "finish_work", lambda: None)
        gm.when_asked(tmp_path / "all.gmscreen")
        gm.keys("Ctrl+Shift+X")
        assert "Writing all.gmscreen" in gm.text(gm.window.bar.notice)
        gm.when_asked(tmp_path)
        gm.keys("Ctrl+Shift+S")
        gm.given("note Meanwhile")
    slow_disk.set()
    QMetaObject.invokeMethod(gm.app, "aboutToQuit")
    assert (gm.game.store.folder.parent, gm.game.store.entries) == (tmp_path, before + 1)
    assert gm.game.attachments.names()
    with closing(archive.unpack(tmp_path / "all.gmscreen", tmp_path / "elsewhere")) as store:
        assert store.entries == before
