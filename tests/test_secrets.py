"""Campaigns that differ only in secrets give equal player views."""

from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from gmscreen.errors import Refusal
from gmscreen.model.log import evening
from gmscreen.players import record
from gmscreen.reports import paper, recap

secrets = st.fixed_dictionaries(
    {
        "level": st.integers(1, 30),
        "face": st.integers(1, 20),
        "course": st.sampled_from([1, 20]),
        "true": st.integers(0, 3),
        "lurkers": st.integers(0, 2),
        "extra": st.integers(0, 2),
        "note": st.text("abc ", min_size=1, max_size=5).filter(str.strip),
    }
)


def views(table, level, face, course, true, lurkers, extra, note):
    seen = []

    def share(*lines):
        with suppress(Refusal):
            table(*lines)
        seen.append(table("players")["players"])

    table("pc Ash stealth +5", "npc Guard", "journey Far 30mi", "map off", f"note {note}", f"scene-notes {note}")
    table(f"set guard notes {note}", f"conceal Door dc{level}", f"prepare Wall athletics lv{level} secret")
    for number in range(lurkers):
        table(f"npc Lurker{number} unseen perception +{level}")
    for _ in range(extra):
        table(f"guard perception {face}", f"ash insight secret {face}")
    share(f"? ash stealth lv{level} secret", "share")
    share("? try ash wall", "share")
    share("? hide ash", "share")
    share(f"ash insight secret {face}", "share")
    share("ash athletics 12", "share")
    share(f"ash stealth 20 +9 vs guard perception {face}", "share")
    # The same three texts, of which any number may be true, and a roll of the grade that deals just those.
    table(*(f"fact Salt {number < true} Rumour {number}" for number in range(3)))
    table(f"investigate ash research salt {(1, 8, 12, 19)[true]}", "share")
    seen.append(sorted(table("players")["players"]["texts"]))
    share(f"navigate ash {course}", "march x2", "share journey")
    share("share ladder guard")
    public = record.evening(table.campaign, evening(table.game.log()))
    return seen, recap.for_players(public), paper.handout(record.handout(table.campaign))


@given(secrets, secrets)
def test_secrets_make_no_difference(quick, one, other):
    assert views(quick("graded"), **one) == views(quick("graded"), **other)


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
