"""Campaigns that differ only in secrets give equal player views."""

from contextlib import suppress

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from gmscreen.commands.line import understand
from gmscreen.engine.approach import Approach, Given
from gmscreen.errors import Refusal
from gmscreen.features.campaign.restoring import Restore
from gmscreen.features.cast.kinds import AddCreatures, EditKind
from gmscreen.features.cast.rolled_creatures import AddRolledCreatures
from gmscreen.features.fight.recharging import SpendUse
from gmscreen.features.fight.spells import CastSpell
from gmscreen.features.scenes.editing import EditScene
from gmscreen.features.scenes.groups import GiveKind, TakeOut
from gmscreen.features.stealth.exposure import Reveal
from gmscreen.importers.block_texts import block_edit
from gmscreen.model.character import Effect, EndingSave
from gmscreen.model.kinds import Kind
from gmscreen.model.powers import Casting, Power, PowerSave, Repertoire, Spell, Uses
from gmscreen.odds.question import Question
from gmscreen.players import record, sharing
from gmscreen.players.order import order
from gmscreen.players.secrets import public_campaign
from gmscreen.reports import paper, recap
from gmscreen.reports.evenings import last_evening
from gmscreen.rules.damage import DamagePart, DamageTrait
from gmscreen.rules.sets import RULE_SETS
from gmscreen.rules.sheet import Sheet

# Each rule set's words. `watch` gives the guard low dice where he rolls any, and `deals` has the face that deals so
# many true facts.
WORDS = {
    "fifth": {
        "sense": "perception",
        "read": "insight",
        "climb": "athletics",
        "learn": "history",
        "target": "dc",
        "watch": "",
        "search": "12",
        "deals": {1: 20},
        "talks": "persuasion",
        "moves": "",
        "helps": "force",  # A helper rolls no die here.
    },
    "classic": {
        "sense": "spot",
        "read": "sense-motive",
        "climb": "climb",
        "learn": "gather-information",
        "target": "dc",
        "watch": "vs guard listen 1",
        "search": "12 12",
        "talks": "diplomacy",
        "deals": {1: 20},
    },
    "graded": {
        "sense": "perception",
        "read": "insight",
        "climb": "athletics",
        "learn": "research",
        "target": "lv",
        "watch": "",
        "search": "12",
        "talks": "appeal",
        "deals": {0: 1, 1: 8, 2: 12, 3: 19},
    },
}
# Ways to keep words from the players, at the end of a read-aloud passage.
ASIDES = ["", "> %%a mimic%%", "> <!-- a trap -->", "> > [!secret] A key", "\n%%\n> [!read] It bites.\n%%"]
secrets = st.fixed_dictionaries(
    {
        "level": st.integers(1, 30),
        "face": st.integers(1, 20),
        "disarms": st.sampled_from([10, 30]),
        "course": st.sampled_from([1, 20]),
        "true": st.integers(0, 3),
        "lurkers": st.integers(0, 2),
        "hiders": st.integers(0, 2),
        "lost": st.sampled_from(["on", "off"]),
        "comment": st.sampled_from(["", " %%a mimic%%", " <!-- a trap -->"]),
        "aside": st.sampled_from(ASIDES),
        "extra": st.integers(0, 2),
        "note": st.text("abc ", min_size=1, max_size=5).filter(str.strip),
        "check": st.sampled_from(["Liar", "Ambush"]),
    }
)
# Each of these is played and then shared. With !, the sharing may be refused.
SHARED = """
? ash stealth {target}{level} secret
? try ash {check}
? hide ash
? hide ash x2
npc Far; set far unseen; apart far ash {level}0ft; ? hide ash
split ash Attic; ? hide ash; gather; ? hide ash
! ash {read} secret {face}
? ash {read} secret {face}
? ash {read} secret {face} x3
ash {climb} 12
set guard hp {level} armor {level}; ? strike ash guard +3
power ash Jab +3 1d4; ? use ash jab on guard
! power guard Claw +{level} 1d{face}; ? use guard claw on ash
power guard Glare {sense} dc{level}; ? use guard glare on ash
npc Imp unseen; fight ash:20 guard:1; hurt imp {level}; ash {climb} 12
fight end; xp 10; loot 5 gp; ash {climb} 12
! try ash {check} {face}
ash stealth 20 +9 vs guard {sense} {face}
? ash stealth vs guard {sense} {face}
? ash stealth 9 vs guard {sense} ={face} x2
? ash {climb} aid guard {helps}
? guard {sense} {face}
! roll 1d{face} secret
! ? roll 1d{face} secret
hide ash 12 {watch}
set ash hidden 15; ? move ash 30ft
set ash hidden 15; move ash 30ft {moves} {watch}
set ash hidden 15; hide guard ={face} +40; ? search ash guard
? search ash guard {search} x2
search ash guard {search}
set guard hidden {face}; ? search ash guard
reveal guard; reveal ash; hide ash secret ={face} +60; ? search guard ash open
reveal ash; npc Spy {sense} +{level}; ? hide ash; set spy unseen
! ? ash stealth vs spy {sense} {face}
ash stealth 10 vs spy {sense} {face}
ash stealth 10 vs guard {sense} 1 vs spy {sense} {face}
set spy hidden {level}; search ash spy {search}
! set spy hidden {level}; ? search ash spy
reveal ash; npc Lurk {sense} +{level} hidden {face}; ? hide ash
hide ash 12 {watch}
reveal ash; ? hide ash or ash {climb} then hide ash
apart lurk ash {level}0ft; ? search ash lurk
ash {sense} =0 vs lurk stealth =3{face}
ash stealth 10 vs guard {sense} 1 vs lurk {sense} {face}
map on; hours 8; journey Town 9mi; lost {lost}; ? march goal
? march day
? march goal or rest then march goal
challenge Lock 3; attempt ash lock {climb} secret {face}; ? attempt ash lock {climb}
attempt ash lock {climb} =40; attempt ash lock {climb} =0; ? attempt ash lock {climb}
? attempt ash lock {climb} or ash {climb}
trap Pit dc5 dc12 x4; look ash pit =40; disarm ash pit force secret ={disarms}; ? disarm ash pit force
npc Mara; talk ash mara {talks} secret {face}; ? talk ash mara {talks} force
? talk ash mara {talks} force or ash {climb}
"""


