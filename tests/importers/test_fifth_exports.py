import json

import pytest

from gmscreen.errors import Refusal
from gmscreen.features.fight.attacks import Attack
from gmscreen.importers.fifth_exports.formulas import work_out
from gmscreen.importers.source import read_text
from gmscreen.model.campaign import new_campaign
from gmscreen.model.character import Character
from gmscreen.model.powers import PowerSave, Repertoire, Uses
from gmscreen.narration.sums import as_said
from gmscreen.narration.verdicts import verdict
from gmscreen.prose.attacks import find_attacks
from gmscreen.rules.damage import DamagePart, DamageTrait
from gmscreen.rules.sets import rule_set
from gmscreen.rules.sheet import Training

FIFTH = rule_set("fifth")
SCORES = {"str": 8, "dex": 16, "con": 14, "int": 10, "wis": 12, "cha": 18}


def read(document, rules=FIFTH):
    reading = read_text(json.dumps(document), rules)
    return reading.characters[0], " ".join(reading.warnings)


def totals(who, *skills):
    return [FIFTH.total(who.sheet, skill) for skill in skills]


def actor(root="system", kind="character", items=(), effects=(), **parts):
    system = {
        "abilities": {key: {"value": score, "proficient": int(key == "dex")} for key, score in SCORES.items()},
        "skills": {"ste": {"value": 2}, "prc": {"value": 1}, "ani": {"value": 0}},
        "attributes": {"ac": {"calc": "default"}, "hp": {"max": 33}, "movement": {"walk": 30}},
        **parts,
    }
    classes = [{"type": "class", "name": "Bard", root: {"levels": 5}}] if kind == "character" else []
    return {"name": "Wren", "type": kind, root: system, "items": [*classes, *items], "effects": list(effects)}


def effect(key, value, mode=2, **more):
    return {"transfer": True, "changes": [{"key": key, "mode": mode, "value": value}], **more}


def charm(**details):
    effects = [effect("system.bonuses.abilities.save", "+1")]
    return {"_id": "charm", "type": "equipment", "system": details, "effects": effects}


@pytest.mark.parametrize("root", ["system", "data"])
def test_a_foundry_character_keeps_level_and_ranks(root):
    who, warnings = read(actor(root))
    assert who.sheet.skills["Stealth"] == Training(rank="Expertise")
    assert who.sheet.skills["Athletics"] == Training()
    assert totals(who, "Stealth", "Perception", "Athletics", "Dexterity save") == [9, 4, -1, 6]
    assert who.saves == {"str": -1, "dex": 6, "con": 2, "int": 0, "wis": 1, "cha": 4}
    assert who.sheet.traits == {"level": 5, "hp": 33, "armor": 13, "initiative": 3}
    assert who.pc
    assert warnings == ""


@pytest.mark.parametrize(("rating", "stealth"), [(0.25, 7), (4, 7), (5, 9), (30, 21)])
def test_an_npc_is_as_proficient_as_its_challenge_rating(rating, stealth):
    who, _ = read(actor(kind="npc", details={"cr": rating}))
    assert totals(who, "Stealth") == [stealth]


def test_jack_of_all_trades_helps_checks_and_not_saves():
    who, _ = read(actor(effects=[effect("flags.dnd5e.jackOfAllTrades", "true", mode=5)]))
    assert totals(who, "Athletics", "Perception", "Strength save") == [0, 4, -1]
    assert who.sheet.number("initiative") == 4


@pytest.mark.parametrize(
    ("details", "save"),
    [
        ({"equipped": True, "attunement": "required", "attuned": True}, 7),
        ({"equipped": True, "attunement": 2}, 7),
        ({"equipped": True, "attunement": "required"}, 6),
        ({"equipped": False}, 6),
    ],
)
def test_an_item_counts_when_it_is_equipped_and_attuned(details, save):
    who, _ = read(actor(items=[charm(**details)]))
    assert totals(who, "Dexterity save") == [save]


def test_an_effect_copied_to_the_actor_counts_once():
    copy = effect("data.bonuses.abilities.save", "1", origin="Actor.wren.Item.charm")
    assert read(actor(items=[charm(equipped=True)], effects=[copy]))[0].saves["dex"] == 7


