"""How the text of a PDF's pages becomes blocks in reading order."""

import hashlib
import random
from collections.abc import Sequence
from pathlib import Path

import pytest

from gmscreen.errors import Refusal
from gmscreen.importers.document.blocks import Block, Box, Heading, Paragraph, PictureBlock, TextTable
from gmscreen.importers.document.pdf.reading import read_pdf
from gmscreen.importers.reading import Cancelled, ignore_progress
from tests.importers.made_pdfs import Page, write_pdf

HALL = "The hall runs north for sixty feet, and its floor is thick with the dust of a hundred quiet years."
CELLAR = "Barrels line the cellar walls, and something has gnawed through the staves of nearly all of them."
TOWER = "Wind pours through the broken roof of the tower, where ravens keep watch over the road below."
SMELL = "You smell smoke, and see a red glow that comes and goes under the door at the far end."


def blocks_of(folder: Path, *pages: Page, in_forms: bool = False) -> tuple[Block, ...]:
    return read_pdf(write_pdf(folder / "module.pdf", pages, in_forms=in_forms), ignore_progress).blocks


def texts(blocks: Sequence[Block]) -> list[object]:
    return [
        texts(block.blocks) if isinstance(block, Box) else block.rows if isinstance(block, TextTable) else block.text
        for block in blocks
        if not isinstance(block, PictureBlock)
    ]


def test_headings_are_ranked_by_size_and_emphasis_is_kept(tmp_path: Path) -> None:
    page = Page()
    page.text(72, 90, "The Keep", 22, "bold")
    page.text(72, 130, "1. Hall", 14, "bold")
    y = page.paragraph(72, 150, HALL)
    page.runs(72, y, [("Trap", "bold", 10), (": a ", "plain", 10), ("deep ", "italic", 10), ("pit*.", "plain", 10)])
    assert blocks_of(tmp_path, page) == (
        Heading("The Keep", 1, 1),
        Heading("1. Hall", 2, 1),
        Paragraph(HALL, page=1),
        Paragraph("**Trap**: a *deep* pit\\*.", page=1),
    )


def test_three_columns_are_read_in_turn_under_a_title_whatever_is_drawn_first(tmp_path: Path) -> None:
    page = Page()
    for x, text in ((410, TOWER), (50, HALL), (230, CELLAR)):
        page.paragraph(x, 130, text, 30)
    page.text(50, 100, "A title that spans all of the columns", 26)
    assert texts(blocks_of(tmp_path, page))[1:] == [HALL, CELLAR, TOWER]


def test_columns_that_are_drawn_row_by_row_are_no_table(tmp_path: Path) -> None:
    page = Page()
    rows = [
        ("The hall runs north for sixty feet and", "Barrels line the walls of the cellar and"),
        ("its floor is thick with very old dust.", "something has gnawed through them."),
    ]
    for place, (left, right) in enumerate(rows):
        page.text(72, 200 + 12 * place, left)
        page.text(300, 200 + 12 * place, right)
    assert texts(blocks_of(tmp_path, page)) == [" ".join(column) for column in zip(*rows, strict=True)]


def test_a_sentence_runs_on_past_heads_numbers_and_watermarks(tmp_path: Path) -> None:
    parts = ["The stair winds down and", "down past the roots of the", "mountain to a door of iron."]
    pages = [Page() for _ in parts]
    for number, (page, part) in enumerate(zip(pages, parts, strict=True), 1):
        page.text(72, 40, f"Chapter {'ABC'[number - 1]}", 8, "italic")
        page.text(72, 400, part)
        page.text(300, 740, str(number))
        page.text(72, 770, "Sold to A. Buyer (order 1234)", 7)
        page.commands.append("BT /bold 60 Tf .7 .7 -.7 .7 150 300 Tm (SAMPLE) Tj ET")
    assert texts(blocks_of(tmp_path, *pages)) == [" ".join(parts)]


def test_text_at_the_top_of_each_page_is_not_a_running_head(tmp_path: Path) -> None:
    pages = [Page() for _ in range(3)]
    for number, (page, text) in enumerate(zip(pages, (HALL, CELLAR, TOWER), strict=True)):
        page.text(72, 60, f"Room {number}", 14, "bold")
        page.paragraph(72, 80, text, font="italic")
        page.paragraph(72, 300, SMELL)
    assert len(blocks_of(tmp_path, *pages)) == 9


def test_a_broken_word_is_mended_and_a_compound_keeps_its_hyphen(tmp_path: Path) -> None:
    page = Page()
    lines = ["A half-orc waits here for any adven-", "turer who dares to ask the other half-", "orc for the key."]
    for place, line in enumerate(lines):
        page.text(72, 200 + 12 * place, line)
    expected = "A half-orc waits here for any adventurer who dares to ask the other half-orc for the key."
    assert texts(blocks_of(tmp_path, page)) == [expected]


