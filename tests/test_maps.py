"""Maps, their fog, and what the players get of them."""

import io
import json
from contextlib import closing
from math import dist
from random import Random

import msgspec
import pytest
from PIL import Image

from gmscreen import samples
from gmscreen.commands.line import run
from gmscreen.errors import Refusal
from gmscreen.features.maps.editing import AddMap, PlacePin, RemoveMap, SetGrid, SetRoomArea, map_id
from gmscreen.features.maps.uncovering import BrushFog, RectangleFog, RoomFog, is_uncovered
from gmscreen.features.scenes.editing import AddScene, RemoveScene, StartScene
from gmscreen.game import Game
from gmscreen.importers.pictures import read_picture
from gmscreen.model import fog
from gmscreen.model.campaign import new_campaign
from gmscreen.model.maps import Rectangle
from gmscreen.players import cards
from gmscreen.reports.evenings import last_evening, worth_telling
from gmscreen.storage.store import Store
from gmscreen.table.table import Table

RULES = ("classic", "graded", "fifth")


def noise(size, seed):
    return Image.frombytes("RGB", size, Random(seed).randbytes(size[0] * size[1] * 3))


def add_map(game, image, name="Cellars"):
    encoded = io.BytesIO()
    image.save(encoded, "PNG", compress_level=0)
    picture, data = read_picture(encoded.getvalue())
    game.attachments.keep({picture.file: data})
    game.apply(AddMap(picture, name))
    return map_id(picture)


def seen(game, key):
    """The uncovered cells, which on a map of at most 512 pixels are its pixels."""
    rows = fog.uncovered_rows(game.campaign.maps[key])
    return {(x, y) for y, row in enumerate(rows) for x in range(row.bit_length()) if row >> x & 1}


def block(x, y, width, height):
    return {(across, down) for across in range(x, x + width) for down in range(y, y + height)}


def on_the_tv(card, size):
    image = Image.new("RGB", size)
    for tile in card.tiles:
        image.paste(Image.frombytes("RGB", (tile.side, tile.side), tile.pixels, "raw", "RGBX"), (tile.x, tile.y))
    return image


@pytest.fixture
def new_game(tmp_path):
    stores = []

    def make(rules="fifth"):
        stores.append(Store.create(tmp_path / str(len(stores)), new_campaign("Test", rules)))
        return Game(stores[-1], Random(0))

    yield make
    for store in stores:
        store.close()


@pytest.fixture
def game(new_game):
    return new_game()


@pytest.fixture
def key(game):
    return add_map(game, Image.new("RGB", (200, 100), "white"))


def test_a_map_starts_under_fog_and_each_step_is_undone_alone(game, key):
    assert seen(game, key) == set()
    game.apply(RectangleFog(key, Rectangle(10, 20, 30, 40)))
    game.apply(RectangleFog(key, Rectangle(0, 0, 20, 100), covers=True))
    assert seen(game, key) == block(20, 20, 20, 40)
    game.apply(RectangleFog(key, None))
    assert seen(game, key) == block(0, 0, 200, 100)
    game.undo()
    game.undo()
    assert seen(game, key) == block(10, 20, 30, 40)


def test_a_stroke_uncovers_what_is_within_its_radius(game, key):
    game.apply(BrushFog(key, ((0, 50), (100, 50), (100, 90)), 12))
    path = [(x, 50) for x in range(101)] + [(100, y) for y in range(50, 91)]
    uncovered = seen(game, key)
    for place in Random(0).sample(sorted(block(0, 0, 200, 100)), 1500):
        distance = min(dist(place, each) for each in path)
        assert place in uncovered or distance > 11
        assert place not in uncovered or distance < 12.5


@pytest.mark.parametrize("rules", RULES)
def test_maps_that_differ_only_under_the_fog_give_equal_cards(new_game, rules):
    size = (1030, 310)  # Its cells are 3 pixels wide, and the last of each row and column is cut short.
    first = new_game(rules)
    image = noise(size, 1)
    one = add_map(first, image)
    steps = (
        lambda key: BrushFog(key, ((40, 40), (700, 200), (1030, 310)), 35),
        lambda key: RectangleFog(key, Rectangle(93, 96, 300, 150)),
        lambda key: BrushFog(key, ((200, 0), (210, 300)), 4, covers=True),
    )
    for step in steps:
        first.apply(step(one))
    other = noise(size, 2)
    for x, y in seen(first, one):
        cell = (3 * x, 3 * y, 3 * x + 3, 3 * y + 3)
        other.paste(image.crop(cell), cell)
    second = new_game(rules)
    run(Table(second), "npc Lurker unseen")
    two = add_map(second, other, "The traitor’s way")
    second.apply(SetRoomArea(two, 1, (Rectangle(100, 100, 50, 50),)))
    second.apply(RectangleFog(two, None))
    second.show_map(two)
    second.undo()
    for step in steps:
        second.apply(step(two))
    first.show_map(one)
    assert first.card == second.card
    assert first.card.tiles
    assert run(Table(first), "players") == run(Table(second), "players")
    assert first.campaign.maps[one].picture.file[:7] not in json.dumps(run(Table(first), "players"))
    first.apply(RectangleFog(one, Rectangle(900, 0, 30, 30)))
    second.apply(RectangleFog(two, Rectangle(900, 0, 30, 30)))
    assert first.card != second.card


