"""Lines typed as other tables write them: spaced targets, bare dice, and more of the dice notation."""

from fractions import Fraction
from itertools import product

import pytest
from icepool import d

from gmscreen.errors import Refusal
from gmscreen.odds.dice import totals
from gmscreen.rules.dice import expression


def at_least(least, sides):
    return d(sides).map(lambda face: max(face, least))


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("d20+-5", d(20) - 5),
        ("d20 - -5", d(20) + 5),
        ("4d6k3", d(6).highest(4, 3)),
        ("4d6d1", d(6).highest(4, 3)),
        ("1d20+5 [Stealth]", d(20) + 5),
        ("1d6*10", d(6) * 10),
        ("2d6*1000-d4", (2 @ d(6)) * 1000 - d(4)),
        ("1d20min10", at_least(10, 20)),
        ("3d6min2", 3 @ at_least(2, 6)),
        ("3d6min3kl2*2", at_least(3, 6).lowest(3, 2) * 2),
    ],
)
def test_the_odds_and_every_throw_agree_with_icepool(text, oracle):
    dice = expression(text)
    ways = totals(dice)
    chances = {total: Fraction(count, sum(ways.values())) for total, count in ways.items()}
    assert chances == {total: oracle.probability(total) for total in oracle.outcomes()}
    values = [
        [term.value(list(faces)) for faces in product(range(1, term.sides + 1), repeat=term.count)]
        for term in dice.terms
    ]
    thrown = [dice.constant + sum(parts) for parts in product(*values)]
    assert {total: Fraction(thrown.count(total), len(thrown)) for total in set(thrown)} == chances


def test_a_label_is_kept_as_it_was_written():
    assert expression("1D20 + 5[Sneak <b>Attack]").text == "1d20+5 [Sneak <b>Attack]"


@pytest.mark.parametrize("text", ["d6*0", "d6min7", "d6+--1", "[Stealth]", "d6 [open", "4d6d4", "100d1000*2"])
def test_nonsense_is_refused(text):
    with pytest.raises(Refusal):
        expression(text)


@pytest.mark.parametrize("line", ["1d20+5", "/r 1d20+5", "/roll 1d20 + 5", "1d20+5 [Stealth]"])
def test_dice_alone_roll(classic, line):
    classic("pc Rolf")
    assert 6 <= classic.roll(line)[0] <= 25
    assert list(classic.odds(line).values()) == [Fraction(1, 20)] * 20


def test_multiplied_dice_have_only_their_own_totals(classic):
    assert classic.odds("1d6*10") == {str(face * 10): Fraction(1, 6) for face in range(1, 7)}


def test_a_name_is_never_taken_for_dice(classic):
    assert classic.roll("pc D20-bot spot +3", "d20 spot dc15 12") == (15, "success")


def test_a_target_may_have_a_space(classic, graded):
    classic("pc Ash")
    assert classic.roll("ash spot dc 15 15") == (15, "success")
    assert classic.roll("ash spot DC 15+1 15") == (15, "failure")
    graded("pc Ash")
    for spaced in ("lv 3", "level 3"):
        assert graded.odds(f"ash stealth {spaced}") == graded.odds("ash stealth lv3")


@pytest.mark.parametrize("line", ["search dc 15", "spot dc15", "lis dc 15"])
def test_a_skill_and_a_target_ask_who_rolls(classic, line):
    classic("pc Ash")
    classic.refuses(line, f"Who rolls.*party {line}")
    assert classic.roll(f"party {line} 15") == (15, "success")


@pytest.mark.parametrize(
    ("sentence", "line"),
    [
        ("Ilsa casts fireball", "cast ilsa fireball on …"),
        ("Ilsa uses Magic Missile at the ogre", "use ilsa magic-missile on ogre"),
        ("Ilsa attacks the ogre with a club", "use ilsa club on ogre"),
        ("Ilsa hides", "hide ilsa"),
    ],
)
def test_a_sentence_is_refused_with_the_line_that_works(classic, sentence, line):
    classic("pc Ilsa", "npc Ogre")
    classic.refuses(sentence, f"The verb comes first, as in: {line}$")
