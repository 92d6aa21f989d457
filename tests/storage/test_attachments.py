"""Pictures and PDFs stay with a campaign wherever it goes, and a lost one is only a gap."""

import hashlib
import json
import shutil
import tracemalloc
from contextlib import closing
from zipfile import ZipFile

import pytest
from msgspec.structs import replace

from gmscreen import limits
from gmscreen.errors import NotSaved, Refusal, Unopenable
from gmscreen.features.campaign.restoring import Restore
from gmscreen.features.maps.editing import AddMap
from gmscreen.game import Game
from gmscreen.importers.pictures import read_picture
from gmscreen.model.pictures import PrintedPage
from gmscreen.storage import archive, atomic, backups, conflicts, exchange
from gmscreen.storage.store import Store
from gmscreen.table.pictures import gaps
from tests.made_pictures import noise_bytes, picture_bytes, picture_file
from tests.storage.packing import pack

BOOK = b"%PDF-1.7 a book"
BOOK_FILE = f"{hashlib.sha256(BOOK).hexdigest()}.pdf"


@pytest.fixture
def hall(graded, tmp_path):
    """A room with a picture, a portrait, a map and a printed page."""
    graded("scene Hall", "npc Witch", f"picture add {picture_file(tmp_path)}")
    graded(f"portrait witch {picture_file(tmp_path, 'blue')}")
    game = graded.game
    plan, data = read_picture(picture_bytes("green"))
    (tmp_path / "book.pdf").write_bytes(BOOK)
    game.attachments.keep({plan.file: data, BOOK_FILE: tmp_path / "book.pdf"})
    game.apply(AddMap(plan, "Keep", game.campaign.live))
    game.apply(Restore(game.campaign.with_scene(replace(game.campaign.scene, page=PrintedPage(BOOK_FILE, 3))), "then"))
    return graded


def kept(store):
    return {path.name: path.read_bytes() for path in store.attachments.folder.glob("*")}


def test_a_save_costs_no_more_with_a_picture(graded, tmp_path, monkeypatch):
    (tmp_path / "large.png").write_bytes(noise_bytes(300))
    graded("note One", f"picture add {tmp_path / 'large.png'}")
    written = []
    real = atomic.write
    monkeypatch.setattr(atomic, "write", lambda path, data: (written.append((path.name, len(data))), real(path, data)))
    graded("note Two")
    ((name, size),) = written
    assert (name, size < 5_000) == ("campaign.json", True)


def test_an_export_and_a_move_keep_them_all_and_those_that_undo_needs(hall, tmp_path):
    hall("picture remove 1", *(f"note {'x' * 3000}" for _ in range(20)))
    before = kept(hall.game.store)
    assert len(before) == 4
    pack(hall.game.store, tmp_path / "all.gmscreen")
    with closing(archive.unpack(tmp_path / "all.gmscreen", tmp_path / "home")) as copy:
        assert kept(copy) == before
    hall.game.move_to(tmp_path / "moved")
    shutil.rmtree(tmp_path / "graded")
    assert kept(hall.game.store) == before
    assert hall(*["undo"] * 21, "share picture")["players"]["card"] == "picture"


def test_attachments_have_their_own_limit_in_an_export(hall, tmp_path, monkeypatch):
    (tmp_path / "large.bmp").write_bytes(noise_bytes(600, "BMP"))
    hall(f"picture add {tmp_path / 'large.bmp'}")
    path = tmp_path / "all.gmscreen"
    monkeypatch.setattr(limits, "ARCHIVE_MEGABYTES", 0)
    pack(hall.game.store, path)
    archive.unpack(path, tmp_path / "home").close()
    monkeypatch.setattr(limits, "ATTACHMENT_MEGABYTES", 0)
    with pytest.raises(Refusal, match=r"not written.*pictures and PDFs"):
        pack(hall.game.store, path)
    with pytest.raises(Refusal, match="pictures and PDFs"):
        archive.unpack(path, tmp_path / "home")


