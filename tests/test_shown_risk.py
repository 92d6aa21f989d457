"""“Fight, sneak or talk” on the players' screen, and the risk on paper."""

import pytest
from msgspec.structs import replace

from gmscreen.features.cast.kinds import AddCreatures
from gmscreen.features.fight.recharging import SpendUse
from gmscreen.features.scenes.editing import AddScene, EditScene
from gmscreen.model.character import Exchange, Standing
from gmscreen.model.kinds import Kind, Particulars
from gmscreen.model.powers import Power, Repertoire, Uses
from gmscreen.players import record
from gmscreen.players.risk import fight_sneak_or_talk
from gmscreen.reports import paper
from gmscreen.rules.damage import DamagePart
from gmscreen.rules.outcome import FAILURE
from gmscreen.rules.sets import RULE_SETS
from gmscreen.rules.sheet import Sheet

CLAW = Power("Claw", attack=4, damage=(DamagePart("1d6", "slashing"),))
SMASH = Power("Smash", attack=9, damage=(DamagePart("30"),), uses=Uses("day"))
OGRE = Kind("Ogre", Sheet(traits={"hp": 40, "armor": 12}), Repertoire((CLAW, SMASH)))


def lair(quick, rules):
    table = quick(rules)
    table("pc Ash hp 20 armor 15", "pc Bo hp 20 armor 15")
    table.game.apply(AddCreatures(OGRE))
    return table


def test_the_three_ways_with_the_fight_as_a_sampled_band(quick):
    table = lair(quick, "fifth")
    assert table("players")["players"] == {"card": "blank"}
    card = table("share risk")["players"]
    fight, sneak, talk = card["options"]
    assert card["title"] == "Fight, sneak or talk?"
    assert (fight["chance"], fight["shares"]) == ("", ())
    assert fight["sampled"]["high"] - fight["sampled"]["low"] == 20
    # To hide is DC 15, which 6 faces reach, and both must.
    assert (sneak["chance"], sneak["about"]) == ("9/100", "past Ogre")
    assert "sampled" not in talk
    assert talk["chance"] == "3/10"  # one check at DC 15
    assert table("blank", "? ash stealth", "? fight", "share")["players"] == card
    assert table("hurt ogre 39", "players")["players"] == card
    assert table("way-talk none", "share risk")["players"]["title"] == "Fight or sneak?"


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_ambush_looks_like_an_empty_room(quick, rules):
    for npcs in ((), ("npc Lurk unseen",), ("npc Lurk hidden 30", "way-sneak lurk", "way-talk lurk")):
        table = quick(rules)
        table("pc Ash", *npcs)
        table.refuses("share risk", "know of nobody")


def views(quick, rules, secret):
    """`secret` is 0 or 1."""
    table = lair(quick, rules)
    skill = table.campaign.rules.talk.skills[0]
    seen = []

    def look(*lines):
        seen.append(table(*lines, "share risk")["players"])

    if secret:
        table.game.apply(AddCreatures(replace(OGRE, name="Wyrm"), 2))
        table('set "Wyrm 1" unseen', 'set "Wyrm 2" hidden 60', "way-sneak wyrm")
        table.game.apply(SpendUse(table.who("Ogre").id, SMASH))
        table.game.apply(EditScene(notes="The ogre is asleep."))
        table("power ogre Doom +30 99", "set ogre armor 30", "effect ogre Charm +9", f"sway ogre {skill} adv")
    look()
    look(f"hurt ogre {20 + 9 * secret}")  # bloodied, either way
    look(f"talk ash ogre {skill} secret ={40 * secret}")
    look("fight ash=15 ogre=10 bo=5" + " wyrm=20" * secret)
    return seen


@pytest.mark.parametrize("rules", RULE_SETS)
def test_secrets_make_no_difference_to_the_shown_risk(quick, rules):
    plain = views(quick, rules, 0)
    assert plain == views(quick, rules, 1)
    assert all("sampled" in card["options"][0] for card in plain)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_talk_is_not_offered_with_a_beast(quick, rules):
    table = quick(rules)
    table("pc Ash", "add wolf")
    assert table("share risk")["players"]["title"] == "Fight or sneak?"
    table("npc Abbess")
    assert table("share risk")["players"]["options"][-1]["about"].startswith("to Abbess")
    table("fight")
    assert table("players")["players"]["card"] != "choices"


def test_a_scene_that_is_not_live_can_be_shown(quick):
    table = lair(quick, "graded")
    card = fight_sneak_or_talk(table.campaign, 1)
    table("scene Other")
    assert fight_sneak_or_talk(table.campaign, 1) == card


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_gm_sheet_has_the_creatures_and_the_risk_and_the_handout_neither(quick, rules):
    table = lair(quick, rules)
    table.game.apply(AddCreatures(OGRE, 3))
    for name in ("Background", "Road", "Crypt"):
        table.game.apply(AddScene(name))
    table("chapter Vault", "chapter Vault Crypt", "make-note Background")
    sheet = paper.gm_sheet(table.campaign)
    fight = ("Opening scene", "deadly", "Ogre ×4", "Claw: +4, 1d6 slashing", "Sampled from")
    places = [sheet.index(text) for text in (">Vault<", *fight, "2. Crypt", "3. Road", ">Notes<", ">Background<")]
    assert places == sorted(places)
    handout = paper.handout(record.handout(table.campaign))
    assert not any(text in handout for text in ("Ogre", "deadly", "Sampled"))


@pytest.mark.parametrize(
    ("levels", "partner"),
    [
        ({"Marsh Toad": "5", "Bandit": "1"}, "Bandit"),
        ({"Raven of Woe": "5", "Mook": "3", "Bandit": "1"}, "Bandit"),
        ({"Bandit": "1/2", "Soothsayer": "2"}, "Soothsayer"),
        ({"Ogre": "5", "Bandit Chief": "2"}, "Bandit Chief"),
    ],
)
def test_the_talk_is_with_the_leader_of_those_who_can_speak(quick, levels, partner):
    table = quick("graded")
    table("pc Ash hp 20 armor 15")
    for name, level in levels.items():
        sheet = Sheet(traits={"hp": 1 if name == "Mook" else 9})
        table.game.apply(AddCreatures(Kind(name, sheet, particulars=Particulars(challenge=level))))
    assert table("share risk")["players"]["options"][-1]["about"].startswith(f"to {partner}")


@pytest.mark.parametrize("rules", RULE_SETS)
def test_the_talk_is_with_one_already_talked_to_or_else_the_one_with_a_name(quick, rules):
    table = lair(quick, rules)
    table.game.apply(AddCreatures(replace(OGRE, name="Guard", particulars=Particulars(challenge="3"))))
    table("npc Warden")
    middle = table.campaign.rules.talk.middle.lower()
    assert table("share risk")["players"]["options"][-1]["about"].startswith(f"to Warden ({middle})")
    ogre = table.who("Ogre")
    for secret, partner in ((True, "Warden"), (False, "Ogre")):
        standing = Standing(history=(Exchange(0, middle, outcome=FAILURE, secret=secret),))
        card = fight_sneak_or_talk(table.campaign.with_characters(replace(ogre, standing=standing)), 1)
        assert card.options[-1].about.startswith(f"to {partner}")
