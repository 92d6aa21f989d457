"""An import brings chapters, notes, pages, pictures and maps, and a second one keeps what the GM did to them."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from gmscreen.commands import line
from gmscreen.engine.request import planning
from gmscreen.errors import Refusal
from gmscreen.features.scenes.adventure import ImportAdventure
from gmscreen.features.scenes.contents import chapters_of, neighbour, notes_of
from gmscreen.features.scenes.editing import EditScene, StartScene
from gmscreen.features.scenes.pictures import AddPictures, CaptionPicture, RemovePicture
from gmscreen.game import Game
from gmscreen.model.adventure import Adventure, Room
from gmscreen.model.campaign import new_campaign
from gmscreen.model.pictures import Picture, PrintedPage
from gmscreen.storage.store import Store
from gmscreen.table.table import Table

A, B, C, D, E = (Picture(f"{letter * 64}.png", 300, 200) for letter in "abcde")
PAGE = PrintedPage(f"{'f' * 64}.pdf", 4)
ROOMS = (
    Room("1. Background", notes="Long ago the river rose.", is_note=True),
    Room("Area 1", notes="Owls roost under slates.", chapter="Tower", page=PAGE, pictures=(A, B, C)),
    Room("Rumours", notes="The miller lies often.", chapter="Tower", is_note=True),
    Room("Area 1", notes="Brine drips from above.", chapter="Mine"),
)


def played(*requests, campaign=None):
    campaign = campaign or new_campaign("Test", "classic")
    for request in requests:
        campaign = request.play(campaign, planning()).campaign
    return campaign


def importing(rooms=ROOMS, **options):
    return ImportAdventure(Adventure(rooms, title="Mill"), **options)


def contents(campaign):
    return [(chapter, [room.name for room in rooms]) for chapter, rooms in chapters_of(campaign)]


@pytest.mark.parametrize("start", [True, False])
def test_an_import_opens_on_its_first_room_and_keeps_the_order(start):
    campaign = played(importing(start=start))
    assert [each.name for each in campaign.scenes.values()] == ["1. Background", "Area 1", "Rumours", "Area 1 (Mine)"]
    assert (campaign.scene.chapter, campaign.scene.page, campaign.scene.pictures) == ("Tower", PAGE, (A, B, C))
    assert [note.name for note in notes_of(campaign)] == ["1. Background", "Rumours"]
    assert (neighbour(campaign, -1), neighbour(campaign, 1).name) == (None, "Area 1 (Mine)")


def test_an_unnumbered_room_after_the_notes_comes_before_the_numbered_ones():
    assert played(importing((ROOMS[0], Room("Forest path"), ROOMS[1]), start=True)).scene.name == "Forest path"


def test_the_typed_lines_file_a_scene_and_next_skips_the_notes(tmp_path):
    with closing(Store.create(tmp_path / "campaign", played(importing()))) as store:
        table = Table(Game(store))
        for text in ("next", 'chapter "Salt works"', "make-room rumours", "chapter none Rumours", "make-note Area 1"):
            line.run(table, text)
        assert contents(table.campaign) == [("", ["Rumours"]), ("Salt works", ["Area 1 (Mine)"])]
        with pytest.raises(Refusal, match="no scene called Attic"):
            line.run(table, "make-note Attic")


def test_an_import_of_notes_alone_moves_nobody():
    assert played(importing(ROOMS[:1], start=True)).scene == played().scene


def test_a_second_import_keeps_the_gms_pictures_captions_and_removals():
    edits = (RemovePicture(A.file), CaptionPicture(B.file, "Mine"), AddPictures((D,)))
    revised = (ROOMS[0], replace(ROOMS[1], pictures=(A, B, E)), *ROOMS[2:])
    campaign = played(importing(), *edits, importing(revised), importing(revised))
    assert campaign.scene.pictures == (replace(B, caption="Mine"), E, D)


def test_a_second_import_takes_the_files_chapters_but_not_over_the_gms():
    revised = tuple(replace(room, chapter="Keep") for room in ROOMS)
    campaign = played(importing(), EditScene(chapter="Roof", is_note=True), importing(revised))
    assert [(each.chapter, each.is_note) for each in campaign.scenes.values()] == [
        ("Keep", True),
        ("Roof", True),
        ("Keep", True),
        ("Keep", False),
    ]


def test_a_room_joins_its_chapter_however_that_is_spelt():
    campaign = played(importing())
    last = list(campaign.scenes)[-1]
    campaign = played(StartScene(last), EditScene(chapter="tower"), campaign=campaign)
    assert contents(campaign) == [("Tower", ["Area 1", "Area 1 (Mine)"])]


def test_a_chosen_picture_becomes_one_covered_map():
    request = importing(maps=(B,))
    (game_map,) = played(request, request).maps.values()
    assert (game_map.name, game_map.picture, game_map.uncovered) == ("Mill", B, {})
    assert request.files() == {A.file, B.file, C.file, PAGE.file}