def test_the_card_has_the_uncovered_pixels_and_is_framed_on_them(game):
    image = noise((400, 300), 3)
    key = add_map(game, image)
    game.show_map(key)
    assert game.card.tiles == ()
    game.apply(RectangleFog(key, Rectangle(100, 50, 200, 100)))
    shown = on_the_tv(game.card, image.size)
    assert shown.getbbox() == (100, 50, 300, 150)
    assert shown.crop((103, 53, 297, 147)).tobytes() == image.crop((103, 53, 297, 147)).tobytes()
    assert game.card.frame == cards.Frame(92, 42, 216, 116)
    game.undo()
    assert game.card.tiles == ()
    game.show(cards.BlankCard())
    game.redo()
    assert game.card == cards.BlankCard()


def test_one_inch_squares_hold_still_as_more_is_uncovered(game, key):
    game.projection.screen_inches = (32, 18)
    game.apply(SetGrid(key, 5))
    game.apply(RectangleFog(key, Rectangle(80, 40, 40, 20)))
    game.show_map(key)
    game.apply(RectangleFog(key, Rectangle(0, 0, 10, 10)))
    assert game.card.frame == cards.Frame(20, 5, 160, 90)


def test_the_players_map_follows_the_party_and_goes_with_its_removal(game, key):
    upstairs = add_map(game, Image.new("RGB", (50, 50), "red"), "Upstairs")
    for name in ("Yard", "Attic"):
        game.apply(AddScene(name))
    _, yard, attic = game.campaign.scenes
    game.apply(PlacePin(upstairs, attic, 5, 5))
    game.show_map(key)
    game.apply(StartScene(yard))
    assert game.map_on_show == key
    game.apply(StartScene(attic))
    assert game.map_on_show == upstairs
    run(Table(game), "share map cellars")
    assert game.map_on_show == key
    run(Table(game), "share map")
    game.apply(RemoveMap(upstairs))
    assert game.card == cards.BlankCard()


def test_removing_a_scene_removes_its_pins(game, key):
    game.apply(AddScene("Yard"))
    yard = max(game.campaign.scenes)
    game.apply(PlacePin(key, yard, 5, 5))
    game.apply(RemoveScene(yard))
    assert game.campaign.maps[key].pins == ()
    game.undo()
    assert game.campaign.map_of(yard).id == key


def test_a_rehearsal_keeps_pins_and_no_fog(game, key):
    game.rehearse()
    game.apply(SetRoomArea(key, 1, (Rectangle(0, 0, 20, 20),)))
    game.apply(RoomFog(key, 1))
    game.show_map(key)
    game.end_rehearsal()
    assert game.campaign.maps[key].pin_of(1).area
    assert seen(game, key) == set()
    assert game.card.tiles == ()


def test_fog_is_in_no_recap(game, key):
    game.apply(RectangleFog(key, None))
    assert worth_telling(last_evening(game.log())) == []


def test_fog_is_bounded_whatever_is_drawn():
    rows = [Random(row).getrandbits(fog.CELLS) for row in range(fog.CELLS)]
    assert len(msgspec.json.encode(fog.packed(rows))) < 45_000


@pytest.mark.parametrize(
    "bad",
    [
        lambda key: BrushFog(key, (), 5),
        lambda key: BrushFog(key, ((5, 101),), 5),
        lambda key: BrushFog(key, ((5, 5),), 0),
        lambda key: RectangleFog(key, Rectangle(190, 0, 20, 20)),
        lambda key: RectangleFog(key + 1, None),
        lambda key: RoomFog(key, 1),
        lambda key: PlacePin(key, 1, -1, 0),
        lambda key: PlacePin(key, 99, 1, 1),
        lambda key: SetGrid(key, float("nan")),
    ],
)
def test_bad_requests_change_nothing(game, key, bad):
    before = game.campaign
    with pytest.raises(Refusal):
        game.apply(bad(key))
    assert game.campaign is before


def test_a_missing_picture_is_named(game, key):
    game.attachments.path(game.campaign.maps[key].picture.file).unlink()
    with pytest.raises(Refusal, match="Cellars is missing"):
        game.show_map(key)


@pytest.mark.parametrize("rules", RULES)
def test_each_sample_has_a_map_with_an_area_for_every_scene(tmp_path, rules):
    with closing(samples.create_sample(tmp_path / "sample", rules)) as store:
        game = Game(store)
        (game_map,) = game.campaign.maps.values()
        for scene in game.campaign.scenes:
            assert not is_uncovered(game.campaign.maps[game_map.id], scene)
            game.apply(RoomFog(game_map.id, scene))
            assert is_uncovered(game.campaign.maps[game_map.id], scene)
        assert run(Table(game), "share map")["players"]["card"] == "map"
        assert game.card.tiles
