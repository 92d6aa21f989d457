"""Which text of a document is read aloud."""

import pytest

from gmscreen.importers.adventure.passages import for_players
from gmscreen.importers.document.blocks import CODE, COMMENT, Box, Heading, Paragraph, TextTable

SEEN = "You see a well in the yard."
DESCRIBED = "Cold water drips from the ceiling of a narrow cellar."
SECRETS = [
    "If the party lingers, the miller bolts the door.",
    "The chest by the stone wall is a mimic.",
    "A silver key is hidden under the wooden floor.",
    "A DC 14 Perception check finds the wire.",
    "The innkeeper is secretly the head of the cult.",
    "In this chapter, the characters learn who burned the mill.",
    "You can see that your players will want to rest here.",
    "You may wish to add a second ghoul to the dark hall.",
    "You notice nothing, but the wooden door is trapped.",
    "I like to play the goblins as cowards.",
    "The mayor killed his wife in this dark cellar.",
    'A 2" hole in the stone wall hides the trap.',
    "A ring can be found in the dust under the table.",
    "The wooden door behind the curtain leads to room 7.",
    "The guards will flee once their captain falls.",
    "I wrote this adventure for my own table, and I hope you see why.",
]


def box(*texts, style="Shaded box", audience="unknown"):
    return Box(tuple(Paragraph(text) if isinstance(text, str) else text for text in texts), audience, style)


def rooms(*contents):
    """A numbered room for each list of blocks."""
    blocks = []
    for number, content in enumerate(contents, 1):
        blocks += [Heading(f"{number}. Room", 2), *content, Paragraph("Rats nest here.")]
    return blocks


def texts(blocks, audience, styles=frozenset()):
    boxes = [block for block in for_players(blocks, styles) if isinstance(block, Box) and block.audience == audience]
    return [" ".join(inner.text for inner in each.blocks) for each in boxes if audience == "players" or each.style]


def aloud(blocks, styles=frozenset()):
    return texts(blocks, "players", styles)


@pytest.mark.parametrize("secret", SECRETS)
def test_a_secret_in_a_box_or_in_italics_stays_in_the_notes(secret):
    for block in (box(secret), Paragraph(f"*{secret}*"), Paragraph(secret, style="Blue text")):
        assert aloud(rooms([block])) == []
    assert texts(rooms([box(secret)]), "unknown") == [secret]
    assert aloud(rooms([box(SEEN), box(secret)], [box(SEEN)], [box(secret)])) == [SEEN, SEEN]


def test_a_secret_is_not_read_with_the_italics_before_it():
    assert aloud(rooms([Paragraph(f"*{SEEN}*"), Paragraph(f"*{SECRETS[1]}*")])) == [f"*{SEEN}*"]


def test_a_text_of_no_clear_voice_stays_in_the_notes():
    assert aloud(rooms([box(SEEN), box("Orla and the reeve are cousins.")], [box(SEEN)])) == [SEEN, SEEN]


def test_italics_are_offered_unless_they_are_used_only_for_rules():
    assert texts(rooms([Paragraph(f"*{SECRETS[0]}*")]), "unknown") == [f"*{SECRETS[0]}*"]
    assert texts(rooms([Paragraph(f"*{SECRETS[3]}*")]), "unknown") == []


def test_a_remark_in_an_unlabelled_passage_is_left_in_doubt():
    remark = "The guards will flee once their captain falls."
    blocks = rooms([box(SEEN, remark, DESCRIBED)])
    assert (aloud(blocks), texts(blocks, "unknown")) == ([f"{SEEN} {DESCRIBED}"], [remark])
    assert aloud(blocks, {"Shaded box"}) == [f"{SEEN} {remark} {DESCRIBED}"]


def test_a_tale_in_the_middle_of_a_passage_is_part_of_it():
    parts = [SEEN, "They say that it swallows anyone who drinks.", "Your mule will not go near."]
    assert aloud(rooms([box(*parts)])) == [" ".join(parts)]


