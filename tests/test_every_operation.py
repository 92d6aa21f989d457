"""What holds for every request in the catalogue.

Undo and redo are exact, it reads back, a correction plays it again alike, it tells the players no secret, and saving
then loading changes nothing.
"""

from contextlib import closing, suppress
from random import Random
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gmscreen import samples
from gmscreen.advice.choices import kept
from gmscreen.catalogue import AnyRequest, KeepRehearsed, RehearsedStep, Together, read, written
from gmscreen.commands.line import run, understand
from gmscreen.engine.request import Request
from gmscreen.engine.rolling import Rolling
from gmscreen.errors import Refusal
from gmscreen.features.campaign import notes
from gmscreen.features.campaign.restoring import Restore
from gmscreen.features.care import wounds
from gmscreen.features.cast import importing
from gmscreen.features.cast.kinds import AddCreatures, EditKind
from gmscreen.features.cast.rolled_creatures import AddRolledCreatures
from gmscreen.features.cast.roster import BringBack
from gmscreen.features.checks.free_dice import ThrowDice
from gmscreen.features.checks.prepared import SubstituteSkill
from gmscreen.features.fight import turns
from gmscreen.features.fight.recharging import SpendUse
from gmscreen.features.fight.spells import CastSpell
from gmscreen.features.maps import editing as maps
from gmscreen.features.maps import uncovering
from gmscreen.features.scenes import adventure, loading, prep
from gmscreen.features.scenes.choices import AddChoice, EditChoice, SetChoices
from gmscreen.features.scenes.editing import DuplicateScene, EditScene, MoveScene, RemoveScene
from gmscreen.features.scenes.groups import GiveKind, TakeOut
from gmscreen.features.scenes.pictures import AddPictures, SetPortrait
from gmscreen.features.stealth.exposure import Suspect
from gmscreen.features.tables.rolling import RollTable
from gmscreen.features.tasks import challenges, investigation
from gmscreen.features.travel.encounters import SetEncounters
from gmscreen.features.travel.march import March
from gmscreen.features.travel.road import SetRoad
from gmscreen.game import Game
from gmscreen.importers.block_texts import block_edit
from gmscreen.importers.source import read_text
from gmscreen.model.adventure import Adventure, Occupants, Room
from gmscreen.model.character import Concentration, Effect, EndingSave
from gmscreen.model.kinds import Kind
from gmscreen.model.maps import Rectangle
from gmscreen.model.pictures import Picture
from gmscreen.model.powers import Power, Repertoire, Spell, Uses
from gmscreen.model.random_tables import Encounters, RandomTable, TableRow
from gmscreen.players import record
from gmscreen.players.order import order
from gmscreen.reports import recap
from gmscreen.reports.evenings import last_evening
from gmscreen.rules.sheet import Sheet
from gmscreen.storage.store import Store
from gmscreen.table.table import Table

