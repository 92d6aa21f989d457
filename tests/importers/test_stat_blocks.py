import textwrap
from pathlib import Path

import pytest

from gmscreen.errors import Refusal
from gmscreen.importers.reading import Cancelled
from gmscreen.importers.source import read_text
from gmscreen.rules.sets import rule_set
from gmscreen.rules.sheet import ABILITIES, Bonus

CLASSIC, GRADED = rule_set("classic"), rule_set("graded")
NO_DEFENCES = (
    "Gutter Knife: Classic has save bonuses, not defences, so the sheet is left without Fortitude, Reflex and Will."
)
NOT_USED = "Ash Warden: not used, though it looks like a score, skill or sense: “Str 9”, “Dex 13” and “Climb +1”."
# Name, scores, totals, and then size, speed and Fortitude, as each sample prints them.
PRINTED = {
    "srd": (
        "Bog Lurker, Elder",
        [19, 12, None, 7, 13, 6],
        {"Hide": 8, "Jump": -2, "Knowledge (arcana)": 3, "Knowledge (religion)": 3, "Use Rope": 0},
        ("Large", 20, 5),
    ),
    "warcraft": (
        "Tide Caller",
        [12, 14, 13, 8, 9, 7],
        {"Stealth": 6, "Use Technological Device": 1},
        ("Medium", 25, 4),
    ),
    "late": (
        "Ditch Scout",
        [10, 15, 12, 10, 11, 8],
        {"Climb": 3, "Listen": 4, "Move Silently": 10, "Spot": 5},
        ("Small", 30, 1),
    ),
    "run-in": ("Mara Vell", [10, 18, 12, 13, 10, 14], {"Climb": 4, "Knowledge (the planes)": 2}, ("Medium", 30, 2)),
    "pathfinder": (
        "Ash Warden",
        [13, 17, 8, 10, 12, 11],
        {"Climb": 6, "Intimidate": 5, "Knowledge (nature)": 5, "Stealth": 8, "Perception": 9},
        ("Medium", 35, -1),
    ),
    "fourth": (
        "Gutter Knife",
        [14, 17, 13, 8, 12, 7],
        {
            "Heal": 2,
            "Survival": 3,
            "Stealth": 9,
            "Streetwise": 4,
            "Sleight of Hand": 10,
            "Perception": 7,
            "Gather Information": 4,
        },
        ("Small", 25, None),
    ),
}
IMPS = [
    ("Reed Imp, Small", [6, 17, 10, 9, 11, 12], {"Hide": 11, "Spot": 4}, ("Small", 20, 0)),
    ("Reed Imp, Large", [16, 13, 14, 9, 11, 14], {"Bluff": 9, "Swim": 10}, ("Large", 40, 3)),
]


def sample(name):
    return (Path(__file__).parent / "samples" / f"{name}.txt").read_text(encoding="utf-8")


def flattened(text):
    return " ".join(text.replace("-\n", "").split())


def seen(reading):
    return [
        (
            who.name,
            [who.sheet.score(ability) for ability in ABILITIES],
            {skill: training.printed for skill, training in who.sheet.skills.items()},
            (who.sheet.size, who.sheet.speed, who.sheet.traits.get("fortitude")),
        )
        for who in reading.characters
    ]


COPIES = {
    "as printed": lambda text: text,
    "from Windows": lambda text: text.replace("\n", "\r\n"),
    "flattened": flattened,
    "wrapped": lambda text: textwrap.fill(flattened(text), 42),
    "typeset": lambda text: text.replace(" +", "\u00a0+").replace("–", "−").replace("fl", "ﬂ"),
}


@pytest.mark.parametrize("copy", COPIES)
@pytest.mark.parametrize("layout", PRINTED)
def test_each_layout_is_read_exactly(layout, copy):
    reading = read_text(COPIES[copy](sample(layout)), CLASSIC)
    assert seen(reading) == [PRINTED[layout]]
    assert reading.warnings == {"fourth": (NO_DEFENCES,), "pathfinder": (NOT_USED,)}.get(layout, ())
    assert reading.characters[0].pc is None


@pytest.mark.parametrize("between", ["", "\n"])
def test_every_layout_in_one_paste(between):
    reading = read_text(between.join(map(sample, ("side-by-side", *PRINTED))), CLASSIC)
    assert seen(reading) == [*IMPS, *PRINTED.values()]
    assert reading.warnings == (NOT_USED, NO_DEFENCES)


def test_a_name_that_no_line_break_marks_is_found_and_flagged():
    reading = read_text(flattened(sample("srd") + sample("warcraft")), CLASSIC)
    assert seen(reading) == [PRINTED["srd"], PRINTED["warcraft"]]
    assert reading.warnings == ("Tide Caller: no line break marks where the name begins, so check it.",)


def test_a_table_whose_first_tab_was_trimmed():
    assert seen(read_text(sample("side-by-side").lstrip(), CLASSIC)) == IMPS


def test_a_table_with_name_and_size_in_one_cell():
    rows = sample("side-by-side").split("\n", 2)[2]
    assert seen(read_text(f"\tReed Imp, Small\nSmall Fey\tReed Imp, Large\nLarge Fey\n{rows}", CLASSIC)) == IMPS


