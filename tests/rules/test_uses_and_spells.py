"""Counted uses, a turn's upkeep, Legendary Resistance, spells and concentration."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from gmscreen.engine.approach import Approach, Given
from gmscreen.errors import Forbidden
from gmscreen.features.cast.kinds import AddCreatures
from gmscreen.features.fight import aiming, uses
from gmscreen.features.fight.due_saves import KeepConcentration, SaveToEnd
from gmscreen.features.fight.offers import of_saves
from gmscreen.features.fight.recharging import SpendUse
from gmscreen.features.fight.spells import CastSpell
from gmscreen.features.fight.turns import EndTurn
from gmscreen.model.changes.common import Said
from gmscreen.model.changes.fight import SaveDue
from gmscreen.model.kinds import Kind
from gmscreen.model.powers import Casting, Inflicted, KnownSpell, Power, PowerSave, Repertoire, Spell, Uses
from gmscreen.players import sharing
from gmscreen.players.order import order
from gmscreen.players.witnessed import Witness
from gmscreen.rules.damage import DamagePart
from gmscreen.rules.sets import RULE_SETS
from gmscreen.table import next_steps
from gmscreen.table.preview import preview
from gmscreen.table.roles import PartyRoles
from gmscreen.table.targeting import first_victims_of_spell

BURN = Power("Burn", inflicts=(Inflicted(ongoing=DamagePart("5", "fire"), save_ends=True),))


def add(table, name, **repertoire):
    table.game.apply(AddCreatures(Kind(name, repertoire=Repertoire(**repertoire))))
    table(f"set {name} hp 100")
    return table.who(name).id


def offers(table):
    return {offer.text: offer for offer in next_steps.after(table.campaign, table.game.last_step())}


@pytest.mark.parametrize("rules", RULE_SETS)
def test_each_refill_brings_back_its_own_and_the_lesser_ones(quick, rules):
    table = quick(rules)
    add(table, "Imp", powers=tuple(Power(per.title(), uses=Uses(per)) for per in ("day", "rest", "encounter")))
    table("pc Ash", "fight", "use imp day", "use imp rest", "use imp encounter")
    table.forbids("use imp day", "no use of Day left")
    table("fight end")
    assert table.status("imp")["powers"] == {"Day": 0, "Rest": 0, "Encounter": 1}
    if table.campaign.rules.life.short_rest_seconds:
        table("short-rest")
        assert table.status("imp")["powers"] == {"Day": 0, "Rest": 1, "Encounter": 1}
    table("rest")
    assert table.status("imp")["powers"] == {"Day": 1, "Rest": 1, "Encounter": 1}
    table.refuses("uses imp day 2", "What is left of Day")


def test_two_breaths_share_one_recharge_which_the_turn_rolls_and_a_correction_changes(quick):
    table = quick("fifth")
    breath = Uses("recharge", recharge=5, shared="Breath")
    add(table, "Drake", powers=(Power("Fire", uses=breath), Power("Sleep", uses=breath)))
    turn = table("pc Ash", "fight ash=20 drake=1", "use drake fire", "turn")["entry"]
    for face, left in ((4, 0), (5, 1)):
        table(f"correct {turn} {face}")
        assert table.status("drake")["powers"] == {"Fire": left, "Sleep": left}


def test_a_wait_counts_its_own_turns(quick):
    table = quick("classic")
    add(table, "Drake", powers=(Power("Fire", uses=Uses("recharge", wait="1d1+1")),))
    table("pc Ash", "fight ash=1 drake=20", "use drake fire")
    assert [table("turn") and table.status("drake")["powers"]["Fire"] for _ in range(4)] == [0, 0, 0, 1]


def test_fire_stops_one_regeneration(quick):
    table = quick("fifth")
    add(table, "Troll", regeneration=10, regeneration_stopped_by=("fire",))
    table("pc Ash", "fight ash=20 troll=1", "hurt troll 30 fire", "turn")
    assert table.status("troll")["hp"] == 70
    table("turn", "turn")
    assert table.status("troll")["hp"] == 80


@pytest.mark.parametrize("rules", ["fifth", "graded"])
def test_ongoing_fire_stops_each_next_regeneration(quick, rules):
    table = quick(rules)
    add(table, "Imp", powers=(BURN,))
    add(table, "Troll", regeneration=10, regeneration_stopped_by=("fire",))
    table("pc Ash", "fight imp=20 ash=10 troll=1", "hurt troll 30", "use imp burn on troll", "turn", "turn")
    assert table.status("troll")["hp"] == 100 - 30 + 10 - 5
    table("turn", "shake-off troll ongoing 1", "turn", "turn")
    assert table.status("troll")["hp"] == 75 - 5


def test_ongoing_damage_is_resisted_and_its_save_is_loaded_as_the_turn_ends(quick):
    table = quick("graded")
    add(table, "Imp", powers=(BURN,))
    table("pc Ash hp 30 resist fire 2", "fight ash=1 imp=20", "use imp burn on ash", "turn")
    assert table.status("ash")["hp"] == 27
    table("turn")
    assert table.table.roll == SaveToEnd(table.who("Ash").id, "Ongoing 5 fire")
    assert table.odds("shake-off ash ongoing")["success"] == Fraction(11, 20)
    table("shake-off ash ongoing 9", "turn", "turn", "shake-off ash ongoing 10", "turn")
    assert table.status("ash")["hp"] == 24


@pytest.mark.parametrize("rules", ["classic", "graded", "fifth"])
def test_one_save_names_all_that_it_ends_and_comes_before_one_that_was_passed_over(quick, rules):
    table = quick(rules)
    add(table, "Imp", powers=(Power("Burn", inflicts=(Inflicted("blinded", save_ends=True), *BURN.inflicts)),))
    table("pc Ash hp 30", "pc Bree hp 30", "fight imp=20 ash=10 bree=1", "use imp burn on ash", "use imp burn on bree")
    table("turn", "turn")
    event = table.table.play(EndTurn()).event
    assert [due.purpose for due in event.all_of(SaveDue)] == ["end Blinded and Ongoing 5 fire"]
    assert table.table.roll.who == table.who("Bree").id
    offers = list(of_saves(table.table.campaign, EndTurn(), event))
    assert [offer.text for offer in offers] == ["Bree: Save (2 effects)", "Ash: Save (2 effects)"]
    assert offers[0].tip == "Bree: Save to end Blinded and Ongoing 5 fire"
    assert preview(table.campaign, table.table.roll).title == "To end Blinded and Ongoing 5 fire"


def test_immunity_and_the_end_of_the_users_next_turn(quick):
    table = quick("fifth")
    effects = (Inflicted("poisoned"), Inflicted("shaken", until="user-end"))
    add(table, "Imp", powers=(Power("Glare", inflicts=effects),))
    add(table, "Golem", immune_to=("poisoned",))
    table("fight imp=20 golem=1", "use imp glare on golem")
    held = [table("turn") and table.status("golem")["conditions"] for _ in range(3)]
    assert held == [["frightened"], ["frightened"], []]


def test_legendary_actions_are_offered_on_the_turns_of_others(quick):
    table = quick("fifth")
    table("pc Ash armor 30", "npc Drake legendary 1", "power drake Tail +5 1d8 legendary", "fight ash=20 drake=1")
    assert offers(table)["Drake: Tail"].request.victims == (table.who("Ash").id,)
    for line in ("use drake tail on ash 2", "turn"):
        table(line)
        assert "Drake: Tail" not in offers(table)
    table("turn")
    assert "Drake: Tail" in offers(table)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_legendary_resistance_turns_all_that_a_failed_save_did(quick, rules):
    table = quick(rules)
    blast = Power("Blast", save=PowerSave("dex", 19, True), damage=(DamagePart("6d6"),), inflicts=(Inflicted("prone"),))
    add(table, "Mage", powers=(blast,))
    add(table, "Drake", legendary_resistances=1)

    def drake():
        status = table.status("drake")
        return status["hp"], status["conditions"], status["powers"]["Legendary Resistance"]

    entry = table("use mage blast on drake 2 damage 21")["entry"]
    table.table.take(offers(table)["Legendary Resistance: Drake"])
    assert drake() == (90, [], 0)
    table("undo")
    assert drake() == (79, ["prone"], 1)
    table("legendary-resistance drake", "use mage blast on drake 2 damage 6")
    table.refuses("legendary-resistance drake", "no Legendary Resistance left")
    table(f"correct {entry} 20")
    assert drake() == (84, ["prone"], 1)


def test_second_wind_guards_until_the_next_turn(quick):
    table = quick("graded")
    table("pc Ash hp 20 reflex 14", "npc Imp", "fight ash=20 imp=1", "second-wind ash")
    assert [table("turn") and table.campaign.defence(table.who("Ash"), "Reflex") for _ in range(2)] == [16, 14]
    table("undo", "undo", "fight end")
    assert not table.who("Ash").effects


def test_slots_and_daily_spells_are_counted_and_text_is_never_guessed(quick):
    table = quick("classic")
    known = (KnownSpell("Fog", takes_slot=True), KnownSpell("Fly", Uses("day")))
    mage = add(table, "Mage", casting=Casting(slots=(1, 1), spells=known))
    fog = Spell("Fog", 1, "It is foggy.", concentration=True)
    for cast in (CastSpell(mage, fog), CastSpell(mage, fog, slot=2), CastSpell(mage, Spell("Fly", 3))):
        table.game.apply(cast)
        with pytest.raises(Forbidden, match="nothing left"):
            table.game.apply(cast)
    assert table.status("mage")["powers"] == {"Fly": 0, "Level 1 slots": 0, "Level 2 slots": 0}
    assert table.status("mage")["concentrating"] == "Fog"


@pytest.mark.parametrize(("level", "dice"), [(7, "7d6"), (15, "10d6")])
def test_a_spell_grows_with_its_caster_and_takes_its_dc_from_an_ability(quick, level, dice):
    table = quick("classic")
    mage = add(table, "Mage", casting=Casting(ability="int", caster_level=level))
    table("set mage int 18")
    power = Power("Ball", save=PowerSave("reflex", half=True), damage=(DamagePart("1d6", "fire"),))
    made = CastSpell(mage, Spell("Ball", 3, power=power, per_caster_levels=1, most_times=10)).power_roll(table.campaign)
    assert (made.power.save.dc, made.power.damage[0].dice) == (17, dice)


def test_cantrips_darts_and_healing(quick):
    table = quick("fifth")
    table("pc Ash level 5 spell-dc 15 hp 60", "npc Orc hp 99 armor 18", "hurt ash 50")
    # +7 hits on 11, so 9 faces deal 2d10 and one deals 4d10.
    assert Fraction(table("? cast ash fire-bolt on orc")["damage"]) == Fraction(9 * 11 + 22, 20)
    assert len(table("cast ash eldritch-blast on orc")["rolls"]) == 2
    assert Fraction(table("? cast ash magic-missile on orc slot2")["damage"]) == 14
    table("cast ash cure-wounds on ash slot2 damage 1,2,3,4")
    assert table.status("ash")["hp"] == 10 + 10 + 4
    table.refuses("cast ash fireball on orc slot2", "slot of Fireball")
    table.refuses("cast orc fireball on ash", "needs a DC")


def test_each_blow_loads_a_save_and_the_multiattack_goes_on_after_it(quick):
    table = quick("fifth")
    table("pc Ash hp 200 armor 5", "pc Bo", "npc Orc", "power orc Axe +5 70 x2", "fight ash=9 bo=1 orc=20")
    table("cast ash bless on bo", "use orc multiattack on ash 10")
    assert table.table.roll == KeepConcentration(table.who("Ash").id)
    assert table.roll("concentration ash =30") == (30, "success")
    assert (table.table.roll.power.name, table.table.roll.made) == ("Axe", 1)
    table.table.play(
        KeepConcentration(
            table.who("Ash").id, approach=Approach(table.campaign.rules.flat_target(5), given=(Given(4),))
        )
    )
    assert table.who("Bo").effects == ()


@pytest.mark.parametrize("line", ["condition ash stunned", "hurt ash 20", "wait 2min", "remove ash", "rest"])
def test_a_spell_ends_with_its_casters_concentration(quick, line):
    table = quick("fifth")
    table("pc Ash hp 20 spell-dc 13", "npc Orc", "cast ash hold-person on orc 1", line)
    assert table.status("orc")["conditions"] == []
    assert not any(who.concentration for who in table.campaign.cast.values())


def test_a_corrected_save_keeps_the_spell(quick):
    table = quick("fifth")
    entry = table("pc Ash hp 40", "pc Bo", "cast ash bless on bo", "hurt ash 5", "concentration ash 9")["entry"]
    table(f"correct {entry} 10")
    assert table.odds("bo wis-save dc11")["success"] == Fraction(5, 8)


def test_a_lasting_spell_may_catch_nobody_and_a_save_that_is_ignored_stays_on_offer(quick):
    table = quick("fifth")
    table("pc Ash hp 40 spell-dc 13", "npc Orc", "fight", "cast ash spirit-guardians", "hurt ash 5", "turn")
    assert table.status("ash")["concentrating"] == "Spirit Guardians"
    assert not isinstance(table.table.roll, KeepConcentration)
    assert "Ash: Concentration" in offers(table)


def test_the_players_see_nothing_of_an_enemys_counters_or_dcs(quick):
    def seen(secret):
        table = quick("fifth")
        breath = Power("Breath", uses=Uses("recharge", recharge=secret))
        casting = Casting(dc=20 + secret, slots=(0, secret))
        add(table, "Hag", powers=(breath,), legendary_resistances=secret, regeneration=secret, casting=casting)
        table(
            "pc Ash", "fight ash=20 hag=1", "use hag breath", f"recharge hag breath {7 - secret}", "uses hag breath 0"
        )
        cards = []
        for line in ("cast hag hold-person on ash 2", "turn", "shake-off ash paralyzed 3", "hurt hag 9"):
            table(line)
            cards.append(sharing.result(table.campaign, table.game.last_step().event) if "ash" in line else None)
            if line == "turn":
                cards.append(table("? shake-off ash paralyzed", "share"))
        table("concentration hag 2", "legendary-resistance hag")
        witness = Witness(table.campaign)
        return cards, order(table.campaign), [witness.saw(entry.event) for entry in table.game.standing_steps()]

    assert seen(2) == seen(5)


@pytest.mark.parametrize(("level", "beams"), [(4, 1), (5, 2), (11, 3), (17, 4)])
def test_eldritch_blast_gains_beams(quick, level, beams):
    table = quick("fifth")
    table(f"pc Ash level {level} spell-dc 13", "npc Odo hp 100 armor 5")
    table(f"cast ash eldritch-blast on odo {'10 ' * beams} damage {'3 ' * beams}")
    assert table.who("Odo").body.hit_points == 100 - 3 * beams


def test_a_lasting_spell_is_repeated_at_its_level_without_a_slot(quick):
    table = quick("fifth")
    add(table, "Seer", casting=Casting(dc=13, slots=(0, 3, 2)))
    table("pc Ash hp 200", "cast seer moonbeam on ash 1 slot3")
    held = table.who("Seer").concentration
    table("wait 1round", "cast seer moonbeam on ash 1 damage 10,10,10")
    assert table.who("Seer").concentration == held
    assert table.status("seer")["powers"] == {"Level 2 slots": 3, "Level 3 slots": 1}
    table("cast seer moonbeam slot2 on ash 1", "cast seer mind-spike on ash 1", "cast seer mind-spike on ash 1")
    assert table.status("seer")["powers"] == {"Level 2 slots": 0, "Level 3 slots": 1}


@pytest.mark.parametrize(
    "line",
    ["slot4 fireball on odo 1 damage 54", "fireball on odo 1 slot4 damage 54", "fireball on odo 1 damage 54 slot4"],
)
def test_a_slot_may_stand_anywhere(quick, line):
    table = quick("fifth")
    table("pc Ash spell-dc 13", "npc Odo hp 100", f"cast ash {line}")  # 8d6 could not come to 54.
    assert table.who("Odo").body.hit_points == 46


def test_a_power_that_casts_a_spell_casts_it_and_pays(quick):
    table = quick("fifth")
    table("pc Ash hp 50", "add lich", "add mage", "fight ash=20 lich=2 mage=1", "use lich frightening-gaze on ash 1")
    assert table.who("Lich").concentration.spell == "Fear"
    assert [effect.name.lower() for effect in table.who("Ash").effects] == ["frightened"]
    assert table.status("lich")["powers"]["Legendary actions"] == 2
    armor = table.campaign.defence(table.who("Mage"), "AC")
    table("cast mage shield", "cast mage misty-step", "use mage misty-step")
    assert table.campaign.defence(table.who("Mage"), "AC") == armor + 5
    left = table.status("mage")["powers"]
    assert (left["Protective Magic"], left["Misty Step"]) == (2, 1)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_troll_dies_only_if_it_starts_its_turn_down_and_does_not_regenerate(quick, rules):
    table = quick(rules)
    add(table, "Troll", regeneration=15, regeneration_stopped_by=("fire",), regenerates_when_down=True)
    table("pc Ash", "fight ash=20 troll=1", "hurt troll 300", *["hurt troll 5"] * 3)
    assert table.who("Troll").fallen
    assert "End the fight" not in offers(table)
    table("turn")
    assert (table.who("Troll").health.life, table.who("Troll").body.hit_points) == ("up", 15)
    table("turn", "hurt troll 40 fire")
    assert table.who("Troll").health.life != "dead"
    table("turn")
    assert table.who("Troll").health.life == "dead"


def test_only_a_block_that_says_so_regenerates_when_down(quick):
    table = quick("fifth")
    table("add troll", "add oni", "hurt troll,oni 300")
    assert [table.who(name).health.life for name in ("Troll", "Oni")] == ["stable", "dead"]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_power_that_is_only_text_tells_the_gm_to_apply_it(quick, rules):
    table = quick(rules)
    ward = Power("Ward", "Its AC rises\nby 2.", uses=Uses("day", 3))
    imp = add(table, "Imp", powers=(ward,))
    note = Said("What it does is yours to apply. Its AC rises by 2.")
    table.game.apply(SpendUse(imp, ward))
    assert note in table.game.last_step().event.changes
    table("use imp ward")
    entry = table.game.last_step()
    assert note in entry.event.changes
    assert entry.step.request["power"]["text"] == ward.text


def test_exhaustion_lowers_the_attack_bonus_that_is_shown(quick):
    table = quick("fifth")
    table("pc Ash", "set ash exhaustion 2")
    shown = aiming.as_it_stands(table.campaign, table.who("Ash"), Power("Axe", attack=7, iteratives=(2,)))
    assert (shown.attack, shown.iteratives) == (3, (-2,))


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_pc_opens_with_the_best_weapon_and_aims_at_no_onlooker(quick, rules):
    table = quick(rules)
    table("pc Ash", "power ash Fist +5 1d1+3", "power ash Axe +5 1d12+3", "power ash Knife +5 1d4+3")
    table("npc Orc hp 5", "fight ash=20 orc=1", "npc Odo")
    ash = table.who("Ash")
    assert aiming.opening_attack(table.campaign, ash, None).power.name == "Axe"
    table("hurt orc 50")
    roles = PartyRoles()
    assert roles.target(table.campaign, ash) is None
    assert aiming.opening_attack(table.campaign, ash, None) is None
    roles.aim(ash.id, table.who("Odo").id)
    assert roles.target(table.campaign, ash).name == "Odo"


@pytest.mark.parametrize(
    ("lines", "lasts"),
    [
        ("hold-person on orc 20", False),
        ("hold-person on orc 1", True),
        ("hold-person on orc 1; condition orc paralyzed off", False),
        ("hold-person on orc 1; remove orc", False),
        ("hold-person on orc 1; hurt orc 50", False),
        ("hold-person on orc,imp 1 1 slot3; condition orc paralyzed off", True),
        ("hold-person on orc 1; turn; turn; orc-saves", False),
        ("hideous-laughter on orc 1; turn; turn; orc-saves", False),
        ("polymorph on orc 20", False),
        ("fear on orc 20", False),
        ("polymorph on orc 1", True),
        ("phantasmal-killer on orc 20", False),
        ("sleep on orc 1; turn; turn", True),
        ("web on orc 20", True),
        ("moonbeam on orc 20", True),
    ],
)
def test_concentration_ends_with_the_last_victim_unless_an_area_is_left(quick, lines, lasts):
    table = quick("fifth")
    table("pc Ash hp 40 spell-dc 13", "npc Orc hp 45", "npc Imp", "fight ash=20 orc=10 imp=1")
    for line in f"cast ash {lines}".split("; "):
        if line == "orc-saves":
            table.table.play(replace(table.table.roll, approach=Approach(given=(Given(20),))))
        else:
            table(line)
    table("hurt ash 5")
    assert bool(table.status("ash")["concentrating"]) == lasts
    assert ("Ash: Concentration" in offers(table)) == lasts


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("cast ash vicious-mockery on orc 1", "Disadvantage on the next attack roll"),
        ("cast ash vicious-mockery on orc 20", ""),
        ("cast ash hideous-laughter on orc 1", "each time it takes damage"),
        ("cast ash thunderwave on orc 1", "pushed 10 feet"),
        ("cast ash polymorph on orc 1", "Beast"),
        ("cast ash hold-person on orc 1", ""),
        ("use specter life-drain on ash 19", "Hit Point maximum"),
        ("use specter life-drain on ash 1", ""),
    ],
)
def test_a_further_effect_is_told_when_it_lands(quick, line, told):
    table = quick("fifth")
    entry = table("pc Ash hp 40 armor 12 spell-dc 13", "npc Orc hp 45", "add specter", line)["entry"]
    said = [each.text for each in table.game.line(entry).entry.event.all_of(Said) if "ours to apply" in each.text]
    assert [told in text for text in said] == ([True] if told else [])


def test_damage_that_stacks_is_left_to_the_gm():
    text = "It takes 5 ongoing fire damage. If it is already taking some, that grows by 5."
    burn = Power("Burn", text=text, attack=5, inflicts=(Inflicted(ongoing=DamagePart("5", "fire")),))
    assert uses.left_to_the_gm(burn) == [Said("Yours to apply: If it is already taking some, that grows by 5.")]


def test_banishment_incapacitates(quick):
    table = quick("fifth")
    table("pc Ash spell-dc 13", "npc Orc", "cast ash banishment on orc 1")
    assert [each.name for each in table.who("Orc").effects] == ["Incapacitated"]


def test_rays_start_at_the_usual_target_and_an_area_does_not(quick):
    table = quick("fifth")
    table("npc Orc")
    orc = table.who("Orc")
    spells = map(table.game.library.spell, ("Scorching Ray", "Magic Missile", "Fireball"))
    assert [first_victims_of_spell(spell, orc) for spell in spells] == [(orc.id,), (orc.id,), ()]
