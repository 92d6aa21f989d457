"""Opening a PDF, finding its pictures, and cutting out a part of a page."""

import hashlib
import io
from random import Random

import pypdfium2
import pytest
from PIL import Image, ImageDraw

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.importers.document import held_files
from gmscreen.importers.document.pdf.figures import find_figures
from gmscreen.importers.document.pdf.opening import opened, page_count
from gmscreen.importers.document.pdf.rendering import PagePart, cut_out, draw_page
from tests.importers.made_pdfs import Page, write_pdf

PROSE = "The stair winds down past the old well, and the air grows colder with each turn of it. " * 8
RED = (200, 0, 0)
WHITE = (255, 255, 255)
# The padding of a password in the PDF standard's RC4 encryption.
PADDING = bytes.fromhex("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a")


def prose_page(entries=""):
    page = Page(entries=entries)
    page.paragraph(50, 60, PROSE)
    return page


def refusal(path):
    with pytest.raises(Refusal) as caught, opened(path):
        pass
    return str(caught.value)


def figures_of(path):
    with opened(path) as pdf:
        return find_figures(pdf, range(1, len(pdf) + 1))


def sizes(figures):
    return {
        number: [(each.picture.width, each.picture.height) for each in placed]
        for number, placed in figures.on_page.items()
    }


def only_file(figures):
    (data,) = figures.files.values()
    return data


def with_images(path, *images):
    """A page of prose, and behind it images, each with the left, bottom, width and height of its place."""
    pdf = pypdfium2.PdfDocument(write_pdf(path.with_name("prose.pdf"), [prose_page()]))
    page = pdf[0]
    for source, left, bottom, width, height in images:
        image = pypdfium2.PdfImage.new(pdf)
        if isinstance(source, bytes):
            image.load_jpeg(io.BytesIO(source), inline=True)
        else:
            image.set_bitmap(pypdfium2.PdfBitmap.from_pil(source))
        image.set_matrix(pypdfium2.PdfMatrix(width, 0, 0, height, left, bottom))
        page.insert_obj(image)
    page.gen_content()
    pdf.save(path)
    pdf.close()
    return path


def disc(mode="RGB", ground=WHITE):
    image = Image.new(mode, (200, 200), ground)
    ImageDraw.Draw(image).ellipse((50, 50, 150, 150), RED)
    return image


def rc4(key, data):
    state = list(range(256))
    j = 0
    for i in range(256):
        j = (j + state[i] + key[i % len(key)]) % 256
        state[i], state[j] = state[j], state[i]
    j = 0
    result = bytearray()
    for i, byte in enumerate(data, 1):
        j = (j + state[i]) % 256
        state[i], state[j] = state[j], state[i]
        result.append(byte ^ state[(state[i] + state[j]) % 256])
    return bytes(result)


def locked(path, user_password):
    """A blank page with an owner's password that forbids copying, and perhaps a password to open it."""
    user = (user_password + PADDING)[:32]
    owner = rc4(hashlib.md5((b"owner" + PADDING)[:32]).digest()[:5], user)
    key = hashlib.md5(user + owner + (-64).to_bytes(4, "little", signed=True) + b"id").digest()[:5]
    lock = f"/Filter /Standard /V 1 /R 2 /P -64 /O <{owner.hex()}> /U <{rc4(key, PADDING).hex()}>"
    data = write_pdf(path, [Page()]).read_bytes()
    path.write_bytes(data.replace(b"/Root 1 0 R", f"/Root 1 0 R /ID [(id) (id)] /Encrypt << {lock} >>".encode()))
    return path


def test_only_a_password_to_open_is_refused(tmp_path):
    assert "book.pdf needs a password" in refusal(locked(tmp_path / "book.pdf", b"swordfish"))
    assert page_count(locked(tmp_path / "owned.pdf", b"")) == 1


@pytest.mark.parametrize("stamp", ["", "Sold to A. Reader, order 1234"])
def test_a_scan_is_refused_with_or_without_a_watermark(tmp_path, stamp):
    pages = [Page(200, 260) for _ in range(3)]
    for seed, page in enumerate(pages):
        page.picture(0, 0, 200, 260, seed)
        page.text(10, 250, stamp)
    assert "it is a scan" in refusal(write_pdf(tmp_path / "scan.pdf", pages))
    assert figures_of(write_pdf(tmp_path / "covers.pdf", [*pages, prose_page()])).on_page.keys() == {1, 2, 3}


