import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gmscreen import samples
from gmscreen.commands import line
from gmscreen.errors import Refusal

MAIN = Path(__file__).parents[1] / "main.py"
WORDS = """ash dara party guard mara pim korga sentry reeve stealth climb appeal diplomacy strength 1 14 21 0 -1 =19
=-5 +2 -2:dark dc15 dc15+2 lv3 lv99 dc1/2/3 adv dis edge edge3 t10 t20 aid vs passive secret force x3 x0
x999999999 15ft 60mi 2h on off none true false "a b" " ? # ash:14 ash=3 , task:x when:y from:z time:9999d
q2 4d6kh3 d0 until:2h é ٣ ² level.1 allow.aid reset shared disease scene stage hidden progress speed
attitude race 1/0 1e9 nan""".split()  # noqa: SIM905
token = st.sampled_from(WORDS) | st.text(max_size=6)
lines = st.builds(
    lambda *parts: " ".join([*parts[:2], *parts[2]]),
    st.sampled_from(["", "?"]),
    st.sampled_from([*line.VERBS, "ash", "pim"]),
    st.lists(token, max_size=6),
)
SAMPLES = {rules: samples.sample(rules) for rules in ("classic", "graded")}


@settings(max_examples=600)
@given(st.sampled_from(sorted(SAMPLES)), lines | st.text(max_size=30))
def test_any_line_gives_an_answer_or_a_refusal_that_changes_nothing(quick, rules, text):
    table, answer = quick(rules), None
    table.game.campaign = SAMPLES[rules]
    assert line.completions(text, table.campaign)[0] <= len(text)
    with suppress(Refusal):
        answer = table(text)
    assert answer["text"] if answer else table.campaign is SAMPLES[rules]


@pytest.mark.parametrize(
    ("text", "word", "reason"),
    [
        ("zoe stealth 21", "21", "no face 21"),
        ("z stealth", "z", "could be Zoë Ré or Zed"),
        ("zed s", "s", "could be"),
        ("zed stealth quickly", "quickly", "not understood"),
        ("zed stealth dc15/20", "dc15/20", "Graded takes a level"),
    ],
)
def test_the_bad_word_is_marked(graded, text, word, reason):
    graded('pc "Zoë Ré"', "pc Zed")
    with pytest.raises(Refusal, match=reason) as refused:
        graded(text)
    assert text[slice(*refused.value.span)] == word


def test_a_name_keeps_its_joiners_and_loses_control_characters(graded):
    graded('pc "Na\u200cbi\x07 Two"')
    assert graded.campaign.pcs[0].name == "Na\u200cbi Two"


def test_case_accents_and_pasted_dashes_do_not_matter(graded):
    assert graded.roll('pc "Zoë Ré"', "ZOE-RE Stealth 10 −2 –1")[0] == 7


@pytest.mark.parametrize(
    "text",
    ["note " + "a" * 4000, "roll 101d6", "roll d1001", "npc Rat x501", "pc " + "a" * 121, "roll " + "1+" * 20 + "1"],
)
def test_past_a_limit(graded, text):
    graded.refuses(text, "limit|must be from")


def run(folder, text, *flags):
    done = subprocess.run([sys.executable, MAIN, "run", folder, *flags], input=text.encode(), capture_output=True)
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def test_the_terminal_answers_each_line_and_resumes(tmp_path):
    code, out, _ = run(tmp_path, "pc Éa\r\n# comment\n\nea climb 21\nea climb 15\n", "--new", "classic", "--json")
    answers = [json.loads(each) for each in out.splitlines()]
    assert (code, [answer["ok"] for answer in answers]) == (1, [True, False, True])
    assert answers[2]["rolls"][0].items() >= {"who": "Éa", "total": 15, "outcome": "success"}.items()
    code, out, _ = run(tmp_path, "status", "--json")
    assert (code, json.loads(out)["status"]["entries"]) == (0, 2)
    assert run(tmp_path, "", "--new", "graded")[0] == run(tmp_path / "nothing", "")[0] == 2


def test_a_seed_repeats_the_dice(tmp_path):
    first, second = (run(tmp_path / name, "roll 9d20", "--new", "graded", "--seed", "5") for name in "ab")
    assert first == second


def test_the_terminal_loads_no_qt(tmp_path):
    code = f"import sys, gmscreen.cli as c; c.main(['run', {str(tmp_path)!r}, '--new', 'graded']); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], input="pc A", capture_output=True, text=True, cwd=MAIN.parent)
    assert "gmscreen.game" in loaded.stdout
    assert "PySide6" not in loaded.stdout


@pytest.mark.parametrize("rules", ["classic", "graded", "fifth"])
def test_ac_is_the_armor_class_and_begins_no_other_word(quick, rules):
    short, long = quick(rules), quick(rules)
    short("pc Ash ac 15")
    long("pc Ash armor 15")
    assert short.who("Ash") == long.who("Ash")