def test_effects_on_scores():
    effects = [
        effect("system.abilities.str.value", "19", mode=4),
        effect("system.abilities.str.value", "2"),
        effect("system.abilities.dex.value", "4", disabled=True),
    ]
    assert read(actor(effects=effects))[0].sheet.abilities == SCORES | {"str": 19}


def test_what_cannot_be_worked_out_is_left_out_and_named():
    effects = [effect("system.attributes.ac.bonus", "1d4"), effect("system.skills.ste.luck", "2")]
    document = actor(effects=effects)
    document["system"]["attributes"]["hp"] = {"value": 12}
    who, warnings = read(document)
    assert not {"hp", "armor"} & who.sheet.traits.keys()
    for words in ("“1d4”", "skills.ste.luck", "hit points could not", "AC could not"):
        assert words in warnings


@pytest.mark.parametrize(
    ("formula", "value"),
    [("", 0), ("+1 + 2", 3), ("floor(@prof / 2)", 1), ("max(1, -2)", 1), ("1d4", None), ("@x", None), ("1/0", None)],
)
def test_formulas(formula, value):
    assert work_out(formula, {"prof": 3}) == value


def test_other_rule_sets_get_the_nearest_skills_as_printed_totals():
    who, _ = read(actor(), rule_set("classic"))
    assert who.sheet.skills["Spot"].printed == 4
    assert who.sheet.number("reflex") == 6
    who, warnings = read(actor(), rule_set("graded"))
    assert who.sheet.skills["Perception"].printed == 4
    assert "Investigation +0" in warnings


def modifier(kind, subject, value=None, **more):
    return {"type": kind, "subType": subject, "value": value, **more}


def stats(**scores):
    return [{"id": place, "value": scores.get(key)} for place, key in enumerate(SCORES, start=1)]


def taken(level, feature, first):
    features = [{"definition": {"id": feature, "name": "Proficiencies", "requiredLevel": 1}}]
    return {"level": level, "isStartingClass": first, "classFeatures": features}


def beyond(*modifiers, **parts):
    return {
        "name": "Wren",
        "stats": stats(**SCORES),
        "baseHitPoints": 28,
        "classes": [taken(2, 1, first=False), taken(3, 2, first=True)],
        "race": {"weightSpeeds": {"normal": {"walk": 25}}, "sizeId": 3},
        "modifiers": {"class": list(modifiers)},
        **parts,
    }


@pytest.mark.parametrize("wrapped", [True, False])
def test_a_beyond_character(wrapped):
    character = beyond(
        modifier("expertise", "sleight-of-hand"),
        modifier("proficiency", "perception"),
        modifier("half-proficiency", "ability-checks"),
        modifier("proficiency", "strength-saving-throws", componentId=1),
        modifier("proficiency", "dexterity-saving-throws", componentId=2),
    )
    who, warnings = read({"data": character} if wrapped else character)
    assert totals(who, "Sleight of Hand", "Perception", "Arcana", "Strength save", "Dexterity save") == [9, 4, 1, -1, 6]
    assert who.sheet.traits == {"level": 5, "hp": 38, "armor": 13, "initiative": 3}
    assert (who.sheet.speed, who.sheet.size, warnings) == (25, "Small", "")


def test_beyond_scores():
    character = beyond(
        modifier("set", "strength-score", 19),
        modifier("set", "dexterity-score", 13),
        modifier("bonus", "constitution-score", 2),
        modifier("bonus", "intelligence-score", 2),
        modifier("bonus", "charisma-score", 3),
        overrideStats=stats(int=7),
        bonusStats=stats(wis=1),
    )
    assert read(character)[0].sheet.abilities == {"str": 19, "dex": 16, "con": 16, "int": 7, "wis": 13, "cha": 20}


@pytest.mark.parametrize(("equipped", "attuned", "save"), [(True, True, 1), (True, False, 0), (False, True, 0)])
def test_a_beyond_item_counts_when_it_is_equipped_and_attuned(equipped, attuned, save):
    definition = {"canEquip": True, "canAttune": True, "grantedModifiers": [modifier("bonus", "saving-throws", 1)]}
    who, _ = read(beyond(inventory=[{"equipped": equipped, "isAttuned": attuned, "definition": definition}]))
    assert totals(who, "Intelligence save") == [save]


