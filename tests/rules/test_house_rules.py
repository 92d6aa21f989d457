from fractions import Fraction

import pytest

from gmscreen.errors import Refusal
from gmscreen.features.campaign.house_rules import SetRules
from gmscreen.reference.articles import about, articles, search
from gmscreen.rules.book import HouseRule
from gmscreen.rules.sets import rule_set
from gmscreen.storage import exchange


def test_a_change_reaches_rolls_odds_and_the_reference_but_not_history(graded):
    graded("pc Ash", "ash arcana 8", "rule level.1 11/12/19")
    assert graded.odds("ash arcana")["failure"] == Fraction(1, 2)
    assert "11 for weak" in about(graded.campaign.rules, "levels").text
    assert [line.entry.event.rolls[0].outcome.key for line in graded.game.log() if line.entry.event.rolls] == ["weak"]
    assert graded("rule level.1")["rules"] == {"level.1": {"value": "11 / 12 / 19", "origin": "house rule"}}
    assert graded("rule level.1 reset", "rule level.1")["rules"]["level.1"]["origin"] == "stand-in"


@pytest.mark.parametrize(
    ("line", "reason"),
    [("rule level.1 13/12/19", "out of order"), ("rule rank.adept 5", "out of order"), ("rule edge-die 1", "from 2")],
)
def test_nonsense_is_refused(graded, line, reason):
    graded.refuses(line, reason)


def test_her_own_skill(classic):
    classic("rule skill.sailing Spt/on/0/on/on/off/1 hour", "pc Ash spt 14 sailing 3")
    assert classic.roll("ash sailing 10")[0] == 15


def test_house_rules_travel_to_a_campaign_of_the_same_rules(graded, classic, quick, tmp_path):
    graded("rule allow.take-10 on")
    exchange.export_rules(graded.campaign, path := tmp_path / "rules.json")
    other = quick("graded")
    other.game.apply(exchange.read_rules(other.campaign, path))
    assert other.roll("pc Ash", "ash arcana t10") == (10, "weak")
    with pytest.raises(Refusal, match="is for Graded"):
        exchange.read_rules(classic.campaign, path)
    with pytest.raises(Refusal, match="holds house rules, not a scene"):
        exchange.read_scene(graded.campaign, path)


@pytest.mark.parametrize("name", ["classic", "graded"])
def test_every_row_takes_back_what_it_shows(quick, name):
    table = quick(name)
    rows = tuple(HouseRule(row.table, row.name, row.cells) for row in rule_set(name).book.rows())
    table.game.apply(SetRules(rows))
    assert table.campaign.house == ()


@pytest.mark.parametrize(("name", "letter", "last"), [("classic", "C", 17), ("graded", "G", 18)])
def test_the_reference_covers_every_rule_and_skill(name, letter, last):
    rules = rule_set(name)
    assert all(search(rules, f"{letter}{number}") for number in range(1, last + 1))
    assert all(about(rules, skill) for skill in (*rules.skills, *rules.abilities))
    assert not [article.key for article in articles(rules) if "{" in article.text or "campaign's own" in article.text]


@pytest.mark.parametrize("skill", ["Appeal", "Debate", "Impress"])
def test_each_social_skill_says_how_it_bargains_deceives_and_intimidates(skill):
    text = about(rule_set("graded"), skill).text.lower()
    assert all(word in text for word in ("bargain", "deceiv", "intimidat"))
