"""Markdown, HTML and plain text as documents, the rooms that are found in a document, and their pictures."""

import io
from base64 import b64encode

import pytest
from PIL import Image

from gmscreen.errors import Refusal
from gmscreen.importers.adventure.reading import adventure_of, read_adventure, read_adventure_path
from gmscreen.importers.document.blocks import Box, Document, Heading, Paragraph, TextTable
from gmscreen.importers.document.html import read_html
from gmscreen.importers.document.markdown import read_markdown
from gmscreen.importers.document.writing import markdown_of
from gmscreen.prose.formatted import formatted
from gmscreen.rules.sets import rule_set

FIFTH = rule_set("fifth")
PROSE = "Moss hangs from the beams, and water stands on the floor."


def rooms_in(text):
    return read_adventure(text, FIFTH).adventure.rooms


def outline(text):
    return [f"note: {room.name}" if room.is_note else room.name for room in rooms_in(text)]


def png(width=8):
    data = io.BytesIO()
    Image.new("RGB", (width, 6), "red").save(data, "PNG")
    return data.getvalue()


def test_markdown_and_html_give_the_same_blocks():
    markdown = "## Hall\n\nA **cold** *draught*.\n\n3. Up\n   - Left\n\n| a | b |\n|-|-|\n| 1 | 2 | 3 |\n\n> Hush."
    html = (
        "<h2>Hall</h2><p>A <b>cold </b><i>draught</i>.<ol start=3><li>Up<ul><li>Left</ul></ol>"
        "<table><tr><th>a<th>b<tr><td>1<td>2<td>3</table><blockquote>Hush.</blockquote><script>x()</script>"
    )
    blocks = (
        Heading("Hall", 2),
        Paragraph("A **cold** *draught*."),
        Paragraph("Up", "3."),
        Paragraph("Left", "-", 1),
        TextTable((("a", "b"), ("1", "2", "3"))),
        Box((Paragraph("Hush."),), "unknown", "Quotation"),
    )
    assert read_markdown(markdown).blocks == blocks
    assert read_html(html).blocks == blocks
    assert read_markdown(markdown_of(blocks[:4])).blocks == blocks[:4]


def test_the_words_of_a_web_page_are_never_taken_for_markdown():
    blocks = read_html("<p># 2*3*4 [a](b) _c_ %%d%% &lt;e&gt;</p>").blocks
    assert formatted("", markdown_of(blocks)).text.strip() == "# 2*3*4 [a](b) _c_ %%d%% <e>"


@pytest.mark.parametrize(
    "secret",
    [
        "<!-- traitor -->",
        '<span class="secret">traitor</span>',
        '<span style="display: none">traitor</span>',
        '<section class="secret"><p>traitor</p></section>',
        "<details><summary>More</summary>traitor</details>",
        "<p hidden>traitor</p>",
    ],
)
@pytest.mark.parametrize("start", ["<!DOCTYPE html><html><body>", ""], ids=["page", "markdown"])
def test_a_secret_within_an_html_passage_stays_in_the_notes(start, secret):
    (room,) = rooms_in(f'{start}<h2>1. Gate</h2><div class="read-aloud"><p>You see a gate.</p>{secret}</div>')
    assert formatted(room.read_aloud, room.notes).passages == ("You see a gate.",)
    assert "traitor" in room.notes


def test_homebrewery_variables_and_nested_spans():
    text = (
        "[villain]: Orla\n[dc]: 15\n[Aside]: unused\n\n## 1. Gate\n\n{{descriptive\n"
        "$[villain] is {{color:red dark {{font-weight:bold and}} cold}}\nand waves.\n}}\n\n"
        "DC $[dc], or $[dc + 2] on the 1^st^ watch. :df_d20:\n\n{{footnote PART 1}}\n{{width:100px}}\n\\page"
    )
    (gate,) = rooms_in(text)
    assert gate.read_aloud == "Orla is dark and cold and waves."
    assert gate.notes == "[Aside]: unused\n\nDC 15, or 17 on the 1st watch."


