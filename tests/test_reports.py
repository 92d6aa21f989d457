import csv
import io

import pytest
from msgspec.structs import replace

from gmscreen.features.campaign.notes import LeaveOutOfRecap, Note
from gmscreen.model.actions import Action
from gmscreen.model.events import Event
from gmscreen.model.log import Entry, Line
from gmscreen.model.powers import Power, Repertoire
from gmscreen.players import record
from gmscreen.reports import log_csv, paper, recap
from gmscreen.reports.creatures import creature_rows
from gmscreen.reports.evenings import last_evening
from gmscreen.storage import exchange


def test_the_csv_keeps_a_formula_as_text_and_a_total_as_a_number(graded):
    graded('pc "=1+1 Bob"', "party arcana =-3")
    rows = list(csv.DictReader(io.StringIO(log_csv.log_csv(reversed(list(graded.game.log()))).decode("utf-8-sig"))))
    assert (rows[1]["Who"], rows[1]["Total"]) == ("'=1+1 Bob", "-3")
    assert not [cell for row in rows for cell in row.values() if cell.startswith("=")]


def test_recaps_leave_out_what_was_undone_or_struck_and_keep_markup_as_text(graded):
    graded(
        'pc "*Ash* <b>"', "party arcana 11", "party repair 12", "undo", "party insight 13", "party stealth secret 14"
    )
    graded.game.apply(LeaveOutOfRecap(5))
    graded.game.apply(Note("Well played", 2))
    lines = last_evening(graded.game.log())
    own = recap.for_gm(graded.campaign, lines, rolls=True)
    public = recap.for_players(record.evening(graded.campaign, lines), rolls=True)
    assert [word in own for word in ("Arcana", "Repair", "Insight", "Stealth", "Well played")] == [1, 0, 0, 1, 1]
    assert public.splitlines()[-2:] == ["|---|---|--:|---|", r"| \*Ash\* \<b\> | Arcana | 11 | Weak success |"]


def test_an_evening_ends_at_a_long_gap():
    lines = [Line(Entry(n, 0, hours * 3600, "", Event(Action.NOTE))) for n, hours in ((3, 171), (2, 168), (1, 2))]
    assert [line.entry.number for line in last_evening(lines)] == [2, 3]


def test_paper_keeps_markup_as_text_and_secrets_off_the_handout(graded):
    graded('pc "<i>Ash"', "scene-notes <img src=x> ambush", "prepare Wall athletics")
    sheet, handout = paper.gm_sheet(graded.campaign), paper.handout(record.handout(graded.campaign))
    assert "&lt;img src=x&gt; ambush" in sheet
    assert ": 65%" in sheet and "weak 20%, moderate 35%, strong 10%" in sheet
    assert "&lt;i&gt;Ash" in handout
    assert "ambush" not in handout


def test_a_scene_travels_unplayed_with_its_npcs(graded, quick, tmp_path):
    graded("pc Ash", "npc Guard x2 perception +3", "challenge Lock 2", "attempt ash lock repair 20", "wait 9d")
    graded("effect scene fog -2 until:2h")
    exchange.export_scene(graded.campaign, 1, path := tmp_path / "scene.json")
    other = quick("graded")
    other("npc Guard x1")
    other.game.apply(exchange.read_scene(other.campaign, path))
    other('scene "Opening scene 2"', 'scene "Opening scene"', 'scene "Opening scene 2"')
    campaign = other.campaign
    assert [(npc.name, campaign.passive(npc, "Perception")) for npc in campaign.npcs_here] == [
        ("Guard 2", 11),
        ("Guard 3", 11),
    ]
    assert (campaign.scene.challenges[0].successes, campaign.scene.effects[0].ends - campaign.clock) == (0, 7200)


@pytest.mark.parametrize(("rules", "listed"), [("classic", "Orb: +9"), ("graded", "Orb: +9 vs Reflex")])
def test_an_attack_is_listed_against_the_defence_that_it_will_meet(quick, rules, listed):
    table = quick(rules)
    table("npc Imp")
    (imp,) = table.campaign.cast.values()
    imp = replace(imp, own=Repertoire(powers=(Power("Orb", attack=9, defence="Reflex"),)))
    ((*_, in_a_fight),) = creature_rows(table.campaign.with_characters(imp), [imp])
    assert in_a_fight == listed


def test_the_dead_have_no_attitude(classic):
    classic("pc Ash", "npc Ogre attitude hostile", "set ogre dead")
    assert "Ogre (Dead)" in recap.for_gm(classic.campaign, [])