# The same, in a scene that has the table WILDS.
WILDS = "## Wilds\n\n| d20 | Met |\n|-|-|\n| 1-10 | {level} eels |\n| 11+ | {note} |"
WITH_A_TABLE = """
! table wilds {face}
! ? table wilds
rest; journey Fen 90mi; map on; lost off; encounters wilds {level}% watch; ? march x6
! march x4 encounter:{face} row:{face}
! encounters none
! route Ford 9mi; route-encounters wilds {face}in20 day
"""


def kept_by_players(table):
    public = record.evening(table.campaign, last_evening(table.game.log()))
    return recap.for_players(public, rolls=True), paper.handout(record.handout(table.campaign))


def views(table, rules, secret):
    words = WORDS[rules]
    seen = []

    def play(script):
        return table(*script.format(**{"helps": secret["face"], "moves": "=14", **words, **secret}).split(";"))

    def share_each(scripts):
        for script in scripts.strip().splitlines():
            play(script.removeprefix("!"))
            try:
                table("share")
            except Refusal:
                assert script.startswith("!")
            seen.append((script, table("players")["players"]))

    play("pc Ash stealth +5 size small" if rules == "classic" else "pc Ash stealth +5")
    play("npc Guard blind; journey Far 30mi; map off; note {note}; scene-notes {note}; rule allow.aid on")
    play("set guard notes {note}; conceal Door dc{level}; prepare {check} {climb} {target}{level} secret")
    for number in range(secret["lurkers"]):
        play(f"npc Lurker{number} unseen {{sense}} +{{level}}")
    for number in range(secret["hiders"]):
        play(f"npc Hider{number} {{sense}} +{{level}} hidden 60")
    for _ in range(secret["extra"]):
        play("guard {sense} {face}; ash {read} secret {face}")
    seen.append(table("share risk"))
    share_each(SHARED)

    # The same texts are dealt, however many of them are true.
    true = secret["true"] if secret["true"] in words["deals"] else 1
    table(*(f"fact Salt {number < true} Rumour {number}{secret['comment']}" for number in range(3)))
    play(f"investigate ash {{learn}} salt {words['deals'][true]}")
    seen.append(sorted(table("share")["players"]["texts"]))
    notes = f"> [!read] A chest{secret['comment']}.\n{secret['aside']}"
    table.game.apply(EditScene(name=f"Hall{secret['comment']}", notes=notes))
    seen.append(table("share read-aloud"))
    seen.append(sharing.next_reading(table.campaign, table.game.card))
    seen.append(play("rest; journey Far 30mi; map off; navigate ash {course}; march x2; share journey"))
    seen.append(table("share ladder guard"))
    seen.append(table("share ladder mara"))
    table.game.apply(EditScene(notes=f"{notes}\n\n{WILDS.format(**secret)}"))
    share_each(WITH_A_TABLE)
    # One eel comes, whatever the dice that are asked for.
    eels = AddRolledCreatures(Kind("Eel"), f"1d{secret['level'] + 1}", approach=Approach(loose={0: (Given(1),)}))
    with suppress(Refusal):
        seen.append(sharing.odds(table.campaign, Question(eels)))
    table.game.apply(eels)
    seen.append(shared_or_refused(table))
    # They walk the whole distance, and get there only if they are on course.
    table("rest", "map on", "journey Near 2mi", f"lost {secret['lost']}", "march")
    seen.append(sharing.road_ahead(table.campaign))
    for number in range(secret["hiders"]):
        table(f"{'remove' if number else 'reveal'} hider{number}")
    return [*seen, *kept_by_players(table)]