def test_5etools_tags_are_the_words_that_they_show():
    (room,) = rooms_in("## 1. Nave\n\nA {@b loose} tile: {@dc 13} Wisdom ({@skill Perception}). {@item rope|phb|Rope}.")
    assert room.notes == "A **loose** tile: DC 13 Wisdom (Perception). Rope."


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("### Scenes\n\n- [ ] **Fair**\n\nP\n\n- [x] **Ledge** (later)\n\n* P", ["Fair", "Ledge"]),
        ("# D1. Church\nP\n## D1a. Nave\nP\n## D1b. Loft\nP", ["D1. Church", "D1a. Nave", "D1b. Loft"]),
        ("## 1. Gate\nP\n\n**1a. Niche.** P\n\n## 2. Hall\nP", ["1. Gate", "1a. Niche", "2. Hall"]),
        (
            "# Tale\nP\n\n**Ford (50 XP).** P\n\n**A. Cave.** P\n\n**B. Den.** P",
            ["note: Tale", "Ford (50 XP)", "A. Cave", "B. Den"],
        ),
        ("## Offer\nP\n\n**If they ask:**\n\n> You wait.\n\n**Option 1: Go**\n\nP\n## Vote\nP", ["Offer", "Vote"]),
        (
            "## Background\nP\n## The Plan\nP\n## 1. Gate\nP\n## 2. Hall\nP\n## 3. Pit\nP\n## Timeline\nP\n"
            "# Appendix\nP\n## Tower Lore\nP",
            [
                "note: Background",
                "1. Gate",
                "2. Hall",
                "3. Pit",
                "note: Timeline",
                "note: Appendix",
                "note: Tower Lore",
            ],
        ),
        (
            "## 1. Gate\nP\n## Hook Horrors\nP\n## 2. Hall\nP\n## 3. Pit\nP",
            ["1. Gate", "Hook Horrors", "2. Hall", "3. Pit"],
        ),
        (
            "# Tale\n## Background\nP\n### Oakby\nWhen the heroes arrive, bells ring.\n## The Tower\nP\n"
            "### Hall\nP\n### Cellar\nP\n### Attic\nP\n## Flight\nP",
            ["note: Background", "Oakby", "The Tower", "Hall", "Cellar", "Attic", "Flight"],
        ),
    ],
    ids=["checklist", "lettered", "run-in part", "rated", "labels", "background", "between", "ranks"],
)
def test_which_titles_are_rooms(text, names):
    assert outline(text.replace("P\n", f"{PROSE}\n").removesuffix("P") + PROSE) == names


def test_no_line_of_a_pasted_stat_block_is_a_room():
    block = (
        "Marsh Lurker\nSmall humanoid, neutral evil\nArmor Class 15 (leather armor, shield)\nHit Points 17 (5d6)\n"
        "Speed 30 ft.\nSTR DEX CON INT WIS CHA\n8 (-1) 14 (+2) 10 (+0) 10 (+0) 8 (-1) 8 (-1)"
    )
    adventure = read_adventure(block, FIFTH).adventure
    assert (len(adventure.rooms), [who.name for who in adventure.creatures]) == (1, ["Marsh Lurker"])


def test_rooms_have_their_chapter_and_page():
    blocks = [Heading("The Mine", 1, 1), Paragraph(PROSE, page=1)]
    for page, chapter in enumerate(["Upper Works", "Lower Works"], 2):
        blocks += [Heading(chapter, 2, page), Heading("Area 1", 3, page), Paragraph(PROSE, page=page + 1)]
    adventure = adventure_of([Document(tuple(blocks), pdf=f"{'0' * 64}.pdf")], FIFTH).adventure
    assert adventure.title == "The Mine"
    assert [(room.name, room.chapter, room.is_note, room.page.number, room.notes) for room in adventure.rooms] == [
        ("The Mine", "", True, 1, PROSE),
        ("Area 1", "Upper Works", False, 2, PROSE),
        ("Area 1", "Lower Works", False, 3, PROSE),
    ]