OMENS = RandomTable("Canary", "d6", (TableRow(1, 3, "Canary"), TableRow(4, None, "Two canaries")))
LINES = """pc New|npc Rat x2|set {a} dex 15 stealth +3|set {a} hidden 15|set {a} away|rename {n} Other|duplicate {a}
seat {a} last|remove {n}|scene Elsewhere|next|enter {n}|leave {n}|threat on|effect {a} luck +1 until:2h|wait 3h
effect scene fog -2 until:scene|clock 09:30|note Hm|read-aloud Hush|prepare Wall stealth|route Far 9mi|{a} stealth
way-sneak|way-talk none
party strength|{a} strength vs {n} strength|{a} stealth aid {b}|roll 4d6kh3|compare {a},{b} strength|hide {a}|done {a}
cover {a} none|move {a} 40ft|noise {a}|attack {a}|reveal {a}|search {n} {a}|talk {a} {n} {talk}|sway {n} {talk} adv
talk {a} {n} {lie}
set {n} progress 2|setback {n}|journey Far 20mi|weather bad|map off|march|march x9|navigate {a}|shelter {a} {b}|rest
split {b} Cellar|scene Cellar|gather|apart {a} {n} 40ft
march day|march goal|camp|peril none|peril injury Sprain|symptom road sprain 1 Limps -2 athletics
forage {a}|afflict {a} poison Venom|diagnose {a} venom disease Venom|recover {a} venom|treat {b} {a} venom|detect {a}
stabilize {a} {b}|mend {a} {n}|fact Salt true Cut|investigate {a} {learn} salt|fill salt Chalk|challenge Lock 2
attempt {a} lock stealth|conceal Door dc14|ask {a} insight q1|conversation|ritual {a}|rule check.passive 11
trap Pit dc20 dc18 reflex dc14 1d6|look {a} pit|disarm {a} pit|spring pit party
fight|turn|delay|order {a} last|fight leave {b}|fight join {b}|fight end|set party hp 9 armor 12
hurt {a} 11|heal {a} 1d4|hurt party 2d6 save {save}
xp 300|xp|xp set {a} 50|loot 50 gp|loot -20 gp|short-rest {a} 1d8 {b} 1d6:3
death-save {a}|second-wind {b}|short-rest|condition {a} prone until:2rounds|strike {n} {a} +3"""
CASTS = {
    "fifth": {
        "a": "isaude",
        "b": "maro",
        "n": "ferryman",
        "talk": "persuasion",
        "lie": "deception",
        "learn": "history",
        "save": "dex-save",
    },
    "graded": {
        "a": "dara",
        "b": "eli",
        "n": "mara",
        "talk": "appeal",
        "lie": "appeal deceive",
        "learn": "research",
        "save": "",
    },
    "classic": {
        "a": "pim",
        "b": "korga",
        "n": "reeve",
        "talk": "diplomacy",
        "lie": "intimidate",
        "learn": "gather-information",
        "save": "reflex",
    },
}
FACE = Picture(f"{'a' * 64}.png", 4, 3, "Canary")
PICTURES = (
    lambda c: AddPictures((FACE,)),
    "picture caption 1 Canary too",
    lambda c: SetPortrait(next(iter(c.cast)), FACE),
    "portrait {n} picture 1",
    lambda c: AddPictures((FACE,)),
    "picture remove 1",
)
OTHERS = (
    lambda c: challenges.SetPips("Lock", successes=1),
    lambda c: investigation.NameTopic("Chalk"),
    lambda c: investigation.EditFact("Salt", 0, False, "Pure"),
    lambda c: importing.ImportCharacters(read_text("Name,Str\nDara,18\nZed,9", c.rules).characters),
    lambda c: EditScene(chapter="Canary", is_note=not c.scene.is_note),
    lambda c: adventure.ImportAdventure(
        Adventure((Room("Canary", is_note=True), Room("2. Vault", chapter="Canary", pictures=(FACE,)))),
        start=True,
        maps=(FACE,),
    ),
    lambda c: adventure.ImportAdventure(Adventure((Room("1. Hall", cast=(Occupants("Orc", 2),)),)), True, True),
    lambda c: loading.LoadScene(c.scene, tuple(c.npcs_here), kinds=c.kinds),
    lambda c: AddCreatures(Kind("Eel", Sheet(traits={"hp": 4}), text="It bites."), 2),
    lambda c: EditKind(max(c.kinds, default=0), Kind("Eel", Sheet(traits={"hp": 6}))),
    lambda c: GiveKind(c.scene.cast[-1:], Kind("Pike", Sheet(traits={"hp": 8}))),
    lambda c: TakeOut(c.scene.cast[-1:]),
    lambda c: block_edit(c, max(c.cast), "Eel\nAC 14\nHP 9\nBite +3 (1d4+1)"),
    lambda c: BringBack(next(iter(c.removed), 0)),
    lambda c: Restore(samples.sample(c.rule_set), "then"),
    lambda c: notes.LeaveOutOfRecap(1),
    lambda c: Suspect((next(iter(c.cast)),)),
    lambda c: SetChoices((kept("Rest", [EditScene(threat=True)]),), "Which?"),
    lambda c: AddChoice(kept("Wait", [EditScene(threat=True)])),
    lambda c: EditChoice(0, kept("Rest", [EditScene(threat=True)]), name="Sleep"),
    lambda c: turns.SetInitiative(next(iter(c.cast)), 30),
    lambda c: SubstituteSkill("Juggling", "Stealth"),
    lambda c: notes.RenameCampaign("Renamed"),
    lambda c: KeepRehearsed((RehearsedStep(EditScene(threat=True), c.live, c.next_id),)),
    lambda c: DuplicateScene(c.live),
    lambda c: MoveScene(c.live, None, "Below"),
    lambda c: RemoveScene(max(c.scenes)),
    lambda c: prep.Discard("concealed", "Door"),
    lambda c: wounds.RollDamage((next(iter(c.cast)),), "1d4"),
    lambda c: ThrowDice("2d6+1"),
    lambda c: RollTable(OMENS, c.live),
    lambda c: AddRolledCreatures(Kind("Eel", Sheet(traits={"hp": 4})), "1d3"),
    lambda c: SetEncounters(Encounters(OMENS, c.live, 5)),
    lambda c: Together("Met", (SetEncounters(Encounters(OMENS, c.live, 6)), SetRoad(hours=3, map=True), March())),
    lambda c: Together("Both", (notes.RenameCampaign("One"), EditScene(threat=False))),
)
PLAN = Picture("c" * 64 + ".png", 900, 600)
PLAN_ID = maps.map_id(PLAN)
ON_A_MAP = (
    lambda c: maps.AddMap(PLAN, "Canary", c.live),
    lambda c: maps.RenameMap(PLAN_ID, "Canary cellars"),
    lambda c: maps.PlacePin(PLAN_ID, max(c.scenes), 10, 20),
    lambda c: maps.SetRoomArea(PLAN_ID, c.live, (Rectangle(0, 0, 90, 60),)),
    lambda c: maps.SetGrid(PLAN_ID, 30.0),
    lambda c: uncovering.RoomFog(PLAN_ID, c.live),
    lambda c: uncovering.BrushFog(PLAN_ID, ((5, 5), (400, 300)), 20),
    lambda c: uncovering.RectangleFog(PLAN_ID, Rectangle(0, 0, 50, 500), covers=True),
    lambda c: maps.RemovePin(PLAN_ID, c.live),
    lambda c: maps.RemoveMap(PLAN_ID),
)
MOVES = [*LINES.replace("\n", "|").split("|"), *PICTURES, *OTHERS, *ON_A_MAP]