def test_a_typed_total_is_kept_and_a_restricted_bonus_is_named():
    typed = [{"typeId": 23, "valueId": "5", "value": 11}]
    who, warnings = read(beyond(modifier("bonus", "arcana", 2, restriction="At night"), characterValues=typed))
    assert totals(who, "Stealth", "Arcana") == [11, 0]
    assert "“At night”" in warnings


@pytest.mark.parametrize(
    "document",
    [
        {"system": {"abilities": {"str": {"value": 9}}, "skills": {"acr": {"value": 0}, "stl": {"value": 5}}}},
        {"system": {"abilities": {"str": {"mod": 2}}}},
        {**actor(), "_stats": {"systemId": "starfarers"}},
        {"monsters": []},
        [{}],
    ],
)
def test_other_json_is_told_what_is_read(document):
    with pytest.raises(Refusal, match="D35E and dnd5e systems, and D&D Beyond"):
        read(document)


def test_a_pack_has_an_actor_on_each_line():
    pack = "\n".join(json.dumps(actor() | {"name": name}) for name in ("Ash", "Elm"))
    assert [who.name for who in read_text(pack, FIFTH).characters] == ["Ash", "Elm"]


# Wren has Strength −1, Dexterity +3, Charisma +4 and a proficiency bonus of +3.


def attacks(document):
    """As the Stat block panel will find them."""
    who, warnings = read(document)
    return [(each.name, each.bonus, each.damage) for each in find_attacks(who.block)], warnings


def carried(name, kind, dice, *properties, category=1, manner=1, **more):
    definition = {"name": name, "type": kind, "filterType": "Weapon", "categoryId": category, "attackType": manner}
    definition |= {"damage": {"diceString": dice}, "properties": [{"name": each} for each in properties], **more}
    return {"id": 7, "entityTypeId": 9, "definition": definition}


def test_beyond_weapons():
    plus_one = [modifier("bonus", "magic", 1)]
    inventory = [
        carried("Dagger", "Dagger", "1d4", "Finesse"),
        carried("Dagger", "Dagger", "1d4", "Finesse"),
        carried("Mace, +1", "Mace", "1d6", grantedModifiers=plus_one),
        carried("Unattuned maul", "Maul", "2d6", category=2, grantedModifiers=plus_one, canAttune=True),
        carried("Crossbow, Hand", "Crossbow, Hand", "1d6", category=2, manner=2),
    ]
    granted = (modifier("proficiency", "simple-weapons"), modifier("proficiency", "crossbow-hand"))
    archery = modifier("bonus", "ranged-weapon-attacks", 2)
    assert attacks(beyond(*granted, archery, inventory=inventory)) == (
        [("Dagger", 6, "1d4+3"), ("+1 Mace", 3, "1d6"), ("Unattuned maul", -1, "2d6-1"), ("Crossbow Hand", 8, "1d6+3")],
        "",
    )


@pytest.mark.parametrize(("has_charisma", "figures"), [(False, (2, "2d6-1")), (True, (7, "2d6+4"))])
def test_a_pact_weapon_is_proficient_and_takes_the_ability_that_the_pact_lends(has_charisma, figures):
    pact = [modifier("enable-feature", "enable-pact-weapon", componentId=90)]
    if has_charisma:
        pact.append(modifier("replace-weapon-ability", "charisma-score", componentId=90, statId=6))
    inventory = [carried("Maul", "Maul", "2d6", category=2), carried("Club", "Club", "1d4") | {"id": 8}]
    marked = [{"typeId": 28, "valueTypeId": "9", "valueId": "7", "value": True}]
    warlock = beyond(*pact, inventory=inventory, characterValues=marked, overrideStats=stats(cha=18))
    assert attacks(warlock) == ([("Maul", *figures), ("Club", -1, "1d4-1")], "")


def test_what_is_not_certain_of_a_beyond_weapon_is_left_out():
    club = [carried("Club", "Club", "1d4")]
    found, warnings = attacks(beyond(modifier("damage", "one-handed-melee-attacks", 2), inventory=club))
    assert found == [("Club", -1, "1d4-1")]
    assert "the damage of “Club”" in warnings
    typed = [{"typeId": 12, "valueTypeId": "9", "valueId": "7", "value": 2}]
    for character in (
        beyond(inventory=club, characterValues=typed),
        beyond(modifier("bonus", "magic-item-attack-with-intelligence"), inventory=club),
        beyond(inventory=[carried("Club", "Club", None)]),
    ):
        found, warnings = attacks(character)
        assert found == []
        assert "the attack with “Club” is left out" in warnings


