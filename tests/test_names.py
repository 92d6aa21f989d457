import re
import unicodedata
from random import Random

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.features.scenes.editing import AddScene

DIFFERENT = {
    "Devanagari vowels": ("राम", "रीमा"),
    "Devanagari last vowel": ("राम", "रामा"),
    "Devanagari nukta": ("जरा", "ज़रा"),
    "Bengali": ("রাম", "রিমা"),
    "Tamil vowels": ("மாலா", "மீலா"),
    "Tamil pulli": ("கல்", "கல"),
    "Thai vowels": ("มินา", "มีนา"),
    "Thai tones": ("ข้าว", "ข่าว"),
    "Tibetan": ("ཀི", "ཀུ"),
    "katakana": ("カイ", "ガイ"),
    "hiragana": ("ばん", "ぱん"),
    "Arabic": ("حَسَن", "حُسْن"),
    "Hebrew": ("שָׂרָה", "שָׁרָה"),
}
SAME = {
    "Latin": ("Zoë-Ann", "zoe ann"),
    "Vietnamese": ("Nguyễn Đức", "nguyen duc"),
    "Turkish": ("İpek", "ipek"),
    "Norse": ("Þórr Bjørn", "thorr bjorn"),
    "apostrophe": ("D’Arcy", "darcy"),
    "Greek": ("Ὀδυσσεύς", "ΟΔΥΣΣΕΥΣ"),
    "Cyrillic": ("Пётр", "петр"),
    "half-width katakana": ("ｶﾞｲ", "ガイ"),
    "decomposed katakana": ("カ\u3099イ", "ガイ"),
    "a glyph variant": ("葛\U000e0100", "葛"),
    "an emoji": ("Ash ❤\ufe0f", "ash"),
}


@pytest.mark.parametrize("case", DIFFERENT)
def test_a_vowel_a_tone_or_a_voicing_makes_another_name(case):
    one, other = DIFFERENT[case]
    options = [(one, 1), (other, 2)]
    assert names.fold(one) != names.fold(other)
    assert [names.pick(word, options, "character") for word in (one, other)] == [1, 2]
    assert [names.pick(names.typed(word), options, "character") for word in (one, other)] == [1, 2]


@pytest.mark.parametrize("case", SAME)
def test_case_accents_and_punctuation_do_not(case):
    one, other = SAME[case]
    assert names.fold(one) == names.fold(other)


def test_a_vowel_sign_does_not_split_a_word():
    assert names.typed("रीमा देवी") == "रीमा-देवी"


@pytest.mark.parametrize(("word", "name"), [("カイ", "ガイ"), ("サカ", "サガ"), ("राम", "रीमा")])
def test_a_name_does_not_answer_to_its_near_twin(word, name):
    with pytest.raises(Refusal, match="There is no character"):
        names.pick(word, [(name, 1)], "character")


@pytest.mark.parametrize(("word", "name"), [("محمد", "مُحَمَّد"), ("احمد", "أحمد"), ("דוד", "דָּוִד")])
def test_arabic_and_hebrew_can_be_typed_without_their_marks(word, name):
    assert names.pick(word, [(name, 1), ("Ash", 2)], "character") == 1


def format_1_fold(name):
    """What a campaign saved in format 1 kept unique among its characters."""
    plain = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe", "þ": "th", "'": "", "’": ""})
    letters = unicodedata.normalize("NFKD", name).casefold().translate(plain)
    return " ".join(re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c))))


PIECES = sorted({*"".join(name for pair in (*DIFFERENT.values(), *SAME.values()) for name in pair), *"\u200c\u200d_1"})


@seed(1)
@settings(max_examples=300, deadline=None, database=None)
@given(st.text(st.sampled_from(PIECES), max_size=8) | st.text(max_size=8))
def test_names_that_a_saved_campaign_told_apart_stay_apart(name):
    # If the old form can be had from the new one, two names with different old forms have different new ones.
    assert format_1_fold(names.fold(name)) == format_1_fold(name)
    assert bool(names.fold(name)) == bool(format_1_fold(name))


def test_latin_greek_and_cyrillic_fold_as_they_did():
    letters = [chr(code) for code in (*range(0x20, 0x2B0), *range(0x300, 0x530), *range(0x1E00, 0x2000))]
    letters = [letter for letter in letters if not unicodedata.name(letter, "").startswith("COPTIC")]
    random = Random(1)
    for letter in letters:
        name = f"A{letter}é {random.choice('Ωжb')}{letter}"
        assert names.fold(name) == format_1_fold(name), ascii(name)


def test_a_tidy_name_has_no_control_characters_or_spare_spaces():
    assert names.tidy(" Ash\t\u202eof\0\nVale ", "A character") == "Ash of Vale"


def test_a_fallen_namesake_in_another_scene_gives_way_to_one_who_stands_here(quick):
    table = quick("fifth")
    table("add ogre")
    table.game.apply(AddScene("Cave"))
    table("scene cave", "add ogre")
    assert table("hurt ogre 100")["text"].startswith("Ogre takes")  # While it stands, the exact name wins.
    assert table("hurt ogre 5")["text"].startswith("Ogre 2 takes")


def test_a_name_with_a_comma_reads_as_one_in_a_list():
    assert names.listed(["Lurker, Elder", "Ash", "Bo"]) == "Lurker, Elder; Ash; and Bo"