@pytest.mark.parametrize("in_forms", [False, True])
def test_shades_frames_rules_and_indents_make_boxes(tmp_path: Path, in_forms: bool) -> None:
    page = Page()
    page.shade(0, 0, 612, 792, (1, 0.95, 0.9))
    page.shade(66, 188, 260, 32)
    page.frame(66, 288, 260, 32)
    page.shade(64, 390, 2, 28, (0.5, 0, 0))
    for y in (200, 300, 400, 500):
        page.paragraph(72, y - 40, HALL, 60)
        page.paragraph(100 if y == 500 else 72, y, SMELL)
    blocks = blocks_of(tmp_path, page, in_forms=in_forms)
    assert texts(blocks) == [HALL, [SMELL]] * 4
    styles = [block.style for block in blocks if isinstance(block, Box)]
    assert styles == ["Shaded box", "Framed box", "Side rule", "Indented"]


def test_a_stat_block_that_is_drawn_last_comes_whole_in_its_place(tmp_path: Path) -> None:
    page = Page()
    page.paragraph(72, 170, HALL)
    page.paragraph(72, 325, CELLAR)
    page.shade(56, 195, 280, 135, (0.5, 0.5, 0.5))  # its shadow
    page.shade(66, 205, 260, 105)
    page.text(72, 222, "Rat", 16, "bold")
    for y, label, value in ((240, "Armor Class", " 10"), (252, "Hit Points", " 1 (1d4 - 1)")):
        page.runs(72, y, [(label, "bold", 10), (value, "plain", 10)])
    scores = (("STR", "DEX", "CON"), ("2 (-4)", "11 (+0)", "9 (-1)"))
    for y, row in zip((270, 282), scores, strict=True):
        for place, cell in enumerate(row):
            page.text(72 + 36 * place, y, cell)
    page.runs(72, 300, [("Speed", "bold", 10), (" 20 ft.", "plain", 10)])
    block = ["Rat", "**Armor Class** 10", "**Hit Points** 1 (1d4 - 1)", scores, "**Speed** 20 ft."]
    assert texts(blocks_of(tmp_path, page)) == [HALL, block, CELLAR]


def test_a_table_keeps_its_wrapped_cells(tmp_path: Path) -> None:
    page = Page()
    y = 200.0
    rows = (("d4", "Event"), ("1-2", HALL), ("3-4", CELLAR))
    for roll, event in rows:
        page.text(72, y, roll)
        y = page.paragraph(120, y, event)
    page.paragraph(72, y, TOWER)
    assert texts(blocks_of(tmp_path, page)) == [rows, TOWER]


def test_lists_have_markers_and_depths(tmp_path: Path) -> None:
    page = Page()
    for y, x, marker, text in ((200, 72, "1.", "Open the gate."), (212, 90, "•", "It is locked.")):
        page.text(x, y, marker)
        page.text(x + 18, y, text)
    assert blocks_of(tmp_path, page) == (
        Paragraph("Open the gate.", "1.", 0, page=1),
        Paragraph("It is locked.", "-", 1, page=1),
    )


def test_overprinting_small_capitals_and_a_drop_capital_leave_whole_words(tmp_path: Path) -> None:
    page = Page()
    for shift in (0, 0.4, 0.8, 1.2):
        page.runs(72 + shift, 170 + shift, [("C", "bold", 20), ("RYPT", "bold", 15)])
    page.text(72, 212, "T", 30)
    page.paragraph(92, 200, HALL[1:])
    assert texts(blocks_of(tmp_path, page)) == ["Crypt", HALL]


def test_a_turned_page_is_read_within_its_crop_box(tmp_path: Path) -> None:
    page = Page(792, 792, "/Rotate 90 /CropBox [100 0 792 792]")
    page.commands.append("0 1 -1 0 792 0 cm")
    page.text(72, 50, "Printer's marks, outside what the reader sees")
    page.paragraph(72, 300, HALL, 40)
    page.paragraph(400, 300, CELLAR, 40)
    assert texts(blocks_of(tmp_path, page)) == [HALL, CELLAR]


def test_a_picture_follows_the_sentence_that_it_interrupts(tmp_path: Path) -> None:
    page = Page()
    page.text(72, 200, "The stair winds down past the roots of the")
    page.picture(72, 210, 200, 150)
    page.text(72, 380, "mountain to a door of iron.")
    page.paragraph(72, 410, HALL)
    assert [type(block) for block in blocks_of(tmp_path, page)] == [Paragraph, PictureBlock, Paragraph]


def test_the_contents_are_left_out_and_bookmarks_name_headings(tmp_path: Path) -> None:
    contents = Page()
    contents.text(72, 180, "Contents", 18)
    for place, name in enumerate(("Hall", "Cellar", "Tower", "Roof")):
        contents.text(72, 200 + 12 * place, f"{name} ................ {place + 2}")
    page = Page()
    page.text(72, 200, "Hall")
    page.paragraph(72, 212, HALL)
    path = write_pdf(tmp_path / "module.pdf", [contents, page], [("Hall", 2)])
    assert read_pdf(path, ignore_progress).blocks == (Heading("Hall", 1, 2), Paragraph(HALL, page=2))