def test_a_table_that_lost_its_columns_is_pulled_apart_with_a_warning():
    reading = read_text(flattened(sample("side-by-side")), CLASSIC)
    assert [who[:3] for who in seen(reading)] == [imp[:3] for imp in IMPS]
    assert all("lost its columns" in warning for warning in reading.warnings) and len(reading.warnings) == 2


def test_a_short_row_of_a_table_is_reported():
    reading = read_text(sample("side-by-side").replace("\tBluff +9, Swim +10", ""), CLASSIC)
    assert "Skills row has 1 cells for 2 creatures" in reading.warnings[0]


def test_a_total_in_brackets_becomes_the_difference():
    text = sample("srd").replace("Jump –2", "Jump –2 (+1 uphill, in rain, –5 in armor)")
    assert read_text(text, CLASSIC).characters[0].sheet.conditionals == (
        Bonus("Jump", 3, "uphill, in rain"),
        Bonus("Jump", -3, "in armor"),
        Bonus("Use Rope", 2, "with bindings"),
    )


def test_fourth_edition_skills_take_their_graded_names():
    totals = seen(read_text(sample("fourth"), GRADED))[0][2]
    assert totals == {
        "Medicine": 2,
        "Survival": 3,
        "Stealth": 9,
        "Socialize": 4,
        "Sleight of Hand": 10,
        "Perception": 7,
    }


def test_a_renamed_skill_never_replaces_one_that_is_printed():
    totals = seen(read_text(sample("fourth").replace("Heal +2", "Survival +1"), GRADED))[0][2]
    assert (totals["Survival"], totals["Nature"]) == (1, 3)


@pytest.mark.parametrize(
    "awkward", ["Craft (any two) +30", "Craft or Knowledge (any one) +7", "Speak Language (all)", "?!"]
)
def test_what_cannot_be_read_is_listed_and_the_rest_kept(awkward):
    reading = read_text(sample("srd").replace("Jump", f"{awkward}, Jump"), CLASSIC)
    assert seen(reading) == [PRINTED["srd"]]
    assert len(reading.warnings) == 1 and f"“{awkward}”" in reading.warnings[0]


@pytest.mark.parametrize(
    ("printed", "slip"), [("Hide +8", "Hide 8"), ("Dex 12", "Dex 12 (16 with gloves)"), ("Int 7", "Int_7")]
)
def test_a_slip_is_read_and_reported(printed, slip):
    reading = read_text(sample("srd").replace(printed, slip), CLASSIC)
    assert seen(reading) == [PRINTED["srd"]]
    assert len(reading.warnings) == 1 and slip in reading.warnings[0]


def test_a_dash_is_no_skills_but_a_missing_row_is_reported():
    top = sample("srd").partition("Skills:")[0]
    assert read_text(f"{top}Skills:\t—", CLASSIC).warnings == ()
    assert read_text(top, CLASSIC).warnings == ("Bog Lurker, Elder: no list of skills was found.",)


def test_scores_restated_in_prose_are_nobody_new():
    prose = "\nIt had these scores before racial adjustments: Str 13, Dex 11, Con 12, Int 10, Wis 9, Cha 8."
    reading = read_text(sample("srd") + prose, CLASSIC)
    assert seen(reading) == [PRINTED["srd"]]
    assert "second set of scores" in reading.warnings[0]


def test_a_block_cut_short_is_reported_and_takes_nothing_from_the_next():
    reading = read_text(sample("srd").partition("Saves")[0] + "\n" + sample("warcraft"), CLASSIC)
    assert seen(reading) == [PRINTED["warcraft"]]
    assert "“Bog Lurker, Elder” is left out" in reading.warnings[0]


def test_a_name_and_some_skills_are_enough():
    (sentry,) = read_text("Sentry\nSkills: Perception +6", GRADED).characters
    assert (sentry.name, GRADED.total(sentry.sheet, "Perception")) == ("Sentry", 6)


def test_a_total_past_the_limit_is_left_out():
    reading = read_text(sample("srd").replace("Hide +8", "Hide +1000"), CLASSIC)
    assert "Hide" not in reading.characters[0].sheet.skills and "-999 to 999" in reading.warnings[0]


def test_namesakes_are_numbered():
    reading = read_text(sample("late") * 3, CLASSIC)
    assert [who.name for who in reading.characters] == ["Ditch Scout", "Ditch Scout 2", "Ditch Scout 3"]


def test_more_blocks_than_a_campaign_holds_are_refused():
    with pytest.raises(Refusal, match="5,000 characters in one import"):
        read_text("Rat\nStr 2 Dex 15 Con 10 Int 2\n" * 5_001, CLASSIC)


def test_progress_rises_and_can_stop_the_reading():
    steps = []
    read_text(sample("late") * 20, CLASSIC, progress=lambda done, total: steps.append(done / total))
    assert len(steps) >= 20 and steps == sorted(steps) and steps[-1] > 0.9

    def stop(done, total):
        raise Cancelled

    with pytest.raises(Cancelled):
        read_text(sample("late"), CLASSIC, progress=stop)
