from random import Random

from gmscreen import samples
from gmscreen.engine.dice import Dice
from gmscreen.engine.request import Context
from gmscreen.features.scenes.editing import EditScene
from gmscreen.reports.search import search

SAMPLE = samples.sample("graded")


def found(wanted):
    return [(hit.entry.kind, hit.entry.name) for hit in search(SAMPLE, wanted)]


def test_each_kind_is_found_and_names_come_first():
    assert found("mara") == [("NPC", "Mara Voss"), ("Room", "Harbour warehouse")]
    assert found("seventh") == [("Trap", "The seventh stair"), ("Room", "Gull Tower")]
    assert found("tide table") == [("Hidden", "Tide table"), ("Room", "The Brine and Barrel")]
    assert found("kiln") == [("Fact", "The Factor")]
    assert found("midsummer") == [("False fact", "The Factor")]
    assert found(" .* ") == []


def test_case_accents_and_markup_do_not_matter():
    notes = "One two - three four five **Zoë’s**\ncafé."
    campaign = EditScene(notes=notes).play(SAMPLE, Context(Dice(Random(0)))).campaign
    (hit,) = search(campaign, "ZOES CAFE")
    assert hit.snippet.startswith("…three four five Zoë’s café.")


def test_a_hit_shows_no_markdown():
    notes = "## Vault\n\n> [!read] A _zinc_ [door](maps/b2.md) to the [[Crypt|tomb]].\n\nIt is ~~not~~ **shut**."
    campaign = EditScene(read_aloud="", notes=notes).play(SAMPLE, Context(Dice(Random(0)))).campaign
    (hit,) = search(campaign, "zinc")
    assert hit.snippet.startswith("Vault A zinc door to the tomb. It is not shut.")
    assert hit.entry.plain_text.startswith("Vault\n\nA zinc door to the tomb.\n\nIt is not shut.")