BREATH = Power("Breath", uses=Uses("recharge", recharge=5))
FOG = Spell("Fog", 1, concentration=True)
WYRM = Kind("Wyrm", repertoire=Repertoire((BREATH,)))


def spellbound(campaign):
    effects = (Effect("Dazed", 0, condition=True, save=EndingSave()),)
    return campaign.with_characters(
        *(replace(pc, effects=effects, concentration=Concentration("Fog")) for pc in campaign.pcs)
    )


def ordered(campaign):
    """Equal mappings may differ in order, and here order is the seating."""
    return campaign, list(campaign.cast), list(campaign.scenes), list(campaign.removed)


def with_secrets(game):
    """Everything that is called Canary is for the GM alone."""
    for line in ("npc Canary unseen", "scene-notes Canary", "note Canary"):
        game.apply(understand(line, game.campaign).meaning)


def known_to_players(game):
    public = record.evening(game.campaign, last_evening(game.log()))
    turns = order(game.campaign) if game.campaign.scene.fight else None
    return str((recap.for_players(public, rolls=True), record.handout(game.campaign), turns))


def assert_a_correction_replays_alike(game, number):
    """Entry `number` is a die that decided nothing, so every step since must come out as it did."""
    was = ordered(game.campaign), [entry.event for entry in game.standing_steps() if entry.number > number]
    run(Table(game), f"correct {number} 2")
    assert (ordered(game.campaign), [entry.event for entry in game.standing_steps() if entry.number > number]) == was
    game.undo()


def played(folder, rules, moves, seed):
    with closing(samples.create_sample(folder, rules)) as store:
        game = Game(store, Random(seed))
        with_secrets(game)
        idle_die = game.apply(understand("roll 1d6", game.campaign).meaning)
        states = [game.campaign]
        kinds = set()
        for move in moves:
            with suppress(Refusal):
                campaign = game.campaign
                request = (
                    move(campaign) if callable(move) else understand(move.format(**CASTS[rules]), campaign).meaning
                )
                game.apply(request, force=True)
                states.append(game.campaign)
                kinds.add(type(request))
                assert read(written(request)) == (request.unthrown() if isinstance(request, Rolling) else request)
            assert game.campaign is states[-1]
        assert "Canary" not in known_to_players(game)
        assert_a_correction_replays_alike(game, idle_die.number)
        for state in states[-2::-1]:
            game.undo()
            assert ordered(game.campaign) == ordered(state)
        for state in states[1:]:
            game.redo()
            assert ordered(game.campaign) == ordered(state)
        log = list(game.newest_first())
    with closing(Store.open(folder)) as store:
        assert ordered(store.campaign) == ordered(states[-1])
        assert list(store.newest_first()) == log
    return kinds


@pytest.mark.parametrize("rules", CASTS)
@settings(max_examples=3)
@given(moves=st.permutations(MOVES), seed=st.integers(0, 99))
def test_in_any_order(tmp_path_factory, rules, moves, seed):
    assert played(tmp_path_factory.mktemp("any"), rules, moves, seed)


