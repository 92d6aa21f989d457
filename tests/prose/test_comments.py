"""A comment is for the GM alone, whether it was typed or imported."""

import pytest

from gmscreen.importers.adventure.reading import read_adventure
from gmscreen.prose.formatted import formatted, part_first_paragraph
from gmscreen.rules.sets import rule_set

PLAIN = "A *rusted* gate. A guard **nods**."
COMMENTED = [
    "A *rusted* gate. %%He is a traitor.%% A guard **nods**.",
    "A *rusted* gate. <!-- a **traitor** --> A guard **nods**.",
    "A *rusted* gate. %%one\n\n# two\ntraitor%% A guard **nods**.",
    "%%traitor%% A *rusted* gate. A guard **nods** <!--\nx\n-->.",
    f"<!--\ntraitor\n-->\n{PLAIN}",
    f"{PLAIN} %%never closed\n\ntraitor",
    f"{PLAIN}\n> [!secret]- GM only\n> He is a\ntraitor.",
    f"> [!gm]\n> traitor\n\n{PLAIN}",
    f"{PLAIN}\n\n> **Secret:** GM only\n>\n> traitor",
    "A *rusted* gate. ![[traitor.png]] A guard **nods**.",
]


def quoted(text):
    return "\n".join(f"> {line}" for line in f"[!read]\n{text}".split("\n"))


@pytest.mark.parametrize("text", COMMENTED)
def test_a_passage_is_the_same_with_or_without_its_comments(text):
    plain = formatted(PLAIN, "")
    for room in (formatted(text, ""), formatted("", f"Notes.\n\n{quoted(text)}\nMore.")):
        assert room.passages == ("A rusted gate. A guard nods.",)
        assert room.styled(0) == plain.styled(0)
        assert "traitor" in room.text


@pytest.mark.parametrize("text", COMMENTED)
def test_an_import_moves_the_comments_to_the_notes(text):
    for box in (quoted(text), f"{{{{descriptive\n{text}\n}}}}"):
        gate, hall = read_adventure(f"## 1. Gate\n\n{box}\n\n## 2. Hall\n\n> Dark.", rule_set("fifth")).adventure.rooms
        assert "traitor" not in gate.read_aloud
        assert formatted(gate.read_aloud, gate.notes).passages == ("A rusted gate. A guard nods.",)
        assert "traitor" in gate.notes
        assert hall.read_aloud == "Dark."


@pytest.mark.parametrize("marks", [("%%", "%%"), ("<!--", "-->")])
def test_a_quote_that_is_commented_out_is_no_passage(marks):
    notes = f"Cold.\n\n{marks[0]}\n> [!read]\n> The duke did it.\n{marks[1]}\n\nMore."
    (room,) = read_adventure(f"## 1. Crypt {marks[0]}fake{marks[1]}\n\n{notes}", rule_set("classic")).adventure.rooms
    assert room.name == "1. Crypt"
    for shown in (formatted("", notes), formatted(room.read_aloud, room.notes)):
        assert shown.passages == ()
        assert shown.text.index("Cold") < shown.text.index("The duke did it.") < shown.text.index("More")


def test_a_comment_alone_is_nothing_to_read_aloud():
    assert formatted("%%traitor%%", "").passages == ()
    assert part_first_paragraph("%%\n\ntraitor\n\n%%\n\nA gate.")[0] == "A gate."