def test_pages_can_be_chosen_and_the_reading_cancelled(tmp_path: Path) -> None:
    pages = [Page(), Page()]
    pages[0].paragraph(72, 300, HALL)
    pages[1].paragraph(72, 300, CELLAR)
    path = write_pdf(tmp_path / "module.pdf", pages)
    document = read_pdf(path, ignore_progress, [2])
    assert document.blocks == (Paragraph(CELLAR, page=2),)
    assert document.files == {hashlib.sha256(path.read_bytes()).hexdigest() + ".pdf": path}
    with pytest.raises(Refusal, match="no page 3"):
        read_pdf(path, ignore_progress, [3])

    def cancel(done: int, total: int) -> None:
        raise Cancelled

    with pytest.raises(Cancelled):
        read_pdf(path, cancel)


def test_a_striped_stat_block_is_one_box(tmp_path: Path) -> None:
    page = Page()
    page.paragraph(72, 160, HALL)
    rows = [("Rat", 0.3), ("HP 8; AC 12", 0.8), ("Speed 6", 1), ("Bite (standard)", 0.8)]
    for place, (text, grey) in enumerate(rows):
        page.shade(66, 200 + 18 * place, 260, 18, (grey, grey, grey))
        page.text(72, 212 + 18 * place, text)
    assert texts(blocks_of(tmp_path, page)) == [HALL, [text for text, _ in rows]]


def test_rules_between_columns_make_no_box(tmp_path: Path) -> None:
    page = Page()
    for x in (50, 230, 410):
        for row in range(12):
            page.text(x, 200 + 12 * row, "and so the road goes on and on for")
    for x in (216, 396):
        page.shade(x, 190, 1, 150, (0, 0, 0))
    assert [type(block) for block in blocks_of(tmp_path, page)] == [Paragraph]


def test_the_keys_on_a_map_are_no_headings(tmp_path: Path) -> None:
    page = Page()
    page.paragraph(72, 160, HALL)
    page.picture(72, 210, 200, 150)
    for place in range(3):
        page.text(90 + 50 * place, 240 + 40 * place, f"A{place + 1}", 14, "bold")
    assert [type(block) for block in blocks_of(tmp_path, page)] == [Paragraph, PictureBlock]


def test_scattered_print_is_read_without_an_error(tmp_path: Path) -> None:
    chance = random.Random(1)
    words = [HALL, "1.", "•", "-", "A", "12", "x-", "STR", "2 (-4) 3 (+1)", "\xa0", "• a", "Hall .... 3", "Contents"]
    pages = [Page() for _ in range(20)]
    for page in pages:
        for _ in range(chance.randrange(60)):
            x = chance.randrange(-20, 600, 20)
            y = chance.randrange(0, 800, 12)
            for cell in range(chance.randint(1, 3)):
                page.text(x + 40 * cell, y, chance.choice(words), chance.choice([0, 10, 10, 10, 14, 30]), "bold")
            if chance.random() < 0.2:
                chance.choice([page.shade, page.frame])(x - 5, y - 20, chance.choice([1, 4, 300]), 90)
    assert blocks_of(tmp_path, *pages)


def test_a_box_goes_on_over_the_page_only_if_it_was_cut(tmp_path: Path) -> None:
    pages = [Page() for _ in range(3)]
    for page, y, text in zip(pages, (600, 200, 200), ("You smell smoke and", "see a glow.", "A secret."), strict=True):
        page.shade(66, y - 14, 260, 22)
        page.text(72, y, text)
    assert texts(blocks_of(tmp_path, *pages)) == [["You smell smoke and see a glow."], ["A secret."]]


def test_a_number_where_a_sentence_wraps_starts_no_list(tmp_path: Path) -> None:
    page = Page()
    page.text(72, 200, "• A trinket impresses them (Arcana DC")
    page.text(78, 212, "12) and opens the gate.")
    assert texts(blocks_of(tmp_path, page)) == ["A trinket impresses them (Arcana DC 12) and opens the gate."]


@pytest.mark.parametrize("in_forms", [False, True])
def test_a_slanted_double_f_drawn_letter_by_letter_keeps_both(tmp_path: Path, in_forms: bool) -> None:
    page = Page()
    y = page.paragraph(72, 150, HALL)
    widths = {"s": 5.56, "t": 3.33, "a": 5.56, "f": 2.4, "o": 6.11, "e": 5.56, "r": 3.89, " ": 4, ".": 2.78}
    x = 72.0
    for letter in "offer of a staff.":
        if letter != " ":
            page.text(x, y, letter, font="bold-italic")
        x += widths[letter]
    assert texts(blocks_of(tmp_path, page, in_forms=in_forms))[-1] in ("***offer of a staff.***", "offer of a staff.")


def test_a_title_keeps_a_last_line_that_is_no_wider_than_the_first_column(tmp_path: Path) -> None:
    page = Page()
    page.text(50, 70, "The Long Road to the Ruined Tower of the", 24, "bold")
    page.text(50, 94, "Ravens", 24, "bold")
    for x, text in ((50, HALL), (320, CELLAR)):
        page.paragraph(x, 120, f"{text} " * 4)
    assert texts(blocks_of(tmp_path, page))[0] == "The Long Road to the Ruined Tower of the Ravens"
