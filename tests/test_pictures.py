"""Reading pictures, giving them to rooms and characters, and showing them."""

import hashlib
import io
import struct
import zlib

import pytest
from PIL import Image

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.features.maps.editing import AddMap
from gmscreen.importers.pictures import read_picture
from gmscreen.players import cards
from tests.made_pictures import noise_bytes, picture_bytes, picture_file


@pytest.mark.parametrize(
    ("kind", "suffix"), [("PNG", "png"), ("JPEG", "jpg"), ("WEBP", "webp"), ("GIF", "png"), ("BMP", "png")]
)
def test_each_format_is_named_by_its_hash_and_refused_when_cut_short(kind, suffix):
    data = noise_bytes(48, kind)
    picture, kept = read_picture(data, " Well ")
    assert picture.file == f"{hashlib.sha256(kept).hexdigest()}.{suffix}"
    assert (picture.width, picture.height, picture.caption) == (48, 48, "Well")
    assert (kept == data) == (kind not in ("GIF", "BMP"))
    for length in (0, 12, 30, len(data) // 2):
        with pytest.raises(Refusal, match="damaged"):
            read_picture(data[:length])


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photograph_taken_on_its_side_is_turned_upright(kind):
    image = Image.new("RGB", (64, 32), "blue")
    image.paste("red", (0, 0, 32, 32))
    exif = Image.Exif()
    exif[0x0112] = 6  # The left side is the top.
    image.save(encoded := io.BytesIO(), kind, exif=exif)
    picture, kept = read_picture(encoded.getvalue())
    upright = Image.open(io.BytesIO(kept))
    assert (picture.width, picture.height) == upright.size == (32, 64)
    assert upright.getpixel((16, 8))[0] > 200 > 50 > upright.getpixel((16, 56))[0]
    assert 0x0112 not in upright.getexif()


@pytest.mark.parametrize("side", [8_001, 12_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header(side):
    data = picture_bytes()
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    with pytest.raises(Refusal, match="limit of 64 million pixels"):
        read_picture(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_a_bad_file_is_named_and_leaves_nothing(graded, tmp_path, monkeypatch):
    (tmp_path / "notes.png").write_text("Not a picture")
    graded.refuses(f"picture add {tmp_path / 'notes.png'}", "notes.png: That is not a PNG")
    graded.refuses(f"picture add {tmp_path / 'lost.png'}", "lost.png: There is no such file")
    monkeypatch.setattr(limits, "PICTURE_MEGABYTES", 0)
    graded.refuses(f"picture add {picture_file(tmp_path)}", "red.png: The picture is over the limit")
    assert not graded.game.attachments.folder.exists()


@pytest.fixture
def hall(graded, tmp_path):
    red = picture_file(tmp_path)
    graded(
        "scene Vault",
        "scene Hall",
        "npc Witch",
        f"picture add {red}",
        f'picture add "{picture_file(tmp_path, "blue")}"',
    )
    return graded


def test_pictures_are_captioned_moved_and_removed(hall, tmp_path):
    hall.refuses(f"picture add {tmp_path / 'red.png'}", "has that picture already")
    hall.refuses("picture remove 3", "Hall has no picture 3")
    hall.refuses("picture move 1 hall", "there already")
    hall.refuses("portrait witch none", "Witch has no portrait")
    answer = hall("picture caption 2 The true face", "portrait witch picture 2", "pictures")
    assert answer["text"] == "1. red: 40 × 30\nPortrait of Witch · The true face: 40 × 30"
    assert [(each["number"], each["who"], each["gap"]) for each in answer["pictures"]] == [
        (1, None, None),
        (None, "Witch", None),
    ]
    hall("picture move 1 vault", "portrait witch none")
    assert hall("pictures")["pictures"] == []
    assert hall("scene Vault", "pictures")["text"] == "1. red: 40 × 30"
    assert hall("picture remove 1", "pictures")["text"] == "Vault has no pictures."


def test_the_card_tells_no_caption_and_goes_with_its_scene_or_its_picture(hall):
    file = hall.campaign.scene.pictures[1].file
    assert hall.game.card == cards.BlankCard()
    assert hall("share picture 2")["players"] == {"card": "picture", "file": file, "width": 40, "height": 30}
    assert hall("picture caption 2 Secret", "portrait witch picture 2", "players")["players"]["file"] == file
    assert hall("portrait witch none", "players")["players"] == {"card": "blank"}
    assert hall("share picture", "scene Vault", "players")["players"] == {"card": "blank"}


def test_an_unseen_creature_s_portrait_shows_only_when_the_gm_shows_it(hall):
    hall("pc Ash", "npc Lurker unseen", "portrait lurker picture 1", "fight")
    assert not isinstance(hall.game.card, cards.PictureCard)
    assert hall("share portrait lurker")["players"]["card"] == "picture"


def test_a_picture_that_is_a_map_never_shows_without_its_fog(hall):
    hall("share picture 1")
    hall.game.apply(AddMap(hall.campaign.scene.pictures[0], "Keep"))
    assert hall.game.card == cards.BlankCard()
    assert hall("share picture 1")["players"]["card"] == "map"
    assert hall("blank", "portrait witch picture 1", "share portrait witch")["players"]["card"] == "map"
