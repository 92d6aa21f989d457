"""Whatever is pasted, the answer is a sound reading or a refusal."""

import re
from pathlib import Path

import msgspec
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.importers.source import read_text
from gmscreen.rules.sets import rule_set
from gmscreen.rules.sheet import Sheet

SAMPLES = [path.read_text(encoding="utf-8") for path in sorted((Path(__file__).parent / "samples").iterdir())]
WORDS = sorted({word for text in SAMPLES for word in re.findall(r"\w+\W?|\W", text)})
ODD = st.one_of(
    st.sampled_from(WORDS),
    st.sampled_from(
        ["9" * 30, "1e999", "NaN", "null", "[]", "{}", '"\\ud800"', "\ud800", "\0", "٣", "²", "ſtr 1", "İ"]
    ),
    st.text(max_size=6),
)


@st.composite
def damaged(draw):
    parts = re.findall(r"\w+|\W", "".join(draw(st.lists(st.sampled_from(SAMPLES), min_size=1, max_size=2))))
    for _ in range(draw(st.integers(0, 6))):
        at = draw(st.integers(0, len(parts)))
        parts[at : at + draw(st.sampled_from([0, 1, 1, 4, 40]))] = draw(st.lists(ODD, max_size=2))
    return "".join(parts)


@seed(1)
@settings(max_examples=400, deadline=None, database=None)
@given(st.one_of(damaged(), damaged(), st.lists(ODD).map("".join), st.text()), st.sampled_from(["classic", "graded"]))
def test_any_text_gives_a_reading_or_a_refusal(text, rule_set_name):
    rules = rule_set(rule_set_name)
    try:
        reading = read_text(text, rules)
    except Refusal as refusal:
        assert str(refusal).encode()
        return
    assert len({names.fold(who.name) for who in reading.characters}) == len(reading.characters) > 0
    assert all(warning.encode() for warning in reading.warnings)
    for who in reading.characters:
        assert names.tidy(who.name, "A character") == who.name
        assert msgspec.json.decode(msgspec.json.encode(who.sheet), type=Sheet) == who.sheet
        assert all(isinstance(rules.total(who.sheet, skill), int) for skill in who.sheet.skills)