def test_a_scene_s_file_brings_its_pictures_portraits_maps_and_page(hall, tmp_path):
    path = tmp_path / "hall.json"
    exchange.export_scene(hall.campaign, hall.campaign.live, path, hall.game.attachments)
    with closing(Store.create(tmp_path / "other", replace(hall.campaign, maps={}))) as store:
        game = Game(store)
        for _ in range(2):
            game.apply(exchange.read_scene(game.campaign, path, game.attachments))
        assert kept(store) == kept(hall.game.store)
    *_, first, second = game.campaign.scenes.values()
    assert (second.pictures, second.page) == (hall.campaign.scene.pictures, PrintedPage(BOOK_FILE, 3))
    assert game.campaign.cast[second.cast[0]].portrait == hall.who("Witch").portrait
    (keep,) = game.campaign.maps.values()
    assert [(pin.scene, pin.x, pin.y) for pin in keep.pins] == [(first.id, 20, 15), (second.id, 20, 15)]


def test_a_scene_s_export_never_holds_its_book_in_memory(hall, tmp_path):
    book = BOOK * 600_000
    name = f"{hashlib.sha256(book).hexdigest()}.pdf"
    hall.game.attachments.keep({name: book})
    campaign = hall.campaign.with_scene(replace(hall.campaign.scene, page=PrintedPage(name, 3)))
    tracemalloc.start()
    exchange.export_scene(campaign, campaign.live, tmp_path / "hall.json", hall.game.attachments)
    _, most = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert most < len(book) / 2
    with closing(Store.create(tmp_path / "other", campaign)) as store:
        exchange.read_scene(campaign, tmp_path / "hall.json", store.attachments)
        assert kept(store)[name] == book


def test_a_spoiled_file_in_a_scene_s_export_costs_only_itself(hall, tmp_path):
    path = tmp_path / "hall.json"
    exchange.export_scene(hall.campaign, hall.campaign.live, path, hall.game.attachments)
    edited = json.loads(path.read_bytes())
    edited["files"][BOOK_FILE] = "not base64"
    path.write_text(json.dumps(edited))
    with closing(Store.create(tmp_path / "other", hall.campaign)) as store:
        exchange.read_scene(store.campaign, path, store.attachments)
        assert gaps(Game(store)) == ["the PDF of Hall"]