def test_a_style_is_trusted_when_the_gm_has_another():
    names = "Orla, baker. Tam, cooper."
    blocks = rooms([box(SEEN), box(names)], [box(SEEN), box(SECRETS[0], style="Green box")])
    assert aloud(blocks) == [SEEN, names, SEEN]


def test_a_description_is_judged_by_what_else_has_its_style():
    for others, is_aloud in (([SEEN, SEEN], True), (SECRETS[:2], False)):
        blocks = rooms([box(DESCRIBED)], *([box(other)] for other in others))
        assert (DESCRIBED in aloud(blocks)) is is_aloud


def test_one_style_does_not_vouch_for_another():
    aside = box("The miller drowned his brother in the cold, dark water.", style="Green box")
    assert aloud(rooms([box(SEEN), aside], [box(SEEN)])) == [SEEN, SEEN]


@pytest.mark.parametrize("title", ["Chapter 2: The Mill", "Adventure Background", "Summary"])
def test_a_chapters_summary_is_not_read_aloud(title):
    summary = box("The old mill stands by dark water, where Orla has made her bargain with the hag.")
    assert aloud([Heading(title, 1), summary, *rooms([box(SEEN)], [box(SEEN)])]) == [SEEN, SEEN]


def test_a_summary_is_not_read_aloud_even_in_the_class_for_that():
    assert aloud(rooms([box(SECRETS[5], audience="players")])) == []
    summary = box("Here the party meets the hag who rules the mill.", audience="players")
    assert aloud([Heading("Chapter 2", 1), summary, *rooms([box(SEEN)])]) == [SEEN]
    assert aloud(rooms([box(SEEN, "The PCs are being watched.", audience="players")])) == [SEEN]


@pytest.mark.parametrize(
    "blocks",
    [
        [Paragraph("**Read aloud:** Nobody is home.")],
        [Heading("Read-Aloud", 4), Paragraph("Nobody is home.")],
        [Paragraph("When they knock, read the following:"), Paragraph("Nobody is home.")],
        [Paragraph("It is late."), box("Boxed text: Nobody is home.")],
        [Paragraph("A sign on the gate reads:"), box("Nobody is home.")],
    ],
)
def test_a_label_or_an_introduction_says_so(blocks):
    assert aloud(rooms(blocks)) == ["Nobody is home."]


def test_a_warning_not_to_read_is_no_invitation():
    assert aloud(rooms([Paragraph("Do not read this aloud:"), box("Orla did it.")])) == []


def test_a_speech_may_run_over_paragraphs():
    story = ['"Long ago the queen killed her brother.', 'She will not be forgiven."']
    assert aloud(rooms([Paragraph("The priest rises."), box(*story)])) == [" ".join(story)]


def test_a_letter_is_read_aloud():
    letter = "I have hidden the key, and I fear that my brother knows."
    assert aloud(rooms([Paragraph("A letter lies on the desk."), box(letter)])) == [letter]


def test_a_chosen_style_is_read_aloud_but_for_what_is_marked():
    comment = box("Orla did it.", style=COMMENT, audience="gm")
    blocks = rooms(
        [box(SECRETS[0], comment, "**Secret:** It is a ruse.")],
        [box("**GM note.** Orla lies."), box("Orla is a hag.", audience="gm")],
        [box("Ghoul", "AC 12, hp 22"), box("Names", TextTable((("a",), ("b",))))],
    )
    assert aloud(blocks, {"Shaded box"}) == [SECRETS[0]]
    assert comment in for_players(blocks, {"Shaded box"})


def test_running_text_and_code_are_left_as_they_are():
    blocks = rooms(*([Paragraph(SEEN * 20, style="Body"), Paragraph(f"```\n{SEEN}", style=CODE)] for _ in range(3)))
    assert for_players(blocks) == tuple(blocks)