def test_a_chapter_that_repeats_a_name_is_divided():
    headings = ["# Keep", "## Upper", "### Area 1", "## Lower", "### Area 1", "# Mine", "## East", "### Area 1"]
    rooms = rooms_in("\n".join(f"{line}\n{PROSE}" if "Area" in line else line for line in headings))
    assert [room.chapter for room in rooms] == ["Keep, Upper", "Keep, Lower", "Mine"]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "tale" / "art").mkdir(parents=True)
    (tmp_path / "tale" / "art" / "old map.png").write_bytes(png())
    (tmp_path / "tale" / "art" / "torn.png").write_bytes(png()[:40])
    (tmp_path / "private.png").write_bytes(png(9))
    return tmp_path / "tale"


def read_with(folder, picture, name="tale.md"):
    path = folder / name
    path.write_text(f"<h2>1. Gate</h2>\n\n{PROSE}\n\n<h2>2. Hall</h2>\n\n{picture}\n\n{PROSE}", encoding="utf-8")
    return read_adventure_path(path, FIFTH)


@pytest.mark.parametrize(
    ("picture", "name"),
    [
        ("![Map](art/old%20map.png)", "tale.md"),
        ('![](art\\old map.png "The map"){width:100px}', "tale.md"),
        ("![](<./art/old map.png>)", "tale.md"),
        ("![[Old Map.png|300]]", "tale.md"),
        ("![Map][m]\n\n[m]: art/old%20map.png", "tale.md"),
        ("> [!read]\n> You see a map. ![](/art/old map.png)", "tale.md"),
        ("| a | b |\n|-|-|\n| ![](art/old map.png) | c |", "tale.md"),
        ('<img src="\\art\\old map.png" alt="Map" style="zoom:38%;" />', "tale.md"),
        (f"![][image1]\n\n[image1]: <data:image/png;base64,{b64encode(png()).decode()}>", "tale.md"),
        ('<span class="secret"><img src="art/old map.png"></span>', "tale.md"),
        ('<span class="secret"><img src="art/old map.png"></span>', "tale.html"),
        ('<p><img src="art/old%20map.png"></p>', "tale.html"),
    ],
)
def test_a_picture_goes_to_the_room_where_it_stands(folder, picture, name):
    read = read_with(folder, picture, name)
    gate, hall = read.adventure.rooms
    (taken,) = hall.pictures
    assert (gate.pictures, taken.width, read.files, read.adventure.warnings) == ((), 8, {taken.file: png()}, ())
    assert "png" not in hall.notes + hall.read_aloud


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        ("../private.png", "outside"),
        ("art\\..\\..\\private.png", "outside"),
        ("%2e%2e/private.png", "outside"),
        ("C:\\private.png", "outside"),
        ("{parent}/private.png", "no such file"),
        ("https://example.invalid/private.png", "nothing is fetched"),
        ("art/torn.png", "damaged"),
    ],
)
def test_a_picture_that_is_not_taken_is_named_in_a_warning(folder, link, reason):
    read = read_with(folder, f"![]({link.format(parent=folder.parent.as_posix().removeprefix(folder.drive))})")
    (warning,) = read.adventure.warnings
    assert reason in warning and ".png” is left out" in warning
    assert not read.files and not read.adventure.rooms[1].pictures


def test_a_link_does_not_lead_out_of_the_folder(folder):
    try:
        (folder / "art" / "linked.png").symlink_to(folder.parent / "private.png")
        (folder / "up").symlink_to(folder.parent, target_is_directory=True)
    except OSError:
        pytest.skip("This account may not make links.")
    if not (folder / "up").is_symlink():
        pytest.skip("Wine reports a link as made, and makes none.")
    read = read_with(folder, "![](art/linked.png) ![[linked.png]] ![](up/private.png) ![[private.png]]")
    assert not read.files and len(read.adventure.warnings) == 4


def test_deep_nesting_is_refused_and_not_cut_short():
    with pytest.raises(Refusal, match="within each other"):
        read_markdown("- " * 80 + "moss")


def test_an_aside_in_markdown_is_a_box():
    document = read_markdown(f"# Cellar\n\n<aside>{PROSE}</aside>\n")
    assert [type(block) for block in document.blocks] == [Heading, Box]
