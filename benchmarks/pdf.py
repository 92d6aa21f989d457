"""How long a PDF's whole import takes beside pypdfium2's plain text extraction, and how much memory.

Run `python -m benchmarks.pdf`, which makes its own books, or name some PDFs to measure those. It needs Linux.
"""

import io
import platform
import subprocess
import sys
import textwrap
import time
from collections.abc import Callable, Iterator
from itertools import count
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pypdfium2
from PIL import Image, ImageDraw

from gmscreen.importers.adventure.reading import read_adventure_path
from gmscreen.rules.sets import rule_set
from tests.importers.made_pdfs import Page, write_pdf

PAGES = (30, 100, 300)
TRIES = 3
COLUMNS = (54, 318)
TOP = 70
BOTTOM = 730
LETTERS = 52  # in a line
PICTURE_EVERY = 3  # pages
PLACES = ("Cellar", "Gallery", "Shrine", "Guard Room", "Cistern", "Library", "Crypt", "Kitchen", "Stair", "Vault")
THINGS = ("chest", "altar", "statue", "tapestry", "barrel", "mirror", "brazier", "bookcase", "well", "throne")
SKILLS = ("Wisdom (Perception)", "Intelligence (Investigation)", "Strength (Athletics)", "Intelligence (Arcana)")
PASSAGE = "You see a {thing} against the far wall. Water drips from the roof, and the air smells of old smoke."
NOTES = (
    "A character who succeeds on a DC {dc} {skill} check learns that the {thing} was moved not long ago.",
    "The {thing} belonged to the last warden, who hid {dc} silver coins in it before the siege began.",
    "If the party makes a noise here, two goblins come from the next room and hide behind the {thing}.",
    "Nobody has dusted the {thing} for {dc} years, and those who built this place are long forgotten.",
    "The cultists avoid the {thing}, because they believe that it listens to all that they say.",
)
STAT_BLOCK = (
    "Medium undead, neutral evil",
    "Armor Class 13 (natural armor)",
    "Hit Points 22 (4d8 + 4)",
    "Speed 30 ft.",
    "STR DEX CON INT WIS CHA",
    "13 (+1) 14 (+2) 12 (+1) 8 (-1) 10 (+0) 6 (-2)",
    "Senses darkvision 60 ft., passive Perception 10",
    "Challenge 1 (200 XP)",
    "Actions",
    "Claw. Melee Weapon Attack: +4 to hit, reach 5 ft.,",
    "one target. Hit: 7 (2d4 + 2) slashing damage.",
)

Piece = tuple[list[str], str, int, bool]  # lines that stay together, their font and size, and whether they are shaded


def pieces(random: Random) -> Iterator[Piece]:
    """Rooms without end: a heading, a boxed passage and notes, and in every fourth a stat block."""

    def filled(sentence: str) -> str:
        return sentence.format(thing=random.choice(THINGS), dc=random.randint(10, 20), skill=random.choice(SKILLS))

    for number in count(1):
        if number % 20 == 1:
            yield [f"Chapter {number // 20 + 1}"], "bold", 20, False
        yield [f"{number}. {random.choice(PLACES)}"], "bold", 14, False
        yield textwrap.wrap(filled(PASSAGE) + " " + filled(PASSAGE), LETTERS), "italic", 10, True
        for _ in range(6):
            yield textwrap.wrap(" ".join(map(filled, random.sample(NOTES, 3))), LETTERS), "plain", 10, False
        if number % 4 == 0:
            yield [f"Warden of the {random.choice(THINGS)} {number}"], "bold", 12, False
            yield list(STAT_BLOCK), "plain", 10, False


def text_pages(pages: int) -> Iterator[Page]:
    source = pieces(Random(0))
    lines, font, size, is_shaded = next(source)
    for number in range(1, pages + 1):
        page = Page()
        page.text(54, 765, f"The Warden's Halls | {number}", 8)
        for x in COLUMNS:
            y = TOP + (200 if x == COLUMNS[1] and number % PICTURE_EVERY == 0 else 0)
            while y + (size + 2) * len(lines) + (80 if font == "bold" else 0) < BOTTOM:
                if is_shaded:
                    page.shade(x - 4, y - 12, 248, 12 * len(lines) + 8)
                for line in lines:
                    page.text(x, y, line, size, font)
                    y += size + 2
                y += 10
                lines, font, size, is_shaded = next(source)
        yield page


def jpeg(image: Image.Image, quality: int) -> io.BytesIO:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=quality)
    return file


def place(pdf: pypdfium2.PdfDocument, page: pypdfium2.PdfPage, file: io.BytesIO, *box: float) -> None:
    left, bottom, width, height = box
    image = pypdfium2.PdfImage.new(pdf)
    image.load_jpeg(file, inline=True, autoclose=False)
    image.set_matrix(pypdfium2.PdfMatrix(width, 0, 0, height, left, bottom))
    page.insert_obj(image)


def make_book(path: Path, pages: int) -> Path:
    """Two columns on parchment, with a footer, and a 3-megapixel painting on every third page."""
    text = pypdfium2.PdfDocument(write_pdf(path.with_suffix(".text"), list(text_pages(pages))))
    pdf = pypdfium2.PdfDocument.new()
    parchment = jpeg(Image.effect_noise((850, 1100), 4).point(lambda tone: tone + 100).convert("RGB"), 75)
    grain = Image.effect_noise((2000, 1500), 22).convert("RGB")
    for number in range(1, pages + 1):
        page = pdf.new_page(612, 792)
        place(pdf, page, parchment, 0, 0, 612, 792)
        if number % PICTURE_EVERY == 0:
            painting = grain.copy()
            ImageDraw.Draw(painting).ellipse((200 + number, 300, 900 + number, 1000), "darkred")
            place(pdf, page, jpeg(painting, 95), COLUMNS[1], 552, 240, 180)
        page.insert_obj(text.page_as_xobject(number - 1, pdf).as_pageobject())
        page.gen_content()
        page.close()
    pdf.save(path)
    pdf.close()
    text.close()
    return path


def plain_text(path: Path) -> None:
    pdf = pypdfium2.PdfDocument(path)
    for page in pdf:
        page.get_textpage().get_text_range()
        page.close()
    pdf.close()


def best_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(TRIES):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def peak_megabytes() -> float:
    status = Path("/proc/self/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1000


def measure(path: Path) -> None:
    rules = rule_set("fifth")
    before = peak_megabytes()
    rooms = read_adventure_path(path, rules).adventure.rooms
    memory = peak_megabytes() - before
    whole = best_seconds(lambda: read_adventure_path(path, rules))
    plain = best_seconds(lambda: plain_text(path))
    print(
        f"{path.name}, {path.stat().st_size / 1e6:.0f} MB, {len(rooms)} rooms, "
        f"{sum(len(room.pictures) for room in rooms)} pictures: import {whole:.2f} s, plain text {plain:.3f} s, "
        f"ratio {whole / plain:.1f}, memory +{memory:.0f} MB"
    )


def measure_apart(path: Path) -> None:
    """In a process of its own, so that the peak of memory is this file's."""
    subprocess.run([sys.executable, "-m", "benchmarks.pdf", path], check=True)


if __name__ == "__main__":
    named = [Path(name) for name in sys.argv[1:]]
    if len(named) == 1:
        measure(named[0])
        sys.exit()
    print(f"Python {platform.python_version()}, {platform.system()} {platform.machine()}", flush=True)
    with TemporaryDirectory() as folder:
        for book in named or (make_book(Path(folder, f"{pages} pages.pdf"), pages) for pages in PAGES):
            measure_apart(book)
