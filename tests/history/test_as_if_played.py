"""Correcting a die equals having rolled it so, and retracting a step equals never having played it."""

import re
from contextlib import nullcontext, suppress
from random import Random
from typing import NamedTuple, get_args
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from gmscreen.catalogue import AnyRequest
from gmscreen.commands.line import understand
from gmscreen.engine.dice import Dice
from gmscreen.engine.request import Request
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.features.care.first_aid import Stabilize
from gmscreen.features.cast.kinds import AddCreatures, EditKind
from gmscreen.features.fight.recharging import SpendUse
from gmscreen.features.fight.spells import CastSpell
from gmscreen.features.scenes.groups import GiveKind, TakeOut
from gmscreen.features.tasks.investigation import FillBlank
from gmscreen.history import steps
from gmscreen.importers.block_texts import block_edit
from gmscreen.model.actions import Area
from gmscreen.model.campaign import Campaign
from gmscreen.model.draws import Role
from gmscreen.model.kinds import Kind
from gmscreen.model.powers import Inflicted, Power, PowerSave, Repertoire, Spell, Uses
from gmscreen.rules.sets import RULE_SETS
from gmscreen.rules.sheet import Sheet

SEEDS = range(25)
# {} stands for the rollers' dice.
SHARED = """hide ash {}|hide ash {}|move ash 30ft {}|search odo ash {}|attack ash|done ash|noise ash|ash,bo stealth {}
ash stealth {} +1d4|ash strength {} vs odo strength|attempt ash lock stealth {}|attempt ash,bo lock stealth {}|march {}
march {}|weather bad|weather fair|hours 8|rest|shelter ash bo {}|forage ash {}|navigate ash {}|map off|wait 2h
effect ash Luck +3 until:3h|npc Rat|remove rat|pc Cy|rename bo Bob|scene Cellar|enter odo|roll 2d6|note Hm|supplies 4
split bo Attic|scene Attic|gather|apart ash odo 30ft
set party hp 6|fight {}|fight {}|turn|turn|delay|fight end|hurt bo 2d6|heal bo 1d4
death-save bo {}|strike odo ash +3 {}
condition ash prone until:2rounds|trap Pit dc9 dc12 1d6|look ash pit {}|disarm ash pit {}|spring pit bo
try ash gem {}|set odo progress 1|setback odo"""
OWN = {
    "fifth": """talk ash odo persuasion {}|talk ash odo deception {}|bo stealth {} aid ash|pace slow|short-rest
    short-rest bo 1d8|xp 50|loot 5 gp
    investigate ash history salt {}|ash dex-save {}|condition ash poisoned|stabilize ash bo {}
    cast ash bless on bo|cast bo hold-person on odo dc12 {}|concentration bo {}|shake-off odo paralyzed {}""",
    "classic": """talk ash odo diplomacy {}|talk ash odo diplomacy {} task:toll|ash climb {} aid bo
    investigate ash gather-information salt {}|ash appraise {} task:ring|bo gather-information {}""",
    "graded": """talk ash odo appeal {}|talk ash odo appeal deceive {}|investigate ash research salt {}|fill salt Chalk
    afflict bo disease Fever|recover bo fever {}|treat ash bo fever {}|bo endurance {}|ash arcana {} edge adv
    ask ash insight q1 {}|stabilize ash bo {}""",
}
OPENING = {
    "fifth": ("pc Ash stealth expertise survival proficient reliable", "prepare Gem arcana"),
    "classic": ("pc Ash stealth +6 survival +4", "prepare Gem appraise"),
    "graded": ("pc Ash stealth +4 survival trained medicine trained", "prepare Gem arcana"),
}


class Played(NamedTuple):
    number: int
    template: str
    request: Request
    before: Campaign


@pytest.fixture(autouse=True)
def fated(monkeypatch):
    """Each die that the app rolls depends on its step's label and its purpose, and not on what was rolled before.

    So a second evening gets the same dice as the first. The list holds every die that the app was asked for.
    """
    asked = []
    play = steps.play

    def labelled(campaign, request, context, line):
        context.dice.label = line
        return play(campaign, request, context, line)

    def faces(dice, wanted):
        asked.append((dice.label, wanted.key, wanted.count))
        random = Random(f"{dice.label} {wanted.key}")
        if wanted.role is Role.ORDER:
            return tuple(random.sample(range(wanted.count), wanted.count))
        return tuple(random.randint(1, wanted.sides) for _ in range(wanted.count))

    monkeypatch.setattr(steps, "play", labelled)
    monkeypatch.setattr(Dice, "_faces", faces)
    return asked


def opened(quick, rules):
    evening = quick(rules)
    evening(
        *OPENING[rules],
        "pc Bo",
        "npc Odo",
        "challenge Lock 3",
        "fact Salt true Cut",
        "fact Salt false Pure",
    )
    return evening