def assert_all_are_seen_alike(strategy, examples, views_of):
    """Each example is played once, and set against the first."""
    seen = []

    @settings(max_examples=examples, phases=[Phase.generate])
    @given(strategy)
    def compare(secret):
        seen.append(views_of(secret))
        for first, latest in zip(seen[0], seen[-1], strict=True):
            assert first == latest

    compare()
    assert len(seen) >= examples


@pytest.mark.parametrize("rules", RULE_SETS)
def test_secrets_make_no_difference(quick, rules):
    assert_all_are_seen_alike(secrets, 16, lambda secret: views(quick(rules), rules, secret))


figures = st.fixed_dictionaries(
    {
        "number": st.integers(1, 9),
        "uses": st.integers(2, 4),
        "has_traits": st.booleans(),
        "lurker": st.sampled_from(["Wolf", "Wyrm"]),
    }
)
HEX = Spell("Hex", 1, concentration=True, power=Power("Hex", save=PowerSave("wis"), damage=(DamagePart("1d4"),)))
DART = Spell("Dart", power=Power("Dart", attack=0, damage=(DamagePart("1d4", "fire"),)))
# The dice are such that whatever the players see happen is the same for all `figures`.
WITH_POWERS = """
fight ash=20 ogre=10 lurk=5
? use ash jab on ogre
? use ash jab on ogre x3
? use ash flash on ogre
? use ash flash on ogre,lurk
? use ash jab on lurk
? use ogre claw on ash
? use ogre claw on ash open
? use ogre roar on ash
? use ogre roar on ash x2
? use lurk claw on ash
? use lurk roar on ash
? use ash jab on ogre or use ash flash on ogre
? use ogre roar on ash or ash stealth
use ash jab on ogre 2 damage 1
use ash jab on ogre 19 damage 1
use ash flash on ogre,lurk 1 1 damage 1
use ogre claw on ash 1 damage 1
use ogre roar on ash =40 damage 1
? recharge ogre roar
recharge ogre roar 1
uses ogre roar 1
use ogre howl; use lurk howl
power ogre Kick +{number} 1d6; power lurk Kick +{number} 1d6; power ogre Kick none
turn; turn; turn
"""