def test_files_that_a_sync_client_brings_late_or_by_halves_are_gaps_until_they_are_whole(hall):
    files = {hall.game.attachments.folder / name: data for name, data in kept(hall.game.store).items()}
    shutil.rmtree(hall.game.attachments.folder)
    hall.restart()
    assert len(gaps(hall.game)) == 4
    hall.game.attachments.folder.mkdir()
    for path, data in files.items():
        path.write_bytes(data[: len(data) // 2])
    hall.refuses("share picture", "damaged")
    hall.refuses("share map keep", "damaged")
    for path, data in files.items():
        path.write_bytes(data)
        path.with_stem(f"{path.stem} (conflicted copy)").write_bytes(data)
    assert gaps(hall.game) == []
    assert hall("share map keep")["players"]["card"] == "map"
    assert len(hall.game.attachments.names()) == 4


def test_a_scene_that_is_refused_leaves_no_files(hall, tmp_path):
    path = tmp_path / "hall.json"
    exchange.export_scene(hall.campaign, hall.campaign.live, path, hall.game.attachments)
    edited = json.loads(path.read_bytes())
    edited["maps"][0]["pins"][0]["x"] = 5_000
    path.write_text(json.dumps(edited))
    with closing(Store.create(tmp_path / "other", hall.campaign)) as store:
        with pytest.raises(Refusal, match="off the edge"):
            exchange.read_scene(store.campaign, path, store.attachments)
        assert kept(store) == {}


def test_a_backup_and_a_conflicted_copy_find_their_pictures(hall):
    store = hall.game.store
    store.back_up()
    earlier = store.saved
    hall("picture remove 1", "portrait witch none")
    hall.game.restore(backups.listed(store.folder)[0])
    assert [each["gap"] for each in hall("pictures")["pictures"]] == [None, None]
    hall("undo")
    store.close()
    (store.folder / "campaign (1).json").write_bytes(earlier)
    conflicts.choose(conflicts.versions(store.folder)[1])
    hall.restart()
    assert [each["gap"] for each in hall("pictures")["pictures"]] == [None, None]


def test_what_is_added_in_a_rehearsal_is_kept(hall, tmp_path):
    hall.game.rehearse()
    hall(f"picture add {picture_file(tmp_path, 'white')}", "portrait witch picture 2", "picture caption 1 Rug")
    hall.game.end_rehearsal()
    hall.restart()
    assert [(each["caption"], each["gap"]) for each in hall("pictures")["pictures"]] == [("Rug", None), ("white", None)]


def test_a_missing_or_damaged_file_is_a_named_gap_until_it_is_added_again(hall, tmp_path):
    attachments = hall.game.attachments
    attachments.path(hall.campaign.scene.pictures[0].file).unlink()
    attachments.path(hall.who("Witch").portrait.file).write_bytes(b"Spoiled")
    hall.restart()
    assert [each["gap"] for each in hall("pictures")["pictures"]] == ["missing", "damaged"]
    hall.refuses("share picture", "“red” is missing")
    hall.refuses("share portrait witch", "“Portrait of Witch · blue” is damaged")
    exchange.export_scene(hall.campaign, hall.campaign.live, tmp_path / "hall.json", attachments)
    pack(hall.game.store, tmp_path / "all.gmscreen")
    for copy in (archive.unpack(tmp_path / "all.gmscreen", tmp_path), hall.game.store.copy_to(tmp_path / "copy")):
        with closing(copy):
            assert gaps(Game(copy)) == ["the portrait of Witch", "picture 1 of Hall"]
    for text in (f"picture add {tmp_path / 'red.png'}", f"portrait witch {tmp_path / 'blue.png'}"):
        assert hall(text)["text"] == "The picture is back."
    assert gaps(hall.game) == []


def test_an_export_with_a_spoiled_or_stray_member_still_opens(hall, tmp_path):
    path = tmp_path / "all.gmscreen"
    pack(hall.game.store, path)
    path.write_bytes(path.read_bytes().replace(BOOK, BOOK.upper()))
    with ZipFile(path, "a") as packed:
        packed.writestr("attachments/../stray.png", b"Stray")
    with closing(archive.unpack(path, tmp_path / "home")) as copy:
        assert gaps(Game(copy)) == ["the PDF of Hall"]
    assert not list(tmp_path.rglob("stray.png"))


def test_files_are_kept_all_or_none(hall, tmp_path):
    before = kept(hall.game.store)
    first, data = read_picture(picture_bytes("white"))
    second, _ = read_picture(picture_bytes("black"))
    for source in (tmp_path / "red.png", tmp_path / "gone.png"):
        with pytest.raises(NotSaved, match="changed or gone"):
            hall.game.attachments.keep({first.file: data, second.file: source})
        assert kept(hall.game.store) == before


def test_a_move_or_an_export_that_fills_the_disk_leaves_nothing(hall, tmp_path, monkeypatch):
    def disk_fills(descriptor):
        raise OSError(28, "No space left on device")

    before = set(tmp_path.rglob("*"))
    monkeypatch.setattr(atomic, "_flush_to_disk", disk_fills)
    with pytest.raises(Unopenable, match="No space"):
        hall.game.move_to(tmp_path / "moved")
    with pytest.raises(Refusal, match="No space"):
        pack(hall.game.store, tmp_path / "all.gmscreen")
    assert set(tmp_path.rglob("*")) == before