def at_random(evening, rules, random, script=""):
    """Plays 30 steps, some with real dice."""
    templates = (script or f"{SHARED}|{OWN[rules]}|{OWN[rules]}").replace("\n", "|").split("|")
    played = []
    while len(played) < 30:
        template = random.choice(templates)
        face = random.randint(1, 20)
        before = evening.campaign
        with suppress(Refusal):
            line = template.format(random.choice(["", "", face, f"={face}"]))
            request = understand(line, before, evening.game.library).meaning
            entry = evening.game.apply(request, line=f"{random.random()}")
            played.append(Played(entry.number, template, request, before))
    return played


def as_meant(step):
    """A filled blank stays true or false, and first aid was for someone who was dying or who was not."""
    if isinstance(step.request, FillBlank):
        return step.request.as_logged(step.before)
    if isinstance(step.request, Stabilize):
        return replace(step.request, was_dying=step.before.cast[step.request.patient].health.dying)
    return step.request


def with_dice_by_name(thrown):
    """A real die stays with whoever threw it, if they still roll. The app rolls any that they now lack."""
    real = {draw.key: draw for draw in thrown if draw.real}
    rolled = Dice._filled

    def filled(dice, wanted):
        had = real.get(wanted.key)
        if had and (had.called is not None or had.count == wanted.count):
            return replace(had, count=wanted.count)
        drawn = rolled(dice, wanted)
        return replace(drawn, faces=(*had.faces, *drawn.faces[had.count :])[: wanted.count]) if had else drawn

    return patch.object(Dice, "_filled", filled)


def afresh(quick, rules, first, played):
    """Another evening of these steps, with the same labels and ids. It leaves out those that are refused."""
    second = opened(quick, rules)
    for step in played:
        second.game.campaign = replace(second.campaign, next_id=step.before.next_id)
        request = as_meant(step)
        logged = first.game.entry(step.number).step
        dice = nullcontext()
        if isinstance(request, Rolling) and not request.is_allowed(second.campaign):
            request = request.unthrown()
            dice = with_dice_by_name(logged.draws)
        with dice, suppress(Refusal):
            second.game.apply(request, line=logged.line)
    return second


def story(evening):
    entries = [line.entry for line in evening.game.log() if line.counts and line.entry.event.area is not Area.HISTORY]
    return [(entry.clock, entry.scene, entry.event) for entry in entries]


def state(campaign):
    """Without the numbers that depend on how many steps were ever played."""
    campaign = campaign.with_road(ledger=tuple(replace(hour, entry=0) for hour in campaign.road.ledger))
    return replace(campaign, next_id=0), list(campaign.cast), list(campaign.scenes)


def with_other_dice(evening, played, random):
    """Corrects one step that rolled, and gives the steps as they should have been."""
    dice = {
        step.number: [draw.count for draw in entry.step.draws if draw.role is Role.ROLLER]
        for step in played
        for entry in evening.game.standing_steps()
        if entry.number == step.number
    }
    chosen = random.choice([step for step in played if dice.get(step.number)])
    if random.random() < 0.2:
        faces = " ".join(f"={random.randint(0, 25)}" for _ in dice[chosen.number])
    else:
        faces = " ".join(str(random.choice([1, 20, random.randint(2, 19)])) for _ in range(sum(dice[chosen.number])))
    evening(f"correct {chosen.number} {faces} force")
    request = understand(chosen.template.format(faces), chosen.before, evening.game.library).meaning
    return [step._replace(request=request) if step is chosen else step for step in played]


def without_one(evening, played, random):
    chosen = random.choice(played)
    evening(f"retract {chosen.number} force")
    return [step for step in played if step is not chosen]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("change", [with_other_dice, without_one])
def test_a_changed_evening_is_as_if_played_so(quick, fated, change, rules, seed):
    random = Random(f"{rules} {seed}")
    evening = opened(quick, rules)
    played = at_random(evening, rules, random)
    as_played = state(evening.campaign), story(evening)
    rolled = set(fated)
    fated.clear()

    wanted = change(evening, played, random)
    assert rolled.isdisjoint(fated), "a die that it had was rolled again"
    second = afresh(quick, rules, evening, wanted)
    assert story(evening) == story(second)
    assert state(evening.campaign) == state(second.campaign)

    evening("undo")
    assert (state(evening.campaign), story(evening)) == as_played
    evening("redo")
    assert (state(evening.campaign), story(evening)) == (state(second.campaign), story(second))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("change", [with_other_dice, without_one])
def test_a_changed_fight_with_powers_is_as_if_played_so(quick, change, rules, seed):
    def armed():
        evening = quick(rules)
        evening("pc Ash hp 300 armor 12 resist fire", "npc Odo", "power odo Bite +3 1d4 1d6 fire crit19")
        evening("power odo Gas dex dc12 half 2d6 fire dazed" if rules != "fifth" else "power odo Gas dex dc12 half 2d6")
        return evening

    random = Random(f"{rules} {seed}")
    evening = armed()
    played = at_random(evening, rules, random, "use odo bite on ash {}|use odo gas on ash {}|heal ash 2")
    second = armed()
    for step in change(evening, played, random):
        second.game.apply(step.request, line=evening.game.entry(step.number).step.line)
    assert story(evening) == story(second)
    assert state(evening.campaign) == state(second.campaign)