def foe(name, secret):
    number = secret["number"]
    powers = (
        Power("Claw", attack=number, damage=(DamagePart(f"1d{number + 1}"),)),
        Power(
            "Roar",
            save=PowerSave("con", 10 + number),
            damage=(DamagePart(f"1d{number + 1}"),),
            uses=Uses("recharge", recharge=secret["uses"] + 2),
        ),
        Power("Howl", uses=Uses("day", secret["uses"])),
    )
    repertoire = Repertoire(powers, casting=Casting(10 + number, number, slots=(secret["uses"],)))
    if secret["has_traits"]:
        traits = (DamageTrait("resist", "fire", 5),)
        repertoire = replace(repertoire, damage_traits=traits, evasion=True, magic_resistance=True, legendary_actions=3)
    sheet = Sheet(traits={"hp": 900 + number, "armor": 10 + number})
    return Kind(name, sheet, repertoire, text=f"It has {number} heads.")


def views_of_powers(table, secret):
    seen = []

    def look(what):
        seen.append((what, shared_or_refused(table), order(table.campaign)))

    table("pc Ash hp 50 armor 15", "power ash Jab +3 1d4", "power ash Flash dex dc30 half 1d4 fire")
    table.game.apply(AddCreatures(foe("Ogre", secret)))
    table("set ogre hp 900", "hurt ogre 9")
    table.game.apply(AddCreatures(foe(secret["lurker"], secret)))
    table(f"set {secret['lurker']} unseen", f"rename {secret['lurker']} Lurk")
    ash, ogre, lurk = (table.who(name).id for name in ("Ash", "Ogre", "Lurk"))
    for script in WITH_POWERS.strip().splitlines():
        table(*script.format(**secret).split(";"))
        look(script)
    casts = [CastSpell(ash, spell, (ogre,), dc=30, attack=5) for spell in (HEX, DART)]
    casts += [CastSpell(who, spell, (ash,)) for who in (ogre, lurk) for spell in (HEX, DART)]
    for cast in casts:
        with suppress(Refusal):
            seen.append(sharing.odds(table.campaign, Question(cast)))
    for who in (ogre, lurk):
        table.game.apply(CastSpell(who, HEX, (ash,), approach=Approach(given=(Given(40, called=True),))))
        look("cast")
        table.game.apply(SpendUse(who, Power("Howl", uses=Uses("day", secret["uses"]))))
        look("spent")
    marked = Effect("Marked", 0, condition=True, save=EndingSave())
    table.game.apply(Restore(table.campaign.with_characters(replace(table.who("Ogre"), effects=(marked,))), "then"))
    for line in ("? concentration ogre dc9", "concentration ogre dc9 =40", "? shake-off ogre marked"):
        table(line)
        look(line)
    table("shake-off ogre marked =40", "concentration ogre end", "concentration lurk end")
    table.game.apply(EditKind(table.who("Lurk").kind, foe("Changed", secret)))
    table.game.apply(block_edit(table.campaign, ogre, f"Ogre\nAC 1{secret['number']}\nHP 900"))
    look("edited")
    table.game.apply(GiveKind((lurk,), foe("Recast", secret)))
    look("recast")
    table.game.apply(TakeOut((lurk,)))
    look("taken out")
    table("undo")
    table("fight end", "xp 10", "xp set ash 5", "loot 5 gp")
    with suppress(Refusal):  # Not all rules have Hit Dice.
        table("hurt ash 3", "short-rest ash 1d8:2")
    return [*seen, *kept_by_players(table)]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_enemys_powers_uses_and_traits_make_no_difference(quick, rules):
    assert_all_are_seen_alike(figures, 5, lambda secret: views_of_powers(quick(rules), secret))


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_question_is_shared_as_things_now_stand(quick, rules):
    table = quick(rules)
    alone = table("pc Ash", "npc Guard", "? hide ash", "share")
    assert table(f"npc Lurker {WORDS[rules]['sense']} +9", "? hide ash", "share") != alone
    assert table("? hide ash", "set lurker unseen", "share") == alone


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_unseen_watcher_does_not_turn_the_shared_result(quick, rules):
    table = quick(rules)
    table("pc Ash", "npc Guard blind", f"npc Lurker unseen {WORDS[rules]['sense']} +40")
    assert table.roll(f"hide ash 15 {WORDS[rules]['watch']}") == (15, "lose")
    assert [(roll["who"], roll["outcome"]) for roll in table("share")["players"]["rolls"]] == [("Ash", "win")]
    assert "| Ash | Stealth | 15 | Hidden |" in kept_by_players(table)[0]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_secret_check_is_titled_by_its_skill(quick, rules):
    table = quick(rules)
    table("pc Ash", 'prepare "The priest is lying" stealth secret')
    card = sharing.odds(table.campaign, understand("try ash the-priest 17", table.campaign).question)
    assert card.title == "Stealth"
    assert "priest" not in repr(card)


