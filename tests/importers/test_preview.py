"""What the preview works out: the pages, the likely maps, and the corrections that outlast another reading."""

import io
import json
from random import Random

import pytest
from PIL import Image, ImageChops

from gmscreen.cli import main
from gmscreen.errors import Refusal
from gmscreen.game import Game
from gmscreen.importers.adventure.draft import AdventureDraft
from gmscreen.importers.adventure.likely_maps import likely_maps
from gmscreen.importers.page_ranges import read_pages, written_pages
from gmscreen.importers.pictures import read_picture
from gmscreen.importers.reading import ignore_progress
from gmscreen.model.adventure import Adventure, Room
from gmscreen.model.campaign import new_campaign
from gmscreen.rules.sets import rule_set
from gmscreen.storage.store import Store
from tests.importers.made_modules import grid_pixels, write_module

RULES = rule_set("classic")


def test_pages_are_written_as_in_a_print_dialog():
    assert read_pages("14, 3 - 5,4") == [3, 4, 5, 14]
    assert written_pages([3, 4, 5, 14]) == "3-5,14"


@pytest.mark.parametrize("text", ["", "0", "5-3", "two", "1-", "1-999999", "-2"])
def test_bad_pages_are_refused(text):
    with pytest.raises(Refusal):
        read_pages(text)


def test_a_grid_is_a_map_and_a_painting_is_not():
    def picture(image):
        data = io.BytesIO()
        image.save(data, "PNG")
        return read_picture(data.getvalue())

    grid = picture(Image.frombytes("RGB", (240, 240), grid_pixels(240)))
    blots = picture(Image.frombytes("RGB", (80, 80), Random(1).randbytes(80 * 80 * 3)).resize((240, 240)))
    ground = Image.frombytes("L", (120, 120), Random(2).randbytes(120 * 120)).resize((600, 600))
    faint_lines = bytes(12 * (x % 40 == 0 or y % 40 == 0) for y in range(600) for x in range(600))
    painted = picture(ImageChops.subtract(ground, Image.frombytes("L", ground.size, faint_lines)))
    adventure = Adventure((Room("Hall", pictures=(blots[0], grid[0], painted[0])),))
    files = {each.file: data for each, data in (grid, blots, painted)}
    assert likely_maps(adventure, files, ignore_progress) == {grid[0].file, painted[0].file}


def draft_of(*rooms):
    return AdventureDraft(Adventure(rooms), RULES)


def texts(draft):
    return [(each.name, each.room.read_aloud, each.room.notes) for each in draft.rooms]


def test_a_split_and_a_join_are_made_again_when_a_box_becomes_a_passage_and_back():
    plain = Room("Loft", notes="Sacks hang.\n\nCellar\n\n> Water stands knee deep.\n\nA rat swims.")
    aloud = Room("Loft", "Water stands knee deep.", "Sacks hang.\n\nCellar\n\nA rat swims.")
    others = (Room("Gate", notes="Rust."), Room("Bar", notes="Oak."))
    first = draft_of(plain, *others)
    first.split(0, "Sacks hang.\n\n", plain.notes.removeprefix("Sacks hang.\n\n"))
    first.rooms[1].own_name = "Pit"
    first.join(3)
    second = draft_of(aloud, *others)
    second.take_changes(first)
    assert texts(second) == [
        ("Loft", "", "Sacks hang."),
        ("Pit", "Water stands knee deep.", "A rat swims."),
        ("Gate", "", "Rust.\n\n### Bar\n\nOak."),
    ]
    fewer_pages = draft_of(*others)
    fewer_pages.take_changes(second)
    third = draft_of(plain, *others)
    third.take_changes(fewer_pages)
    assert texts(third) == texts(first)


def test_the_terminal_imports_chosen_pages_and_keeps_their_files(tmp_path, capsys):
    def run(*more):
        status = main(["import", str(module), "--adventure", "--json", "--into", str(folder), *more], tmp_path)
        return status, json.loads(capsys.readouterr().out)

    module = write_module(tmp_path / "mill.pdf")
    folder = tmp_path / "campaign"
    Store.create(folder, new_campaign("Test", "classic")).close()
    assert run("--pages", "7")[0] == 1
    assert not (folder / "attachments").exists()
    status, answer = run("--pages", "2-3")
    found = [(each["name"], each["page"], each["pictures"], each["note"]) for each in answer["scenes"]]
    assert found == [("1. Yard", 2, 0, False), ("2. Loft", 2, 0, False), ("3. Sluice", 3, 1, False)]
    assert (status, answer["pictures"]) == (0, 1)
    store = Store.open(folder)
    assert Game(store).attachments.path(store.campaign.scene.page.file).read_bytes() == module.read_bytes()
    store.close()
