"""What the players' cards say, and which of them follow the game."""

import pytest
from msgspec.structs import replace

from gmscreen.advice.choices import course, kept
from gmscreen.advice.proposals import proposals
from gmscreen.features.scenes.choices import AddChoice, EditChoice
from gmscreen.features.scenes.editing import EditScene, StartScene
from gmscreen.features.talk.contests import TalkContest
from gmscreen.narration.verdicts import verdict
from gmscreen.players import cards, sharing
from gmscreen.players.choices import of_the_scene, option
from gmscreen.players.order import order


def test_the_journey_follows_the_march(classic):
    classic("pc Ash", "journey Far 60mi")
    classic.game.show(sharing.road_ahead(classic.campaign))
    classic("march day")
    card = classic.game.card
    assert (card.miles, card.hours, card.risks[0].chance) == (24, 8, "11/20")  # DC 12 at +0
    classic("undo")
    assert classic.game.card.miles == 0
    classic("journey Ambush 9mi")
    assert classic.game.card == cards.BlankCard()


def test_a_ladder_follows_open_rolls_alone(classic):
    classic("pc Ash", "npc Odo", "share ladder odo", "talk ash odo diplomacy =15")
    assert classic.game.card.attitude == "Friendly"
    classic("undo")
    assert classic.game.card.attitude == "Indifferent"
    classic("talk ash odo diplomacy =15 secret")
    assert classic.game.card.attitude == "Indifferent"
    classic("talk ash odo diplomacy =20 force")  # From Friendly, as Odo secretly is, 20 makes Helpful.
    assert classic.game.card.attitude == "Friendly"


@pytest.mark.parametrize(
    ("rules", "lines", "word"),
    [
        ("classic", ["hide ash =40"], "Hidden"),
        ("classic", ["hide ash =0"], "Seen"),
        ("classic", ["set odo blind", "hide ash =0"], "Only heard"),
        ("graded", ["hide ash =0"], "Noticed"),
        ("fifth", ["hide ash =0"], "Noticed"),
        ("graded", ["hide odo =25", "search ash odo =30"], "Found"),
        ("graded", ["hide odo =25", "search ash odo =3"], ""),
        ("classic", ["talk ash odo bluff =40"], "Believed"),
        ("classic", ["talk ash odo intimidate =0"], "Defied"),
    ],
)
def test_a_contests_result_is_in_game_words(quick, rules, lines, word):
    play = quick(rules)
    play("pc Ash", "npc Odo", *lines)
    assert play.game.latest_result().rolls[0].label == word


def test_the_last_hour_is_proposed_in_plain_words(classic):
    classic("pc Ash", "pc Bo", "journey Near 27mi", "march day")
    push, _ = proposals(classic.campaign, None)[-1].choices
    shown = option(classic.campaign, course(classic.campaign, push))
    assert (shown.name, shown.about, shown.chance) == ("Push on the last hour", "The party", "81/400")  # 45% each
    assert [share.label for share in shown.shares] == ["Nobody tires", "Someone tires"]


def test_passages_come_in_turn_with_their_styles(classic):
    notes = "A *secret*.\n\n> [!read]\n> It is ~~safe~~."
    campaign = classic.campaign.with_scene(replace(classic.campaign.scene, read_aloud="A *cold* hall.", notes=notes))
    first = sharing.next_reading(campaign, cards.BlankCard())
    second = sharing.next_reading(campaign, first)
    assert first == cards.ReadingCard("A cold hall.", (cards.Stretch(2, 6, ("em",)),))
    assert second == cards.ReadingCard("It is safe.", (cards.Stretch(6, 10, ("s",)),))
    assert sharing.next_reading(campaign, second) == first


def add_talk(table, npc, skill):
    whom = next(who for who in table.campaign.cast.values() if who.name == npc)
    return table.game.apply(AddChoice(kept("", [TalkContest(table.campaign.pcs[0].id, whom.id, skill)])))


def rename(table, place, name):
    table.game.apply(EditChoice(place, table.campaign.scene.choices[place], name=name))