def test_blanks_do_not_mark_the_false_facts(quick):
    table = quick("graded")
    table("pc Eli", "fact Salt true Cut", "investigate eli research salt 8")
    for text in ("Pure", "Chalk"):
        for line in ("share", "share facts salt"):
            assert table(line)["players"]["texts"] == ("…", "…", "…")
        assert "Cut" not in "".join(kept_by_players(table))
        table(f"fill salt {text}")
    assert sorted(table("share")["players"]["texts"]) == ["Chalk", "Cut", "Pure"]
    assert "- Chalk\n- Cut\n- Pure" in kept_by_players(table)[0]


def test_the_order_of_facts_says_nothing_of_their_truth(quick):
    places = [0, 0, 0]
    for seed in range(240):
        table = quick("graded", seed)
        table("pc Eli", "fact Salt true T", "fact Salt false F", "fact Salt false G", "investigate eli research salt 8")
        places[table("share")["players"]["texts"].index("T")] += 1
    assert all(55 < many < 105 for many in places)


def test_an_undo_never_unblanks_and_a_card_is_frozen(graded):
    shown = graded("pc Ash", "ash arcana 12", "share")["players"]
    assert graded("rename ash Bo", "undo", "undo", "players")["players"] == shown
    assert graded("blank", "redo", "players")["players"] == {"card": "blank"}


def story(quick, rules, secret):
    """An evening with all that a recap tells of. `secret` is 0 or 1."""
    table = quick(rules)
    words = WORDS[rules]
    table(
        "pc Ash",
        "pc Bo",
        "set ash hp 20",
        f"scene Lair{' %%of the lich%%' * secret}",
        "npc Guard blind",
        f"set guard hp {5 + 20 * secret}",
    )
    table(f"prepare Wall{secret} {words['climb']} {words['target']}1", f"try ash wall{secret} =40")
    table(f"trap Pit dc{30 + secret} dc20 3d1", f"trap Dart{secret} dc40 dc20")
    if secret:
        table("npc Lurker unseen", f"set lurker {words['sense']} +40", "set lurker hp 3", "look ash pit 1")
    table(f"hide ash =30 {words['watch']}", "reveal ash", "spring pit ash", "split bo Attic", "gather")
    if secret:
        table("npc Sniper", "set sniper hidden 60", f"ash {words['read']} secret 3")
    table(f"fight ash=15 bo=10 guard=5 {'lurker=20 sniper=19' * secret}", *["turn"] * (3 + 4 * secret))
    table(f"hurt guard {1 + secret}", "hurt ash 18", "stabilize bo ash =30", "hurt guard 26", "heal ash 9")
    if secret:
        table("hurt lurker 30")
    table("fight end", "rest")
    return kept_by_players(table)[0]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_secrets_make_no_difference_to_the_story(quick, rules):
    told = story(quick, rules, 0)
    assert told == story(quick, rules, 1)
    for text in ("Ash hid", "Pit went off", "Bo left", "fought Guard for 2 rounds. Guard fell", "saved by Bo"):
        assert text in told


