"""A plan's odds are those of playing out every face, and its card holds no secret."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from gmscreen.commands.line import understand
from gmscreen.engine.dice import Dice
from gmscreen.engine.request import Context
from gmscreen.errors import Refusal
from gmscreen.model.hiding import hiding_state

CAST = {
    "fifth": "pc Ash stealth +{} athletics +{} hp 4 reliable|pc Bo persuasion +{}|npc Odo perception +{}|weather bad",
    "classic": "pc Ash stealth +{} climb +{} hp 4|pc Bo climb +{}|npc Odo deaf spot +{}|"
    "effect ash Luck +3 until:2rounds",
    "graded": "pc Ash stealth +{} athletics +{} hp 4|pc Bo survival +{}|npc Odo perception +{}|weather bad|"
    "effect ash Luck +3 until:1h",
}
STEPS = {
    "fifth": "ash athletics|hide ash|wait 24h|march|hurt ash 1d6|talk bo odo persuasion|odo insight|ash con-save",
    "classic": "ash search dc10|ash climb|ash,bo climb dc8|hide ash|wait 1min|hurt ash 1d6|"
    "talk bo odo diplomacy|odo spot",
    "graded": "ash athletics|hide ash|wait 2h|shelter bo ash|march|hurt ash 1d6|talk bo odo appeal|odo insight",
}
AFTER_HIDING = ("search odo ash", "search odo ash", "move ash 40ft")


class _Dice(Dice):
    """They show the script's faces and then 1, and note their sides."""

    def __init__(self, script):
        super().__init__(Random(0))
        self.script = script
        self.sides = []

    def _faces(self, wanted):
        first = len(self.sides)
        self.sides += [wanted.sides] * wanted.count
        return tuple(self.script[place] if place < len(self.script) else 1 for place in range(first, len(self.sides)))


def every_face(campaign, request):
    scripts = [[]]
    while scripts:
        script = scripts.pop()
        dice = _Dice(script)
        after, event = request.play(campaign, Context(dice))
        if len(dice.sides) > len(script):
            scripts += [[*script, face] for face in range(1, dice.sides[len(script)] + 1)]
            continue
        chance = Fraction(1)
        for sides in dice.sides:
            chance /= sides
        yield after, event, chance


def goes_well(line, before, after, event):
    if line.startswith(("hide", "move")):
        return hiding_state(after, after.party[0]) == "hidden"
    if line.startswith("talk") and before.rules.talk.moves_attitude:
        ladder = before.rules.talk.ladder
        was, now = (ladder.index(each.attitude(each.npcs_here[0])) for each in (before, after))
        return now > was or now == len(ladder) - 1
    if line.startswith(("odo", "search")):
        return not any(roll.succeeded for roll in event.rollers)
    return all(roll.succeeded for roll in event.rollers)


def played_out(campaign, lines):
    found = Counter()
    going = {"": (campaign, Fraction(1))}
    for number, line in enumerate(lines, 1):
        request = understand(line, campaign).meaning
        following = {}
        for before, chance in going.values():
            try:
                ways = list(every_face(before, request))
            except Refusal:
                found[str(number)] += chance
                continue
            for after, event, likely in ways:
                if goes_well(line, before, after, event):
                    key = repr((after.cast, after.scene, after.clock, after.road.lifts, after.road.hindered))
                    following[key] = (after, following.get(key, (None, 0))[1] + chance * likely)
                else:
                    found[str(number)] += chance * likely
        going = following
    found["done"] = sum(chance for _, chance in going.values())
    return +found


@pytest.mark.parametrize("rules", CAST)
@pytest.mark.parametrize("seed", range(8))
def test_a_random_plan_equals_playing_out_every_face(quick, rules, seed):
    random = Random(f"{rules} {seed}")
    table = quick(rules)
    table(*CAST[rules].format(*(random.randint(0, 8) for _ in range(4))).split("|"))
    lines = random.sample(STEPS[rules].split("|"), 3)
    if seed % 3 == 0:
        lines = [lines[0], "hide ash", random.choice(AFTER_HIDING[: 2 if rules == "classic" else 3])]
    assert table.odds(" then ".join(lines)) == played_out(table.campaign, lines)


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