def test_choices_on_show_say_what_is_tried_and_follow_the_edits_of_their_scene(classic):
    classic("pc Ash", "npc Orc", "npc Spy unseen")
    add_talk(classic, "Orc", "Bluff")
    classic.game.show(of_the_scene(classic.campaign))
    add_talk(classic, "Orc", "Intimidate")
    add_talk(classic, "Spy", "Bluff")
    assert [each.name for each in classic.game.card.options] == ["Bluff on Orc", "Intimidate on Orc"]
    rename(classic, 0, "Lie")
    assert [each.name for each in classic.game.card.options] == ["Lie", "Intimidate on Orc"]
    classic("scene Cellar", "npc Rat")
    add_talk(classic, "Rat", "Bluff")
    assert classic.game.card == cards.BlankCard()


@pytest.mark.parametrize(
    ("asked", "rolled"), [("ash climb", "ash climb 12"), ("party climb", "ash climb 12"), ("hide ash", "hide ash 12")]
)
def test_odds_on_show_become_the_result_of_their_roll(classic, asked, rolled):
    classic("pc Ash", "pc Bo", "npc Orc", f"? {asked}", "share")
    odds = classic.game.card
    classic("ash swim 9", "orc climb 9", "ash climb 20 secret", "undo")
    assert classic.game.card == odds
    classic(rolled)
    first = classic.game.card.rolls[0]
    assert (first.who, first.total) == ("Ash", 12)


@pytest.mark.parametrize("lines", [["? ash climb", "share"], ["ash climb 5", "share"], ["share ladder orc"]])
def test_a_card_of_a_scene_goes_with_it_and_the_journey_stays(classic, lines):
    classic("pc Ash", "npc Orc", "journey Far 9mi", *lines, "scene Cellar")
    assert classic.game.card == cards.BlankCard()
    classic("share journey", "scene Attic")
    assert classic.game.card.name == "Far"


def test_a_text_that_is_shown_ahead_of_its_scene_stays_until_that_is_left(classic):
    first = classic.campaign.live
    classic.game.apply(EditScene(first, read_aloud="A door."))
    classic("scene Cellar")
    classic.game.show(sharing.read_aloud(classic.campaign, first))
    classic.game.apply(StartScene(first))
    assert classic.game.card.text == "A door."
    classic("scene Attic")
    assert classic.game.card == cards.BlankCard()


def test_retracting_a_choice_leaves_the_later_ones(classic):
    classic("pc Ash", "npc Orc")
    first = add_talk(classic, "Orc", "Bluff")
    add_talk(classic, "Orc", "Intimidate")
    rename(classic, 1, "Shout")
    classic(f"retract {first.number}")
    assert [each.name for each in classic.campaign.scene.choices] == ["Shout"]


def test_a_proposal_has_the_words_of_the_text_and_keeps_the_notes_from_the_players(graded):
    graded("pc Ash", "scene-notes A goat bars the path. Move it with Nature (DC 12), Intimidate (DC 18).")
    found = proposals(graded.campaign, None)[0]
    assert (found.question, found.obstacle) == ("Nature or Intimidate?", "A goat bars the path")
    assert [each.name for each in found.choices] == ["Nature", "Intimidate"]


def test_a_hide_names_each_watcher_once_with_her_senses(classic):
    classic("pc Ash", "npc Orc", "hide ash 10")
    told = verdict(classic.campaign, classic.game.last_step().event).sum
    assert told.count("Orc") == 1
    assert "Spot" in told and "Listen" in told


def test_a_proposal_is_not_named_for_the_article_before_its_check(classic):
    classic("pc Ash")
    classic.game.apply(EditScene(notes="A DC 12 Climb or Swim check gets across."))
    assert proposals(classic.campaign, None)[0].text == "Climb or Swim?"


def test_the_turn_order_comes_back_with_its_fight(classic):
    classic("pc Ash", "pc Bo", "scene Hall", "npc Orc", "split bo Cellar", "fight")
    classic.game.show(order(classic.campaign))
    shown = classic.game.card
    classic("scene Cellar")
    assert classic.game.card == cards.BlankCard()
    classic("scene Hall")
    assert classic.game.card == shown
    classic("scene Cellar")
    classic.game.show(cards.BlankCard())
    classic("scene Hall")
    assert classic.game.card == cards.BlankCard()


def test_the_turn_order_shows_conditions_and_no_other_effects(classic):
    classic("pc Ash", "npc Orc", "fight ash:20 orc:1", "condition orc prone", "effect orc Cursed -2")
    assert [each.conditions for each in order(classic.campaign).combatants] == [(), ("prone",)]