@pytest.mark.parametrize("rules", RULE_SETS)
@pytest.mark.parametrize("later", ["status", "reveal lurk", "remove lurk"])
def test_a_hidden_watcher_stays_out_of_what_happened_while_it_hid(quick, rules, later):
    table = quick(rules)
    words = WORDS[rules]
    table("pc Ash", "npc Guard blind", f"npc Lurk {words['sense']} +40 hidden 30")
    table.refuses("share ladder lurk", "have not seen")
    table(f"ash {words['sense']} =0 vs lurk stealth =30")
    assert table.roll(f"hide ash 15 {words['watch']}") == (15, "lose")
    assert table(later, "share")["players"]["rolls"][0]["label"] == "Hidden"
    assert "Lurk" not in "".join(kept_by_players(table))


@pytest.mark.parametrize("rules", RULE_SETS)
def test_an_npc_is_told_of_before_it_hides_and_once_it_is_found(quick, rules):
    table = quick(rules)
    table("pc Ash", "npc Odo", "ash stealth =30 vs odo stealth =1")
    told = kept_by_players(table)
    assert "against Odo" in told[0]
    table("set odo hidden 5", "fight ash=20 odo=1", "fight end", "undo", "undo")
    assert kept_by_players(table) == told
    table("fight ash=20 odo=1")
    assert [each.who for each in order(table.campaign).combatants] == ["Ash"]
    table(f"search ash odo {WORDS[rules]['search']}")
    assert table("share")["players"]["rolls"][0]["label"] == "Found"
    assert [each.who for each in order(table.campaign).combatants] == ["Ash", "Odo"]


def test_who_saw_through_a_secret_hide_does_not_change_later_odds(quick):
    def shared(is_noticed):
        table = quick("classic")
        table("pc Ash", "npc Guard blind", "npc Cook", "hide ash secret =60")
        if is_noticed:
            table.game.apply(Reveal((table.who("Ash").id,), to=table.who("Cook").id))
        return table("? move ash 30ft", "share")

    assert shared(True) == shared(False)


def test_a_hidden_opponent_does_not_turn_a_group_check(classic):
    classic("pc Ash", "pc Bo", "npc Guard", "npc Lurk hidden 30")
    classic("ash,bo stealth any =20 =1 vs guard spot =10 vs lurk spot =30")
    assert "Ash succeeded at Stealth against Guard, enough for the group" in kept_by_players(classic)[0]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_comments_in_names_reach_no_card(quick, rules):
    def shown(comment):
        table = quick(rules)
        table(f'pc "Ash{comment}"', f'npc "Odo{comment}"', f'journey "Far{comment}" 9mi', "fight ash:20 odo:1")
        asked = ["ash stealth 9 vs odo stealth 9", "? hide ash", "? hide ash or ash stealth"]
        shared = [table(line, "share") for line in asked]
        shared += [table(f"share {what}") for what in ("order", "ladder odo", "journey")]
        return shared, table("fight end", "players"), kept_by_players(table)

    assert shown(" %%a spy%%") == shown("")