def test_damaged_missing_and_oversize_files_get_their_reasons(tmp_path, monkeypatch):
    path = write_pdf(tmp_path / "book.pdf", [prose_page()] * 3)
    monkeypatch.setattr(limits, "BOOK_PAGES", 2)
    assert "has 3 pages, and the limit is 2" in refusal(path)
    for data, reason in ((path.read_bytes()[:300], "is damaged"), (b"<html>", "is not a PDF"), (b"", "is empty")):
        path.write_bytes(data)
        assert reason in refusal(path)
    assert "could not be read" in refusal(tmp_path / "gone.pdf")
    path.write_bytes(b"%PDF")
    monkeypatch.setattr(limits, "BOOK_MEGABYTES", 0)
    assert "is too large" in refusal(path)


@pytest.mark.parametrize("in_forms", [False, True])
def test_pictures_are_found_without_the_ornaments(tmp_path, in_forms):
    pages = [prose_page() for _ in range(4)]
    for page in pages:
        page.picture(500, 700, 60, 60, seed=1)  # on every page
    pages[0].picture(100, 690, 80, 60, seed=2)  # a logo
    pages[1].picture(50, 300, 400, 20, seed=3)  # a rule
    pages[1].picture(50, 400, 200, 150, seed=4)
    figures = figures_of(write_pdf(tmp_path / "book.pdf", pages, in_forms=in_forms))
    assert sizes(figures) == {2: [(200, 150)]}
    assert figures.on_page[2][0].area == pytest.approx((50, 242, 250, 392))


def test_tiles_are_joined_and_a_crop_is_kept(tmp_path):
    tiled = prose_page()
    for seed, (x, y) in enumerate([(50, 300), (150, 300), (50, 380), (150, 380)]):
        tiled.picture(x, y, 100, 80, seed)
    cropped = prose_page()
    cropped.commands.append("q 50 342 120 100 re W n")
    cropped.picture(50, 300, 200, 150)
    cropped.commands.append("Q")
    assert sizes(figures_of(write_pdf(tmp_path / "book.pdf", [tiled, cropped]))) == {1: [(200, 160)], 2: [(120, 100)]}


def test_a_jpeg_is_kept_as_it_is_and_the_parchment_is_left_out(tmp_path):
    file = io.BytesIO()
    disc().save(file, "JPEG")
    grain = Random(0)
    parchment = Image.frombytes("L", (100, 130), bytes(grain.randrange(200, 230) for _ in range(13_000)))
    images = [(parchment, 0, 0, 612, 792), (file.getvalue(), 50, 300, 100, 100)]
    assert only_file(figures_of(with_images(tmp_path / "book.pdf", *images))) == file.getvalue()


def test_what_a_mask_hides_is_white(tmp_path):
    path = with_images(tmp_path / "book.pdf", (disc("RGBA", (0, 0, 0, 0)), 50, 300, 100, 100))
    picture = Image.open(io.BytesIO(only_file(figures_of(path))))
    assert (picture.size, picture.getpixel((5, 5)), picture.getpixel((100, 100))) == ((200, 200), WHITE, RED)


def test_many_pictures_wait_on_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(held_files, "_MOST_IN_MEMORY", 0)
    ((name, path),) = figures_of(with_images(tmp_path / "book.pdf", (disc(), 50, 300, 100, 100))).files.items()
    assert name == f"{hashlib.sha256(path.read_bytes()).hexdigest()}.png"


@pytest.mark.parametrize(
    ("entries", "part"), [("", PagePart(0.01, 0.51, 0.49, 0.56)), ("/Rotate 90", PagePart(0.44, 0.01, 0.49, 0.49))]
)
def test_a_part_is_cut_from_the_page_as_it_is_shown(tmp_path, entries, part):
    page = prose_page(entries)
    page.shade(0, 396, 306, 80, (1, 0, 0))
    path = write_pdf(tmp_path / "book.pdf", [page])
    picture, data = cut_out(path, 1, part)
    assert max(picture.width, picture.height) == pytest.approx(3840, abs=3)
    assert [colour for _, colour in Image.open(io.BytesIO(data)).getcolors()] == [(255, 0, 0)]
    with pytest.raises(Refusal, match="There is no page 2"):
        draw_page(path, 2, 100)


def test_a_heading_is_told_from_a_mention_of_it(tmp_path):
    page = Page(600, 800)
    page.text(50, 100, "The stair leads to 2. Old Well.")
    page.text(50, 600, "2 - OLD WELL", 16)
    path = write_pdf(tmp_path / "book.pdf", [page])
    assert draw_page(path, 1, 60, "2. Old Well").heading_top == pytest.approx(589 / 800, abs=0.01)
    assert draw_page(path, 1, 60, "Renamed").heading_top == 0