def armed(weapon, effects=(), **parts):
    item = {"type": "weapon", "name": "Blade", "system": weapon, "effects": list(effects)}
    return actor(items=[item], traits={"weaponProf": {"value": ["sim", "rapier"]}}, **parts)


def old_weapon(formula="1d8 + @mod", **more):
    return {"actionType": "mwak", "type": {"value": "simpleM"}, "damage": {"parts": [[formula, "slashing"]]}, **more}


def new_weapon(attack=None, **more):
    activities = {"a": {"type": "attack", "attack": attack or {}}}
    damage = {"base": {"number": 1, "denomination": 8}}
    return {"type": {"value": "simpleM"}, "damage": damage, "activities": activities, **more}


@pytest.mark.parametrize(
    ("document", "to_hit", "damage"),
    [
        (armed(old_weapon()), 2, "1d8-1"),
        (armed(old_weapon("1d8[slashing] + @mod - 1", attackBonus=1, properties={"fin": True})), 7, "1d8+2"),
        (armed(old_weapon("2 + @mod", proficient=False)), -1, "1"),
        (armed(old_weapon(type={"value": "martialM", "baseItem": "rapier"}, ability="cha")), 7, "1d8+4"),
        (armed(old_weapon(type={"value": "martialM", "baseItem": "maul"})), -1, "1d8-1"),
        (armed(new_weapon(properties=["fin", "mgc"], magicalBonus=2)), 8, "1d8+5"),
        (armed(new_weapon(properties=["mgc"], magicalBonus=2, attunement="required")), 2, "1d8-1"),
        (armed(new_weapon({"flat": True, "bonus": "9"})), 9, "1d8-1"),
        (armed(new_weapon(type={"value": "simpleR"}), bonuses={"rwak": {"attack": "+2", "damage": "1"}}), 8, "1d8+4"),
    ],
)
def test_foundry_weapons(document, to_hit, damage):
    assert attacks(document) == ([("Blade", to_hit, damage)], "")


@pytest.mark.parametrize(
    "document",
    [
        armed(old_weapon("(@details.level)d6")),
        armed(old_weapon("2 * (1 + 1d6 + 1)")),
        armed(old_weapon(actionType="rwak", properties=["thr"])),
        armed(old_weapon(), bonuses={"mwak": {"attack": "1d4"}}),
        armed(new_weapon({"ability": "spellcasting"})),
        armed(new_weapon(), effects=[effect("system.damage.base.number", "2", type="enchantment")]),
        armed(new_weapon(), effects=[effect("system.damage.parts", "cold", type="enchantment")]),
        armed(new_weapon(attunement="required"), [effect("system.damage.base.bonus", "2d6", type="enchantment")]),
        armed(new_weapon(damage={"base": {"custom": {"enabled": True, "formula": "@scale.monk.die"}}})),
    ],
)
def test_a_foundry_attack_that_is_not_certain_is_left_out(document):
    found, warnings = attacks(document)
    assert found == []
    assert "the attack with “Blade” is left out" in warnings


def test_a_plus_one_enchantment_counts_and_a_versatile_weapon_has_its_switch():
    changes = (("name", "{} +1", 5), ("system.magicalBonus", "1", 4), ("system.properties", "mgc", 2))
    effects = [effect(*change, type="enchantment") for change in changes]
    damage = {"base": {"number": 1, "denomination": 8, "types": ["slashing"]}}
    who, warnings = read(armed(new_weapon(damage=damage, properties=["fin", "ver"]), effects))
    (blade,) = who.repertoire.powers
    assert (blade.name, blade.attack, warnings) == ("+1 Blade", 3 + 3 + 1, "")
    assert blade.damage == (DamagePart("1d8+4", "slashing"), DamagePart("1d10+4", "slashing", "two hands", True))