def test_no_operation_is_left_out(tmp_path):
    def kinds(base):
        return {kind for child in base.__subclasses__() for kind in (child, *kinds(child))}

    shuffled = (Random(seed).sample(MOVES * 2, len(MOVES) * 2) for seed in range(3))
    rare = ["set {a} hidden 9", "search {n} {a}", "afflict {b} poison X", "diagnose {b} x injury Y", "remove guard"]
    rare = ["mend {a} {n}", "sway {n} {talk} adv", "set {n} progress 2", "setback {n}", *rare]
    shuffled = ([*rare, OTHERS[5], *moves] for moves in shuffled)
    seen = set().union(*(played(tmp_path / str(n), "graded", moves, n) for n, moves in enumerate(shuffled)))
    seen |= played(tmp_path / "care", "graded", ["afflict {a} poison Venom", "treat {b} {a} venom"], 0)
    seen |= played(tmp_path / "recovery", "graded", ["afflict {a} poison Venom", "recover {a} venom"], 0)
    parts = ["afflict {a} poison Venom", "symptom {a} venom 1 Pale", "prepare Wall stealth", "outcome wall weak Slow"]
    seen |= played(tmp_path / "parts", "graded", [*parts, "rule level.1 weak 9"], 0)
    seen |= played(tmp_path / "peril", "graded", ["peril injury Sprain", "symptom road sprain 1 Limps -2 athletics"], 0)
    seen |= played(tmp_path / "places", "classic", ["apart {a} {b} 40ft", "split {b} Cellar", "gather"], 0)
    trap = ["trap Pit dc20 dc18", "look {a} pit", "disarm {a} pit", "spring pit party"]
    trap += ["conceal Door dc14", lambda c: prep.Discard("concealed", "Door")]
    seen |= played(tmp_path / "trap", "classic", trap, 0)
    seen |= played(tmp_path / "turns", "classic", ["fight", "turn", "fight end"], 0)
    fight = ["fight", "delay", "order {a} last", "fight leave {b}", "fight join {b}", "set {a} dying", "death-save {a}"]
    seen |= played(tmp_path / "fight", "graded", [*fight, lambda c: turns.SetInitiative(c.party[0].id, 3)], 0)
    wounds = ["set {a} dying", "death-save {a} to-the-end", "massive-damage {b}"]
    seen |= played(tmp_path / "wounds", "classic", wounds, 0)
    tasks = ["challenge Lock 2", "attempt {a} lock stealth", OTHERS[0], "fact Salt true Cut", OTHERS[2]]
    seen |= played(tmp_path / "tasks", "graded", tasks, 0)
    blanks = ["fact Salt true Cut", "investigate {a} {learn} salt", "fill salt Chalk"]  # Any die deals blanks.
    filled = played(tmp_path / "blanks", "graded", blanks, 0)
    assert investigation.FillBlank in filled
    seen |= filled
    choices = [lambda c: SetChoices((kept("Rest", [EditScene(threat=True)]),), "Which?")]
    choices += [lambda c: EditChoice(0, c.scene.choices[0], name="Sleep")]
    choices += [lambda c: AddCreatures(Kind("Eel")), lambda c: EditKind(max(c.kinds), Kind("Conger"))]
    seen |= played(tmp_path / "choices", "graded", choices, 0)
    counted = [lambda c: AddCreatures(WYRM), lambda c: SpendUse(max(c.cast), BREATH), "recharge wyrm breath"]
    seen |= played(tmp_path / "uses", "classic", [*counted, "uses wyrm breath 0"], 0)
    held = [lambda c: Restore(spellbound(c), "then"), "shake-off {a} dazed", "concentration {a} dc1"]
    seen |= played(
        tmp_path / "held", "fifth", [*held, "concentration {a} end", lambda c: CastSpell(c.party[0].id, FOG)], 0
    )
    powers = ["power {n} Bite +5 1d6 fire prone 1/day", "set {a} resist fire armor 5 deals 9", "use {n} bite on {a}"]
    seen |= played(tmp_path / "powers", "fifth", [*powers, "power {n} Bite none"], 0)
    seen |= played(tmp_path / "spoils", "fifth", ["short-rest {a} 1d8", "xp 9", "xp set {a} 5", "loot Key"], 0)
    seen |= played(tmp_path / "map", "fifth", ON_A_MAP, 0)
    seen |= played(tmp_path / "pictures", "fifth", PICTURES, 0)
    seen |= played(tmp_path / "contest", "classic", ["talk {a} {n} {lie}"], 0)
    assert {kind for kind in kinds(Request) if not kind.__subclasses__()} == seen == set(get_args(AnyRequest))
