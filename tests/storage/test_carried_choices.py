"""An exported scene's choices, sneak and talk, in a campaign whose characters have other ids."""

import pytest

from gmscreen.advice.choices import course, kept
from gmscreen.commands.line import understand
from gmscreen.features.scenes.choices import SetChoices
from gmscreen.model.changes.common import Warned
from gmscreen.model.scene import Choice
from gmscreen.rules.sets import RULE_SETS
from gmscreen.storage import exchange


def request(table, line):
    return understand(line, table.campaign).meaning


def loaded(source, other, tmp_path):
    exchange.export_scene(source.campaign, 1, tmp_path / "scene.json")
    entry = other.game.apply(exchange.read_scene(other.campaign, tmp_path / "scene.json"))
    other("scene Opening scene 2")
    return [each.text for each in entry.event.all_of(Warned)]


@pytest.mark.parametrize("rules", RULE_SETS)
def test_choices_come_along_with_their_characters(quick, rules, tmp_path):
    source = quick(rules)
    talk = source.campaign.rules.talk.skills[0]
    source("pc Ash", "pc Bo", "npc Guard", "npc Mara", "way-sneak guard", "way-talk mara")
    plans = {
        "All": ["hide party"],
        "Talk": [f"talk ash mara {talk}", "ash stealth vs guard stealth"],
        "Alone": ["hide bo"],
    }
    choices = (kept(name, [request(source, line) for line in lines]) for name, lines in plans.items())
    source.game.apply(SetChoices((*choices, Choice("Torn", ("{",))), "How?"))
    other = quick(rules)
    other("npc Cook", "pc Zed", "pc Yan", "pc ash")
    assert loaded(source, other, tmp_path) == [
        "The choice “Alone” is left out: there is no PC called Bo here",
        "The choice “Torn” is left out: its steps cannot be read",
    ]
    scene = other.campaign.scene
    assert (scene.dilemma, [choice.name for choice in scene.choices]) == ("How?", ["All", "Talk"])
    for choice in scene.choices:
        steps = course(other.campaign, choice).steps
        assert [step.request for step in steps] == [request(other, line) for line in plans[choice.name]]
    assert (scene.sneak.who, scene.talk.who) == ((other.who("Guard").id,), (other.who("Mara").id,))