@pytest.mark.parametrize(
    ("key", "value", "damage"),
    [
        ("system.damage.parts", '[["1d6","cold"]]', (DamagePart("1d8-1", ""), DamagePart("1d6", "cold"))),
        (
            "system.damage.parts",
            {"number": 2, "denomination": 6, "types": ["fire"]},
            (DamagePart("1d8-1", ""), DamagePart("2d6", "fire")),
        ),
        ("system.damage.base.bonus", "2d6", (DamagePart("1d8+2d6-1", ""),)),
    ],
)
def test_an_enchantment_adds_its_damage(key, value, damage):
    who, warnings = read(armed(new_weapon(), [effect(key, value, type="enchantment")]))
    (blade,) = who.repertoire.powers
    assert (blade.attack, blade.damage, warnings) == (-1 + 3, damage, "")


@pytest.mark.parametrize(("level", "die"), [(4, "1d6"), (5, "1d8"), (16, "1d10")])
@pytest.mark.parametrize("formula", ["@scale.monk.die + @mod", "1@scale.monk.die.die"])
def test_a_monks_weapon_has_the_die_of_the_monks_level(level, die, formula):
    changes = (
        ("system.properties", "fin", 2),
        ("system.damage.base.custom.enabled", "true", 5),
        ("system.damage.base.custom.formula", formula, 5),
    )
    staff = new_weapon(damage={"base": {"number": 1, "denomination": 6}}, properties=["ver"])
    document = armed(staff, [effect(*change, type="enchantment") for change in changes])
    scale = {"1": {"faces": 6}, "5": {"faces": 8}, "11": {"faces": 10}, "17": {"faces": 12}}
    advancement = {"a": {"type": "ScaleValue", "configuration": {"identifier": "die", "scale": scale}}}
    document["items"][0]["system"] = {"identifier": "monk", "levels": level, "advancement": advancement}
    who, warnings = read(document)
    (blade,) = who.repertoire.powers
    assert ([part.dice for part in blade.damage], warnings) == ([f"{die}+3", "1d8+3"], "")


def test_foundry_traits_advantage_and_spell_dc():
    mail = {"equipped": True, "type": {"value": "heavy"}, "strength": 13, "properties": ["stealthDisadvantage"]}
    items = [{"type": "feat", "name": "Evasion"}, {"type": "spell"}, {"type": "equipment", "system": mail}]
    effects = [effect("system.traits.dr.value", "fire"), effect("system.abilities.dex.save.roll.mode", "1")]
    traits = {"dr": {"value": ["slashing"], "bypasses": ["mgc"]}, "ci": {"value": ["charmed"]}}
    attributes = {"spellcasting": "cha", "movement": {"walk": 30}}
    who, _ = read(actor(items=items, effects=effects, traits=traits, attributes=attributes))
    own = who.repertoire
    assert own.damage_traits == (DamageTrait("resist", "slashing", exception="magical"), DamageTrait("resist", "fire"))
    assert own.advantages == {"Dexterity save": 1, "Stealth": -1}
    assert (own.evasion, own.immune_to, own.casting.dc, who.sheet.speed) == (True, ("charmed",), 8 + 3 + 4, 20)


def test_beyond_traits_and_proficiency_bonus():
    plain, _ = read(beyond(modifier("proficiency", "stealth")))
    granted = [modifier("resistance", "fire"), modifier("advantage", "perception"), modifier("immunity", "poisoned")]
    granted += [modifier("advantage", "saving-throws", restriction="against fear")]
    who, warnings = read(
        beyond(*granted, modifier("proficiency", "stealth"), modifier("bonus", "proficiency-bonus", 1))
    )
    assert who.repertoire == Repertoire(
        damage_traits=(DamageTrait("resist", "fire"),), immune_to=("poisoned",), advantages={"Perception": 1}
    )
    assert "against fear" in warnings
    assert totals(who, "Stealth")[0] == totals(plain, "Stealth")[0] + 1


