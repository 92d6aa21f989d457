"""Blocks that print no scores: who among them is undead, and how their warnings are told."""

import pytest

from gmscreen.importers.reading import grouped
from gmscreen.importers.source import read_text
from gmscreen.rules.health import Health
from gmscreen.rules.life import Body
from gmscreen.rules.sets import rule_set

BLOCK = """{name}
Level 2 Brute
{kind}
HP 20; Bloodied 10
Initiative +3; Senses Perception +4
AC 14; Fortitude 14, Reflex 15, Will 14
{immune}
"""


@pytest.mark.parametrize(
    ("name", "kind", "immune", "life"),
    [
        ("Rattler", "Medium undead", "", "dead"),
        ("Rattler", "Medium natural animate (undead)", "", "dead"),
        ("Iron Dog", "Medium natural animate (construct)", "", "dead"),
        ("Ashen Skeleton", "", "Immune disease, poison", "dead"),
        ("Vampire Hunter", "", "", "dying"),
        ("Ghost Monk", "Medium natural humanoid", "Immune poison", "dying"),
    ],
)
def test_classic_destroys_undead_and_constructs_that_have_no_scores(name, kind, immune, life):
    rules = rule_set("classic", ())
    (who,) = read_text(BLOCK.format(name=name, kind=kind, immune=immune), rules).characters
    assert rules.life.hurt(Body(who.sheet, Health(), with_party=False), 21).health.life == life


def test_what_is_said_of_many_is_said_once():
    warnings = ["A: no score.", "A: no name.", "B: no score.", "B: no name.", "C: no score.", "A page is empty."]
    assert grouped(warnings) == ["No score. This holds for 3: A, B and C.", "A: no name.", "B: no name.", warnings[-1]]
