"""A split party, the distance of a pair, keeping still, sniping, and the end of a hider's action."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from gmscreen.errors import Refusal
from gmscreen.features.scenes.editing import RemoveScene
from gmscreen.model import soundness


def test_a_cut_moves_nobody_and_ends_nothing(graded):
    graded("pc Ash", "pc Dara", "scene Gate", "effect party Bless +1 until:scene", "effect scene Fog -4 until:scene")
    graded("split ash Cellar")
    assert graded.roll("ash athletics 10")[0] == 10
    graded("scene Cellar", "scene Vault")
    graded.restart()
    assert graded.status()["here"] == ["Ash"]
    graded("scene Gate")
    assert graded.roll("party athletics 10")[0] == 7
    graded("split dara Vault", "gather")
    assert graded.status()["here"] == ["Ash", "Dara"]
    assert graded.roll("dara athletics 10")[0] == 10


def test_nobody_is_left_in_a_place_that_is_gone(graded):
    graded("pc Ash", "pc Bo", "pc Cy", "npc Odo", "split ash,bo Cellar")
    cellar = graded.campaign.scene_of(graded.who("Ash")).id
    with pytest.raises(Refusal, match="Cellar holds Ash and Bo"):
        graded.game.apply(RemoveScene(cellar))
    with pytest.raises(Refusal, match="no other scene"):
        soundness.check(replace(graded.campaign, elsewhere={graded.who("Ash").id: 99}))
    graded.refuses("split odo Cellar", "Only PCs")
    graded.refuses("apart odo ash 10ft", "not in the same scene")
    graded("remove ash", "set bo npc")
    assert graded.campaign.elsewhere == {}
    assert graded.campaign.scenes[cellar].cast == (graded.who("Bo").id,)


def test_a_group_hides_each_at_her_own_distance(classic):
    classic("pc Pim stealth +5", "pc Tam stealth +5", "npc Sentry deaf", "apart pim sentry 40ft")
    for order in ("pim,tam", "tam,pim"):
        rolls = classic(f"hide {order} 10 10 vs sentry spot 18")["rolls"]  # 15 against 14, and against 18
        assert {roll["who"]: roll["outcome"] for roll in rolls[:2]} == {"Pim": "win", "Tam": "lose"}
    assert classic.roll("search sentry pim 18") == (14, "lose")
    # Both hide if Pim's die is at least the Sentry's less 9, and Tam's at least the Sentry's less 5.
    both = sum(min(20, 30 - face) * min(20, 26 - face) for face in range(1, 21))
    assert classic.odds("hide pim,tam")["2"] == Fraction(both, 8000)
    classic("npc Watch deaf", "apart tam watch 40ft")
    rolls = classic("hide pim,tam 10 10 vs sentry spot 1 vs watch spot 18")["rolls"]
    assert [roll["outcome"] for roll in rolls[:2]] == ["lose", "win"]
    faces = range(1, 21)
    both = sum(min(20, 30 - one, 26 - two) * min(20, 26 - one, 30 - two) for one in faces for two in faces)
    assert classic.odds("hide pim,tam")["2"] == Fraction(both, 160_000)


def test_one_who_keeps_still_is_not_heard_until_she_moves(classic):
    classic("pc Pim", "npc Bat blind listen +40", "hide pim still 2")
    assert classic.status("pim")["hiding"] == "hidden"
    classic.refuses("search bat pim", "keeps still")
    classic("move pim 5ft", "search bat pim 1")
    assert classic.status("pim")["hiding"] == "visible"


@pytest.mark.parametrize("roll", ["10", "=15"])
def test_sniping_costs_nothing_against_listen(classic, roll):
    classic("pc Pim stealth +5", "npc Guard", "set pim hidden 20")
    answer = classic(f"attack pim sniping {roll} vs guard spot =-6 vs guard listen 14")
    assert answer["rolls"][0]["outcome"] == "win"
    assert "Sniping needs 10 ft" in answer["text"]
    answer = classic("apart pim guard 10ft", f"hide pim s {roll} vs guard spot 1 vs guard listen 1")
    assert answer["rolls"][0]["outcome"] == "lose"
    assert "Sniping needs" not in answer["text"]


def test_distraction_counts_once_on_any_sense(classic):
    classic("pc Pim", "npc Guard distracted deaf", "set pim hidden 20")
    assert [classic.roll(line)[0] for line in ("guard spot 10", "search guard pim 10", "guard climb 10")] == [5, 5, 10]


@pytest.mark.parametrize("line", ["eli athletics 10", "move eli 5ft", "attack eli", "wait 1h", "split eli Attic"])
def test_an_exposed_hider_is_noticed_when_play_goes_on(graded, line):
    graded("pc Dara stealth +8", "pc Eli", "npc Guard", "hide dara 15", "noise dara", "dara athletics 10")
    assert graded.status("dara")["hiding"] == "exposed"
    assert "Dara’s action has ended" in graded(line)["text"]
    assert graded.status("dara")["hiding"] == "visible"