@pytest.mark.parametrize(
    "breath",
    [
        {
            "activation": {"type": "action"},
            "recharge": {"value": 5},
            "target": {"type": "cone"},
            "save": {"ability": "dex", "scaling": "con"},
            "damage": {"parts": [["7d6", "fire"]]},
            "description": {"value": "<p>Flames. Those who save take half.</p>"},
        },
        {
            "uses": {"max": "1", "recovery": [{"period": "recharge", "formula": "5"}]},
            "activities": {
                "a": {
                    "type": "save",
                    "activation": {"type": "action"},
                    "target": {"template": {"type": "cone"}},
                    "save": {"ability": ["dex"], "dc": {"calculation": "con"}},
                    "damage": {"onSave": "half", "parts": [{"number": 7, "denomination": 6, "types": ["fire"]}]},
                }
            },
        },
    ],
)
def test_a_foundry_npc_has_its_powers_and_particulars(breath):
    twice = {"activation": {"type": "action"}, "description": {"value": "<p>It makes two [[/item Claw]] attacks.</p>"}}
    parts = (("feat", "Multiattack", twice), ("weapon", "Claw", old_weapon()), ("feat", "Breath", breath))
    items = [{"type": kind, "name": name, "system": system} for kind, name, system in parts]
    who, _ = read(actor(kind="npc", items=items, details={"cr": 0.5, "type": {"value": "dragon"}}))
    claw, fire = who.repertoire.powers
    assert (who.particulars.challenge, who.particulars.type) == ("1/2", "dragon")
    assert who.repertoire.multiattacks[0].powers == ("Claw", "Claw")
    assert (claw.attack, claw.damage) == (1, (DamagePart("1d8-1", "slashing"),))
    assert (fire.save, fire.damage) == (PowerSave("dex", 8 + 2 + 2, half=True), (DamagePart("7d6", "fire"),))
    assert (fire.uses, fire.is_area) == (Uses("recharge", recharge=5), True)


@pytest.mark.parametrize(
    ("rules", "level", "sources"), [("fifth", 1, [1]), ("fifth", 0, [1, -1]), ("graded", -1, [-1]), ("classic", 1, [])]
)
def test_lasting_advantage_counts_where_the_rules_have_it(rules, level, sources):
    who = Character(5, "Wren", True, own=Repertoire(advantages={"Perception": level}))
    campaign = new_campaign("Test", rules).with_characters(who)
    assert campaign.advantage_sources(who, campaign.rules.passives[0]) == sources
    assert campaign.advantage_sources(who, campaign.rules.roles.stealth) == []
    if rules == "fifth":
        assert campaign.passive(who, "Perception") == 10 + 5 * level


def test_a_pc_brings_the_names_of_its_spells():
    listed = [("Soot", 2), ("Ember", 0), ("soot", 2), ("Odd", 40)]
    items = [{"type": "spell", "name": name, "system": {"level": level}} for name, level in listed]
    foundry = actor(items=[*items, {"type": "class", "system": {"levels": 3}}])
    first, *rest = ({"definition": {"name": name, "level": level}} for name, level in listed)
    for document in (foundry, beyond(classSpells=[{"spells": [first]}], spells={"race": rest, "feat": None})):
        spells = read(document)[0].repertoire.casting.spells
        assert [(each.name, each.level, each.takes_slot) for each in spells] == [
            ("Ember", None, False),
            ("Soot", 2, True),
        ]


def test_extra_attack_is_a_multiattack_with_the_best_weapon():
    inventory = [carried("Club", "Club", "1d4"), carried("Maul", "Maul", "2d6")]
    who, _ = read(beyond(modifier("set", "extra-attacks", 1), inventory=inventory))
    assert [(each.name, each.powers) for each in who.repertoire.multiattacks] == [("Extra Attack", ("Maul", "Maul"))]
    for level, blows in ((5, 2), (11, 3), (20, 4)):
        document = armed(new_weapon())
        document["items"][0] = {"type": "class", "name": "Fighter", "system": {"levels": level}}
        document["items"].append({"type": "feat", "name": "Extra Attack"})
        assert read(document)[0].repertoire.multiattacks[0].powers == ("Blade",) * blows


def test_a_magic_weapons_plus_is_not_read_as_a_term_of_the_sum(quick):
    table = quick("fifth")
    table("pc Ash", "npc Orc armor 12")
    event = table.game.apply(Attack(table.who("Ash").id, "+1 Halberd", 10, table.who("Orc").id)).event
    assert "on the die + 10 for +1 Halberd" in as_said(table.campaign, event, verdict(table.campaign, event)).sum
