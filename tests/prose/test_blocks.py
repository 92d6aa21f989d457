"""A room's text goes to blocks and back with nothing lost, and with no secret in a passage."""

import random

import pytest

from gmscreen.prose.blocks.model import Block, Texts, TextSpan, joined
from gmscreen.prose.blocks.reading import read_blocks
from gmscreen.prose.blocks.writing import outline, write_blocks
from gmscreen.prose.formatted import formatted

PIECES = (
    "Plain __bold__ and _slanted_ words.",
    "A line that is wrapped only because its column ended\nthere, with [[The well|a well]] and [a map](map.png).",
    "Before %%SECRET one%% after.",
    "<!-- SECRET\n\nin two paragraphs -->",
    "> [!read]\n> You see a door. %%SECRET%%\n>\n> It is shut.",
    "> [!read] Wind.\n> > [!secret] SECRET\n> > more SECRET",
    "> [!read]\n> Rain.\nSECRET under the box",
    "> [!secret] SECRET door",
    "* one\n* two\n  + deep",
    "3) three\n4) four",
    "d4|Who\n:-:|--\n1-2|Rats \\| bats\n3-4|`code` %%SECRET%%",
    "~~~python\nx = 2 * 3\n~~~",
    "Title\n=====",
    "## SECRET heading ##",
    "---",
    "[Key]: brass",
    "{{note <div class='x'>odd</div> &amp; ![[plan.png]]\n}}",
)
ALOUD = ("", "Cold *air*.", "Dark. <!-- SECRET -->\n\nDamp.\n\n> [!secret] SECRET", "Fog. %% SECRET never closed")
TYPED = (
    *(
        "*",
        "**",
        "_",
        "<b>",
        "#",
        "# ",
        ">",
        "> ",
        "%%",
        "%",
        "<!--",
        "-->",
        "`",
        "~~",
        "~",
        "|",
        "\\",
        "1. ",
        "- ",
        "---",
    ),
    *("[!read]", "[!secret]", "[a](b)", "&amp;", "<a:b>", "===", "\n", " ", " ", "word", "é", "😀", ".", "“", "!"),
)
STYLES = ((), (), (), ("strong",), ("em",), ("strong", "em"), ("s",), ("comment",))


def some_texts(dice):
    return Texts(dice.choice(ALOUD), "\n\n".join(dice.sample(PIECES, dice.randint(1, 6))))


def some_typing(dice):
    def span():
        styles = dice.choice(STYLES)
        text = "".join(dice.choices(TYPED, k=dice.randint(1, 3)))
        return TextSpan(f"SECRET{text}" if "comment" in styles else text, frozenset(styles))

    return joined([*(span() for _ in range(dice.randint(1, 4))), TextSpan("x")])


@pytest.mark.parametrize("seed", range(4))
def test_editing_one_block_leaves_the_source_of_the_others(seed):
    dice = random.Random(seed)
    for _ in range(40):
        reading = read_blocks(some_texts(dice))
        assert write_blocks(reading.blocks, reading) == reading.texts
        sourced = [*reading.read_aloud, *reading.notes]
        place = dice.randrange(len(sourced))
        blocks = reading.blocks
        old = blocks[place]
        if old.kind == "rule":
            continue
        blocks[place] = old._replace(cells=(joined([TextSpan("New "), *old.cells[0]]), *old.cells[1:]))
        written = write_blocks(blocks, reading)
        assert outline(read_blocks(written).blocks) == outline(blocks)
        assert all(each.source in "\n".join(written) for each in sourced[:place] + sourced[place + 1 :])
        assert "SECRET" not in "".join(formatted(*written).passages)


@pytest.mark.parametrize("seed", range(4))
def test_whatever_is_typed_reads_back_the_same_and_comments_stay_secret(seed):
    dice = random.Random(seed)
    for _ in range(40):
        reading = read_blocks(some_texts(dice))
        blocks = reading.blocks
        for _ in range(dice.randint(1, 3)):
            place = dice.choice([at for at in range(len(blocks) + 1) if at == len(blocks) or blocks[at].kind != "row"])
            kind, depth, level = dice.choice((("text", 0, 0), ("heading", 0, 2), ("bullet", 1, 0), ("number", 1, 1)))
            box = dice.choice((0, 99, blocks[place - 1].box))
            blocks.insert(place, Block(kind, (some_typing(dice),), box, 0, depth, level))
        written = write_blocks(blocks, reading)
        assert outline(read_blocks(written).blocks) == outline(blocks), written
        assert "SECRET" not in "".join(formatted(*written).passages), written


def test_a_box_at_the_top_is_the_read_aloud_text_and_a_later_one_is_marked():
    def line(text, box):
        return Block(cells=((TextSpan(text),),), box=box)

    blocks = [line("A door.", 5), line("It is locked.", 0), line("It opens.", 6), line("A trap.", 0)]
    written = write_blocks(blocks, read_blocks(Texts("", "")))
    assert written == ("A door.", "It is locked.\n\n> [!read]\n> It opens.\n\nA trap.")


@pytest.mark.parametrize("typed", ["[Key]: brass", "[Old\nkey]: brass"])
def test_a_line_that_looks_like_the_address_of_a_link_does_not_vanish(typed):
    written = write_blocks([Block(cells=((TextSpan(typed),),))], read_blocks(Texts("", "")))
    assert formatted(*written).text == typed


@pytest.mark.parametrize("seed", range(3))
def test_an_edit_of_a_long_text_reads_back_the_same_and_comments_stay_secret(seed):
    dice = random.Random(seed)
    pieces = (*PIECES, *["Plain words.", "## Part", "d2|Who\n-|-\n" + "1|Rats\n" * 9] * 6)
    for _ in range(6):
        ending = dice.choice(("", "\n\n%% SECRET never closed", "\n\n```\nnever closed"))
        reading = read_blocks(Texts(dice.choice(ALOUD), "\n\n".join(dice.choices(pieces, k=30)) + ending))
        blocks = reading.blocks
        for _ in range(2):
            place = dice.choice(
                [len(blocks), dice.choice([at for at, each in enumerate(blocks) if each.kind != "row"])]
            )
            blocks.insert(place, Block("text", (some_typing(dice),), dice.choice((0, 99))))
        written = write_blocks(blocks, reading)
        assert outline(read_blocks(written).blocks) == outline(blocks), written
        assert "SECRET" not in "".join(formatted(*written).passages), written
