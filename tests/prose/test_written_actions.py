"""What a turn needs, picked out of a stat block."""

from gmscreen.prose.actions import Harm, conditions_given, find_actions, find_multiattack, first_attack

FIFTH = """AC 13 Initiative +3 (13)
Spellcasting. Spell save DC 12, +4 to hit with spell attacks.
Reek (1/Day). Constitution Saving Throw: DC 10, any creature within 5 feet. Failure: It has the Poisoned condition.

Multiattack. It makes two Hook attacks.
Hook. Melee Attack Roll: +5, reach 5 ft. Hit: 7 (1d8 + 3) Piercing damage plus 9 (2d8) Cold damage.
Strength Saving Throw: DC 11. Failure: The target is grappled (escape DC 13) for 1d4 rounds."""
CLASSIC = """Hit Dice: 4d8+4 (22 hp)
Attack: Hook +6 melee (1d6+2/19-20 plus poison)
Full Attack: 2 hooks +6 melee (1d6+2/19-20 plus poison) and flail +4/-1 melee (1d8)
Poison (Ex): Injury, Fortitude DC 13, damage 1d4 Con."""


def lines(text):
    def told(part):
        if isinstance(part, Harm):
            return f"{part.joiner} {part.dice.dice.expression} {part.kind}".strip()
        return f"{part.skills[0]} {part.dc}"

    return [
        (action.title, [(each.name, each.bonus) for each in action.attacks], [told(part) for part in action.effects])
        for action in find_actions(text)
    ]


def test_attacks_that_do_damage_come_before_other_attacks_and_powers():
    assert lines(FIFTH) == [
        ("", [("Hook", 5)], ["1d8+3 piercing", "plus 2d8 cold", "Strength save 11"]),
        ("", [("spell attack", 4)], []),
        ("Reek (1/Day)", [], ["Constitution save 10"]),
    ]
    assert first_attack(FIFTH).name == "Hook"
    assert find_multiattack(FIFTH) == "It makes two Hook attacks."


def test_the_full_attack_takes_the_place_of_the_single_one():
    assert lines(CLASSIC) == [
        ("2", [("hooks", 6)], ["1d6+2 /19-20 plus poison"]),
        ("", [("flail", 4), ("flail", -1)], ["1d8"]),
        ("Poison", [], ["Fortitude 13"]),
    ]


def test_a_condition_is_given_only_where_the_text_says_so():
    text = "It has the Poisoned condition and is knocked prone. Blinded creatures are immune."
    assert conditions_given(text, ["Blinded", "Poisoned", "Prone"]) == ["Poisoned", "Prone"]


def test_damage_that_depends_on_something_keeps_its_condition():
    hit = "Hit: 5 (1d6 + 2) Slashing damage, plus 2 (1d4) Slashing damage if the attack roll had Advantage."
    (action,) = find_actions(f"Scimitar. Melee Attack Roll: +4, reach 5 ft. {hit}")
    assert [harm.condition for harm in action.effects] == ["", "if the attack roll had Advantage"]
