"""A plan's odds are those of playing out every face, and its card holds no secret."""

from fractions import Fraction
from random import Random

import pytest

from tests.odds.oracle import plan_played_out

CAST = {
    "fifth": "pc Ash stealth +{} athletics +{} hp 4 reliable|pc Bo persuasion +{}|npc Odo perception +{}|weather bad",
    "classic": "pc Ash stealth +{} climb +{} hp 4|pc Bo climb +{}|npc Odo deaf spot +{}|"
    "effect ash Luck +3 until:2rounds",
    "graded": "pc Ash stealth +{} athletics +{} hp 4|pc Bo survival +{}|npc Odo perception +{}|weather bad|"
    "effect ash Luck +3 until:1h",
}
STEPS = {
    "fifth": "ash athletics|hide ash|wait 24h|march|hurt ash 1d6|talk bo odo persuasion 19|odo insight|ash con-save",
    "classic": "ash search dc10|ash climb|ash,bo climb dc8|hide ash|wait 1min|hurt ash 1d6|"
    "talk bo odo diplomacy|odo spot",
    "graded": "ash athletics|hide ash|wait 2h|shelter bo ash|march|hurt ash 1d6|talk bo odo appeal|odo insight",
}
AFTER_HIDING = ("search odo ash", "search odo ash", "move ash 40ft")


@pytest.mark.parametrize("rules", CAST)
@pytest.mark.parametrize("seed", range(8))
def test_a_random_plan_equals_playing_out_every_face(quick, rules, seed):
    random = Random(f"{rules} {seed}")
    table = quick(rules)
    table(*CAST[rules].format(*(random.randint(0, 8) for _ in range(4))).split("|"))
    lines = random.sample(STEPS[rules].split("|"), 3)
    if seed % 3 == 0:
        lines = [lines[0], "hide ash", random.choice(AFTER_HIDING[: 2 if rules == "classic" else 3])]
    assert table.odds(" then ".join(lines)) == plan_played_out(table.campaign, lines)


def test_choices_and_a_name_that_starts_like_or(classic):
    classic("pc Al climb +4", "npc Orc")
    choices = classic("? al climb dc15 or al climb dc10 then al climb dc10")["choices"]
    assert [each["odds"] for each in choices] == [
        {"1": "1/2", "done": "1/2"},
        {"1": "1/4", "2": "3/16", "done": "9/16"},
    ]
    assert "win" in classic.odds("al climb vs or climb")


def test_a_step_that_never_can_be_played_is_refused(classic):
    classic("pc Al", "npc Orc")
    classic.refuses("? al climb then search orc al", "not hidden")
    classic.refuses("? al climb then undo", "no step of a plan")


@pytest.mark.parametrize("rules", CAST)
def test_no_secret_changes_the_card(quick, rules):
    def card(dc, *secrets, more=""):
        table = quick(rules)
        table(
            "pc Ash", "npc Odo", f"prepare Lie stealth dc{dc} secret", f"trap Pit dc40 dc{dc} reflex dc{dc}", *secrets
        )
        plans = f"hide ash then search odo ash{more} or try ash lie or ash stealth then spring pit ash"
        return table(f"share {plans}")["players"]

    plain = card(10)
    assert [bool(option["chance"]) for option in plain["options"]] == [True, False, True]
    assert card(25) == plain
    assert card(10, "npc Imp unseen wis 30", more=" then search imp ash") == plain


def test_an_attack_with_a_miss_chance_can_come_first(classic):
    classic("pc Al climb +4", "npc Orc armor 11", "condition al blinded")
    hits = classic.odds("strike al orc +0")["hit"]
    climbs = 1 - classic.odds("al climb dc15")["failure"]
    assert classic.odds("strike al orc +0 then al climb dc15")["done"] == hits * climbs


def test_a_crowd_can_hide_and_march_in_a_plan(classic):
    classic(
        *(f"pc {name} stealth +9" for name in ["Al", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]),
        "npc Guard x10",
        "hours 8",
    )
    hidden = classic.odds("hide party")["8"]
    assert classic.odds("hide party then search guard-1 al")["1"] == 1 - hidden
    # Each of the eight needs a 12 in the ninth hour, and then Al an 11.
    assert classic.odds("march then al climb dc11")["done"] == Fraction(9, 20) ** 8 / 2
