"""Damage with real dice, a new maximum, and the care of the dying (F5 to F8, E10)."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from gmscreen.engine.approach import Approach, Given
from gmscreen.engine.request import planning
from gmscreen.errors import Refusal
from gmscreen.features.care.dying import DeathSave
from gmscreen.features.care.first_aid import Stabilize, chance_to_live_if_tended
from gmscreen.features.care.wounds import RollDamage
from gmscreen.features.cast.kinds import AddCreatures
from gmscreen.features.fight.attacks import Attack
from gmscreen.features.fight.initiative import JoinFight, StartFight
from gmscreen.features.fight.turns import Reorder
from gmscreen.importers.block_texts import block_edit
from gmscreen.model.character import Effect, EndingSave
from gmscreen.model.kinds import Kind
from gmscreen.model.powers import Inflicted, Power, Repertoire
from gmscreen.model.status import chips
from gmscreen.odds.question import ask
from gmscreen.rules.damage import DamagePart
from gmscreen.table.next_steps import after
from gmscreen.table.preview import preview


def damage(table, dice, *given):
    return table.game.apply(RollDamage((table.who("Al").id,), dice, approach=Approach(loose={0: given})))


def test_damage_takes_faces_or_a_total_and_either_corrects_the_other(classic):
    classic("pc Al hp 30")
    entry = damage(classic, "1d8+2d4+2", Given(8), Given(1), Given(3))
    assert classic.status("al")["hp"] == 30 - 14
    classic(f"correct {entry.number} =9")
    assert classic.status("al")["hp"] == 30 - 9
    classic.restart()
    classic(f"correct {entry.number} 1 1 1")
    assert classic.status("al")["hp"] == 30 - 5


@pytest.mark.parametrize(
    ("faces", "reason"), [((13,), "cannot come to 13"), ((7, 1), "no face 7"), ((1, 1, 1), "2 faces")]
)
def test_faces_that_the_dice_cannot_show_are_refused(classic, faces, reason):
    classic("pc Al hp 30")
    with pytest.raises(Refusal, match=reason):
        damage(classic, "2d6", *map(Given, faces))


def test_the_apps_damage_can_be_corrected(classic):
    entry = classic("pc Al hp 30", "hurt al 2d6+1")["entry"]
    classic(f"correct {entry} 6 5")
    assert classic.status("al")["hp"] == 30 - 12


@pytest.mark.parametrize(
    ("rules", "sheet", "hundredths"),
    [("classic", "sta 11", [89, 11]), ("graded", "", [45, 50, 5]), ("fifth", "", [5, 40, 50, 5])],
)
def test_one_death_save_has_odds_of_its_own(quick, rules, sheet, hundredths):
    table = quick(rules)
    table(f"pc Al {sheet} hp 20", "hurt al 21")
    chances = chances_of_one_save(table)
    assert list(chances.values()) == [Fraction(each, 100) for each in hundredths]


def test_fifth_shows_successes_beside_failures(quick):
    table = quick("fifth")
    assert "1 success · 2 failures" in table("pc Al hp 9", "hurt al 9", "death-save al 1", "death-save al 10")["text"]
    assert "1 success · 2 failures" in chips(table.campaign, table.who("Al"))


def offered(table):
    return [offer.text for offer in after(table.campaign, table.game.last_step())]


@pytest.mark.parametrize("rules", ["classic", "graded", "fifth"])
@pytest.mark.parametrize("line", ["wait 2h", "march x3", "rest force", "camp force"])
def test_the_dying_are_not_forgotten_after_a_fight(quick, rules, line):
    table = quick(rules)
    table("pc Al hp 20", "pc Bo", "fight", "hurt al 23")
    assert "Al is still dying" in table("fight end")["text"]
    assert offered(table) == ["Al rolls for life", "Bo tends Al"]
    assert table(line)["text"].count("Time passes with Al dying") == 1


def test_fifth_reminds_the_gm_that_the_stable_wake(quick):
    table = quick("fifth")
    table("pc Al hp 9", "pc Bo", "hurt al 9", "stabilize bo al 10")
    assert "after 1d4 hours" in table("wait 1h")["text"]
    assert offered(table) == ["Al wakes"]


@pytest.mark.parametrize(
    ("rules", "most", "left", "life"),
    [("classic", 24, 15, "up"), ("classic", 7, -2, "dying"), ("graded", 5, -4, "dead"), ("fifth", 7, 0, "dying")],
)
def test_a_new_maximum_keeps_the_wounds(quick, rules, most, left, life):
    table = quick(rules)
    table("pc Al", "hurt al 9")
    table(f"set al hp {most}")
    assert (table.status("al")["hp"], table.status("al")["life"]) == (left, life)


@pytest.mark.parametrize(("rules", "first"), [("fifth", "2d8+4d6+2"), ("classic", "1d8+2d6+2")])
def test_only_fifth_doubles_the_dice_of_a_natural_20(quick, rules, first):
    table = quick(rules)
    table("pc Al armor 15", "npc Orc")
    twenty = Approach(given=(Given(20),))
    table.game.apply(Attack(table.who("Orc").id, "axe", 3, table.who("Al").id, damage="1d8+2d6+2", approach=twenty))
    assert after(table.campaign, table.game.last_step())[0].request.amount == first


def test_a_fifth_hider_is_invisible_until_she_attacks_or_falls(quick):
    table = quick("fifth")
    table("pc Al hp 9 armor 11", "npc Orc armor 11", "set al hidden 19")
    assert table.odds("strike al orc +0")["hit"] == Fraction(3, 4)
    assert table.odds("strike orc al +0")["hit"] == Fraction(1, 4)
    initiative = StartFight().plan(table.campaign, planning())
    assert [attempt.check.advantage for attempt in initiative.rollers] == [1, -1]
    table("strike al orc +0 3 4")
    assert table.status("al")["hiding"] == "visible"
    table("set al hidden 19", "hurt al 9")
    assert table.status("al")["hiding"] == "visible"


@pytest.mark.parametrize(
    ("rules", "chance"),
    [("fifth", 1 - Fraction(9, 20) ** 2), ("classic", Fraction(19, 20)), ("graded", Fraction(18, 20))],
)
def test_the_dying_are_attacked_as_the_unconscious_are(quick, rules, chance):
    table = quick(rules)
    table("pc Al hp 20 armor 15", "npc Orc")
    assert table.odds("strike orc al +5")["hit"] == Fraction(11, 20)
    table("hurt al 22")
    assert table.odds("strike orc al +5")["hit"] == chance
    assert ("a hit is a critical" in table("strike orc al +5 =30")["text"]) == (rules == "fifth")


def test_a_hit_on_the_unconscious_offers_the_critical_too(quick):
    table = quick("fifth")
    table("pc Al hp 20 armor 15", "npc Orc", "hurt al 22")
    approach = Approach(given=(Given(3), Given(12)))
    table.game.apply(Attack(table.who("Orc").id, "Bite", 5, table.who("Al").id, damage="1d8+3+2d8", approach=approach))
    assert offered(table)[-2:] == ["Critical: 2d8+3+4d8", "1d8+3+2d8 to Al"]


@pytest.mark.parametrize("rules", ["classic", "graded", "fifth"])
def test_an_attack_ends_hiding(quick, rules):
    table = quick(rules)
    table("pc Al", "npc Orc", "hide al =40")
    assert "Al is no longer hidden" in table("strike al orc +5")["text"]
    assert table.campaign.position(table.who("Al")).hiding is None
    assert ("Snipe" in offered(table)) == (rules == "classic")


def test_a_march_ends_hiding(quick):
    table = quick("classic")
    table("pc Al", "hide al 10", "march")
    assert table.status("al")["hiding"] == "visible"


@pytest.mark.parametrize(
    ("dice", "typed", "dealt"),
    [("2d6", 7, 7), ("2d6+3", 5, 5), ("1d8+3", 8, 11), ("1d8+3", 9, 9)],
)
def test_one_number_that_cannot_be_the_faces_is_the_total(quick, dice, typed, dealt):
    table = quick("classic")
    table("pc Al hp 20")
    table.game.apply(RollDamage((table.who("Al").id,), dice, approach=Approach(loose={0: (Given(typed),)})))
    assert table.status("al")["hp"] == 20 - dealt


def test_a_pc_comes_from_another_scene_and_joins_in_one_step(quick):
    table = quick("classic")
    table("pc Al", "pc Bo", "npc Orc", "split bo Cellar", "fight 15 5")
    before = table.campaign
    table.game.apply(JoinFight((table.who("Bo").id,), approach=Approach(given=(Given(10),))))
    assert [table.campaign.cast[each.who].name for each in table.campaign.scene.fight.order] == ["Al", "Bo", "Orc"]
    assert not table.campaign.elsewhere
    table("undo")
    assert table.campaign == before


def test_under_fifth_the_stable_have_woken_after_four_hours(quick):
    table = quick("fifth")
    table("pc Al hp 9", "pc Bo", "hurt al 9", "stabilize bo al 10", "wait 3h", "hurt al 1", "stabilize bo al 10")
    table("wait 3h")
    assert table.status("al")["life"] == "stable"
    table("wait 1h")
    assert (table.status("al")["life"], table.status("al")["hp"]) == ("up", 1)


def test_the_failure_that_would_kill_is_called_so(quick):
    table = quick("fifth")
    table("pc Al hp 9", "hurt al 9", "hurt al 1", "hurt al 1")
    bands = chances_of_one_save(table)
    assert [(each.label, chance * 20) for each, chance in bands.items()] == [("Dies", 9), ("Holds", 10), ("Rallies", 1)]


def test_a_turn_is_told_once(quick):
    table = quick("classic")
    table("pc Al", "pc Bo", "fight 15 5")
    assert table("turn")["text"] == "Round 1: Bo acts"


@pytest.mark.parametrize(("rules", "save"), [("classic", "fortitude"), ("fifth", "constitution-save")])
def test_nobody_else_tries_a_failed_save(quick, rules, save):
    table = quick(rules)
    table("pc Al", "pc Bo", f"al {save} dc15 2")
    assert offered(table) == []


@pytest.mark.parametrize(("printed", "critical"), [("/19-20", "×2: 2d8+4+1d6"), ("/×3", "×3: 3d8+6+1d6")])
def test_classic_offers_the_damage_of_a_confirmed_critical(classic, printed, critical):
    classic("pc Al armor 15", "npc Orc")
    orc = classic.who("Orc").id
    classic.game.apply(block_edit(classic.campaign, orc, f"Melee axe +3 (1d8+2{printed} plus 1d6 fire)"))
    twenty = Approach(given=(Given(20),))
    classic.game.apply(Attack(orc, "axe", 3, classic.who("Al").id, damage="1d8+2+1d6", approach=twenty))
    assert offered(classic) == ["1d8+2+1d6 to Al", f"If confirmed, {critical}"]


@pytest.mark.parametrize(("typed", "told"), [(5, "7 (1d6+2: 5+2)"), (7, "7 (1d6+2)")])
def test_damage_tells_how_a_typed_number_was_read(classic, typed, told):
    classic("pc Al hp 30")
    assert damage(classic, "1d6+2", Given(typed)).event.subject == told


def chances_of_one_save(table):
    save = DeathSave(table.who("Al").id)
    return save.chances_of_this_roll(table.campaign, preview(table.campaign, save).plan)


def test_damage_of_no_type_says_that_it_passed_damage_reduction(classic):
    classic("npc Grub hp 30 resist weapons 10")
    assert "resists weapons" in classic("hurt grub 14")["text"]
    assert "resists weapons" not in classic("hurt grub 14 weapon")["text"]
    assert classic.who("Grub").body.hit_points == 30 - 14 - 4


def burning(table, save=None):
    """The campaign, with Al taking 5 damage a turn."""
    effect = Effect("Ongoing 5", 0, ongoing=DamagePart("5"), save=save)
    return table.campaign.with_characters(replace(table.who("Al"), effects=(effect,)))


def test_the_chance_to_live_counts_ongoing_damage(quick):
    table = quick("graded")
    table("pc Al hp 38", "pc Bo", "fight bo=20 al=1", "hurt al 40", "turn", "death-save al 7", "turn")
    al, bo = table.who("Al").id, table.who("Bo").id
    # At -2 and dead at -19, she rolls at -7, -12 and -17. She needs a 20 before two more failures.
    rally, slip = Fraction(1, 20), Fraction(9, 20)
    lives = rally + (1 - rally) * rally + ((1 - rally) ** 2 - slip**2) * rally
    assert ask(burning(table), DeathSave(al)).headline == lives
    # The next 5 undoes a weak success. A moderate one or better gets her up, by her Second Wind.
    up = Fraction(9, 20)  # 12 or more, at level 1
    assert chance_to_live_if_tended(burning(table), Stabilize(bo, al)) == up + (1 - up) * lives
    table("hurt al 15")
    assert ask(burning(table, EndingSave()), DeathSave(al)).headline == 0  # The damage comes before either save.


def test_a_save_that_ends_ongoing_damage_counts_in_the_chance_to_live(quick):
    table = quick("graded")
    table("pc Al hp 38", "pc Bo", "fight bo=20 al=1", "hurt al 55", "turn", "death-save al 12")
    # At -17, she must end it as this turn ends, and then roll a 20 before three failures.
    lives = Fraction(11, 20) * (1 - Fraction(9, 10) ** 3)
    assert ask(burning(table, EndingSave()), DeathSave(table.who("Al").id)).headline == lives


@pytest.mark.parametrize("rules", ["classic", "graded", "fifth"])
def test_a_turn_that_resumes_calls_for_no_second_death_save(quick, rules):
    table = quick(rules)
    table("pc Al hp 20", "pc Bo", "fight bo=20 al=1", "hurt al 23", "delay")
    assert "Al rolls for life" in offered(table)
    table("death-save al 15")
    table.game.apply(Reorder(table.who("Bo").id, table.who("Al").id))
    table("turn")
    assert "Al rolls for life" not in offered(table)
    assert not isinstance(table.table.roll, DeathSave)


@pytest.mark.parametrize(("rules", "hold"), [("graded", "Grabbed"), ("fifth", "Grappled")])
@pytest.mark.parametrize("release", ["hurt crab 9", "condition al {hold} off"])
def test_a_hold_and_its_damage_end_together(quick, rules, hold, release):
    table = quick(rules)
    claw = Power("Claw", inflicts=(Inflicted("grappled", DamagePart("5")),))
    table.game.apply(AddCreatures(Kind("Crab", repertoire=Repertoire(powers=(claw,)))))
    table("pc Al", "set crab hp 9", "fight crab=20 al=1", "use crab claw on al")
    assert [effect.name for effect in table.who("Al").effects] == [hold, "Ongoing 5 damage"]
    table(release.format(hold=hold))
    assert not table.who("Al").effects