COUNTED = """use odo roar on ash {}|use odo roar on ash {}|uses odo roar 0|uses odo roar 1|recharge odo roar {}|turn
power odo Roar +2 1d2 recharge5|power odo Roar none|xp set ash 7|xp 5|loot 2 gp"""
SPELLS = """cast ash moonbeam on odo dc12 {}|cast ash bless on ash|hurt ash 2|concentration ash {}|concentration ash end
add troll|hurt troll 99"""


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("change", [with_other_dice, without_one])
def test_changed_uses_and_spells_are_as_if_played_so(quick, change, rules, seed):
    random = Random(f"{rules} {seed}")
    evening = opened(quick, rules)
    script = f"{COUNTED}|{SPELLS}|fight {{}}|ash stealth {{}}|set ash hp 300 armor 12"
    played = at_random(evening, rules, random, script)
    second = afresh(quick, rules, evening, change(evening, played, random))
    assert story(evening) == story(second)
    assert state(evening.campaign) == state(second.campaign)


HOWL = Power("Howl", uses=Uses("day", 2))
TRIP = Power("Trip", save=PowerSave("wis"), inflicts=(Inflicted("prone", save_ends=True),))
WOLF = Kind("Wolf", Sheet(traits={"hp": 9, "armor": 12}), Repertoire((HOWL,)))
# Later steps depend on earlier ones: the wolf lives or dies by the jab, the new kind and the new block.
WITH_CREATURES = (
    "set ash hp 40 armor 12",
    lambda evening: AddCreatures(WOLF),
    "power ash Jab +3 12",
    "power wolf Roar +2 3 recharge5",
    lambda evening: SpendUse(evening.who("Wolf").id, HOWL),
    lambda evening: EditKind(evening.who("Wolf").kind, replace(WOLF, sheet=WOLF.sheet.with_trait("hp", 20))),
    "use ash jab on wolf {19}",
    "use wolf roar on ash {19}",
    "recharge wolf roar 6",
    "uses wolf howl 2",
    lambda evening: SpendUse(evening.who("Wolf").id, HOWL),
    lambda evening: block_edit(evening.campaign, evening.who("Wolf").id, "Wolf\nAC 14\nHP 30\nBite +3 (1d4+1)"),
    lambda evening: CastSpell(
        evening.who("Ash").id, Spell("Trip", 1, concentration=True, power=TRIP), (evening.who("Wolf").id,), dc=40
    ),
    "shake-off wolf prone {2}",
    "hurt ash 4",
    "concentration ash {19}",
    "concentration ash end",
    "power wolf Roar none",
    "short-rest ash 1d8",
    "xp 50",
    "xp set ash 7",
    "loot 5 gp",
    lambda evening: GiveKind((evening.who("Wolf").id,), replace(WOLF, name="Worg")),
    lambda evening: TakeOut((evening.who("Wolf").id,)),
)
CREATURE_MODULES = ("kinds", "blocks", "powers", "own_powers", "spells", "recharging", "due_saves", "hit_dice")


def with_creatures(evening):
    """Plays the steps above that these rules allow. A number in braces is a real d20."""
    played = []
    for place, move in enumerate(WITH_CREATURES):
        before = evening.campaign
        with suppress(Refusal):
            template = "" if callable(move) else re.sub(r"{\d+}", "{}", move)
            request = move(evening) if callable(move) else understand(re.sub("[{}]", "", move), before).meaning
            played.append(Played(evening.game.apply(request, line=str(place)).number, template, request, before))
    return played


@pytest.mark.parametrize("rules", RULE_SETS)
def test_each_step_with_creatures_may_be_retracted_or_corrected(quick, rules):
    evening = opened(quick, rules)
    played = with_creatures(evening)
    changes = {f"retract {chosen.number}": [step for step in played if step is not chosen] for chosen in played}
    for chosen in (step for step in played if "{}" in step.template):
        for face in (1, 20):
            other = chosen._replace(request=understand(chosen.template.format(face), chosen.before).meaning)
            changes[f"correct {chosen.number} {face}"] = [other if step is chosen else step for step in played]
    for line, wanted in changes.items():
        evening(f"{line} force")
        second = afresh(quick, rules, evening, wanted)
        assert (story(evening), state(evening.campaign)) == (story(second), state(second.campaign)), line
        evening("undo")


def test_no_request_about_creatures_is_left_out(quick):
    seen = {type(step.request) for step in with_creatures(opened(quick, "fifth"))}
    for request in get_args(AnyRequest):
        *_, feature, module = request.__module__.split(".")
        assert request in seen or not (feature == "spoils" or module in CREATURE_MODULES), request