def test_a_hidden_watchers_senses_do_not_shape_the_shared_total(quick):
    def card(*lurker):
        return quick("classic")("pc Ash size small", "npc Guard deaf", *lurker, "hide ash 10", "share")["players"]

    assert card("npc Lurk hidden 30 listen -20 spot -20")["rolls"][0]["total"] == card()["rolls"][0]["total"] == 14


def test_a_rest_leaves_a_prepared_ambush_hidden(quick):
    play = quick("graded")
    play("pc Ash", "scene Cave", "npc Lurk hidden 30", "scene Camp", "npc Thief hidden 20", "rest")
    assert [play.status(who)["hiding"] for who in ("lurk", "thief")] == ["hidden", "visible"]


@pytest.mark.parametrize("face", [1, 12, 19])
def test_a_ladder_counts_the_open_rolls_alone(quick, face):
    table = quick("graded")

    def ladder():
        card = sharing.ladder(table.campaign, table.who("Mara").id)
        return card.attitude, card.progress

    table("pc Ash", "npc Mara", f"talk ash mara appeal secret {face}")
    assert ladder() == ("Neutral", 0)
    table("talk ash mara appeal 12")  # a moderate success: one rung, and one step of progress
    assert ladder() == ("Cooperative", 1)
    assert "went from Neutral to Cooperative" in kept_by_players(table)[0]
    table("set mara attitude hostile")
    assert ladder() == ("Hostile", 1)
    table("set mara progress 2")
    assert ladder() == ("Hostile", 2)


@pytest.mark.parametrize("total", [0, 40])
def test_a_secret_threat_does_not_show_on_the_ladder(quick, total):
    table = quick("classic")
    shown = table("pc Ash", "npc Mara", "share ladder mara")
    assert table(f"talk ash mara intimidate secret ={total} mara:10", "share ladder mara") == shown
    assert table("leave mara", "enter mara", "share ladder mara") == shown


def shared_or_refused(table, *lines):
    try:
        return table(*lines, "share")["players"]
    except Refusal as refusal:
        return str(refusal)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_secret_roll_that_ends_a_lock_does_not_show(quick, rules):
    skill = WORDS[rules]["climb"]

    def shown(total):
        table = quick(rules)
        table("pc Ash", "challenge Lock 1", *[f"attempt ash lock {skill} =0"] * 2)
        card = shared_or_refused(table, f"attempt ash lock {skill} secret ={total}")
        return card, shared_or_refused(table, f"? attempt ash lock {skill} force"), kept_by_players(table)

    assert shown(40) == shown(0)


@pytest.mark.parametrize("rules", RULE_SETS)
def test_a_secret_roll_that_disarms_or_springs_a_trap_does_not_show(quick, rules):
    def shown(*totals):
        table = quick(rules)
        table("pc Ash", "trap Pit dc5 dc20 x1", "look ash pit =40")
        rolls = [f"disarm ash pit force secret ={total}" for total in totals]
        state = table(*rolls)["trap"]
        cards = [shared_or_refused(table), shared_or_refused(table, "? disarm ash pit force")]
        asked = understand("disarm ash pit", table.campaign).meaning
        public = public_campaign(table.campaign)
        return state, (cards, asked.is_finished(public), public.scene.concealed, kept_by_players(table))

    views_by_state = dict([shown(19), shown(40), shown(19, 19, 0)])
    assert list(views_by_state) == ["found", "disarmed", "sprung"]
    assert views_by_state["disarmed"] == views_by_state["found"]
    assert views_by_state["sprung"] == views_by_state["found"]


@pytest.mark.parametrize(("ending", "state"), [("disarm ash pit =40", "disarmed"), ("spring pit ash", "sprung")])
def test_a_trap_that_ends_in_the_open_is_known_to_have_ended(graded, ending, state):
    graded("pc Ash", "trap Pit dc5 dc20 x2", "look ash pit =40", "disarm ash pit secret =40", ending)
    assert public_campaign(graded.campaign).scene.concealed[0].trap.state == state
