"""Stat blocks in documents: a bestiary's PDF or Word file, and the blocks among an adventure's prose."""

import zipfile

import pytest

from gmscreen.errors import Refusal
from gmscreen.importers.adventure.creatures import Bestiary
from gmscreen.importers.document.blocks import Box, Heading, Paragraph
from gmscreen.importers.document_blocks import read_document_blocks
from gmscreen.importers.reading import ignore_progress
from gmscreen.importers.source import read_path
from gmscreen.rules.sets import rule_set
from tests.importers.made_pdfs import Page, write_pdf

FIFTH = rule_set("fifth")
GRADED = rule_set("graded")
HEAD = [
    "Small beast, unaligned",
    "Armor Class 13",
    "Hit Points 9 (2d6 + 2)",
    "Speed 20 ft.",
    "STR 8 (-1) DEX 16 (+3) CON 12 (+1) INT 2 (-4) WIS 10 (+0) CHA 4 (-3)",
]
NIP = "Nip. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. Hit: 5 (1d4 + 3) piercing damage."


def summary(reading):
    return [(who.name, who.hit_points, [power.name for power in who.repertoire.powers]) for who in reading.characters]


def read(blocks, rules):
    return read_document_blocks(blocks, rules, ignore_progress)


def test_a_block_in_a_pdf_stays_whole_over_a_page(tmp_path):
    first = Page()
    first.text(72, 500, "Weir Newt", 16, "bold")
    for place, line in enumerate(HEAD):
        first.text(72, 530 + 20 * place, line)
    second = Page()
    second.text(72, 150, "Actions", 12, "bold")
    second.paragraph(72, 175, NIP)
    assert summary(read_path(write_pdf(tmp_path / "book.pdf", [first, second]), FIFTH)) == [("Weir Newt", 9, ["Nip"])]


def test_a_pdf_without_blocks_is_refused_with_the_cause(tmp_path):
    page = Page()
    page.paragraph(72, 200, "The river runs low in summer, and the miller has little to do but mend his nets. " * 4)
    with pytest.raises(Refusal, match="No stat block or spell was found in “diary”"):
        read_path(write_pdf(tmp_path / "diary.pdf", [page]), FIFTH)


def test_a_word_file_is_told_from_a_workbook_by_its_content(tmp_path):
    body = "".join(f"<w:p><w:r><w:t>{line}</w:t></w:r></w:p>" for line in ["Weir Newt", *HEAD, "Actions", NIP])
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    with zipfile.ZipFile(tmp_path / "book.xlsx", "w") as file:
        file.writestr("word/document.xml", f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>')
    assert summary(read_path(tmp_path / "book.xlsx", FIFTH)) == [("Weir Newt", 9, ["Nip"])]


def test_a_box_that_a_column_cuts_is_one_block_and_the_next_box_is_not_part_of_it():
    top = Box((Heading("Weir Newt", 2), *map(Paragraph, HEAD)), page=1)
    rest = Box((Heading("Actions", 3), Paragraph(NIP)), page=1)
    reading = read([top, rest, Box((Paragraph("The water is cold."),), page=1)], FIFTH)
    assert summary(reading) == [("Weir Newt", 9, ["Nip"])]
    assert "cold" not in reading.characters[0].block


def test_a_short_block_gives_a_creature_for_each_strength():
    lines = [
        "BOG HOUND (Level 3). AC 17, Fort 15, Ref 14, Will 13. Spd 7.",
        "*Savage Maul* (standard): M +8 vs AC. 1d10+4 damage.",
        "**Young** 20 HP.",
        "**Old** 45 HP.",
        "SINKHOLE. +5 vs Reflex. 1d6 damage.",
    ]
    reading = read([Paragraph(line) for line in lines], GRADED)
    hit_points = {"Bog Hound": 20, "Young Bog Hound": 20, "Old Bog Hound": 45}
    assert summary(reading) == [(name, points, ["Savage Maul"]) for name, points in hit_points.items()]
    assert (reading.characters[2].repertoire.powers[0].attack, reading.warnings) == (8, ())


@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_short_block_keeps_its_resistances_and_each_strength_its_own_powers(gap):
    head = "BOG HOUND (Level 3). AC 17, Fort 15, Ref 14, Will 13."
    figures = f"{head}{gap}Spd 7. Resist cold 3, Vuln fire 4. Immune poison."
    lines = [
        *figures.splitlines(),
        "*Savage Maul* (standard): M +8 vs AC. 1d10+4 damage. Vuln acid 2.",
        "**Young** 20 HP.",
        "**Old** 45 HP (incorporeal).",
        "*Bay* (standard): R 5; +6 vs Will. 1d6 damage.",
    ]
    _, young, old = (each.repertoire for each in read([Paragraph(line) for line in lines], GRADED).characters)
    traits = [(each.adjustment, each.type, each.amount) for each in young.damage_traits]
    assert traits == [("resist", "cold", 3), ("vulnerable", "fire", 4), ("immune", "poison", 0)]
    assert [power.name for power in young.powers] == ["Savage Maul"]
    assert [power.name for power in old.powers] == ["Savage Maul", "Bay", "Incorporeal"]
    assert Bestiary(GRADED).read("Fen", [Paragraph(line) for line in lines]) == []


def test_powers_that_a_page_ran_together_are_parted_and_a_list_of_foes_is_no_block():
    blocks = [
        Paragraph("Reed cutter (Level 2 Minion)", marker="-"),
        Heading("Reed Cutter", 4),
        Paragraph("**Senses:** Perception +2; **Initiative:** +3; **Speed** 6"),
        Paragraph("**AC:** 16; **Fort:** 14, **Ref:** 14, **Will** 12"),
        Paragraph(
            "**Hook** (standard, at-will) ● **Weapon** +7 vs. AC; 5 damage. "
            "**Stone** (standard, at-will) Ranged 5; +6 vs. AC; 4 damage."
        ),
        Paragraph("**Net** (standard, encounter) ●"),
        Paragraph("**Weapon**"),
        Paragraph("+5 vs. Reflex; the target is slowed."),
        Heading("The Ford", 4),
        Paragraph("The water is cold."),
    ]
    reading = read(blocks, GRADED)
    assert summary(reading) == [("Reed Cutter", 1, ["Hook", "Stone", "Net"])]
    assert "cold" not in reading.characters[0].block
