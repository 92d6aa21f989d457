"""How many creatures a text says that there are, in figures, words or dice."""

import re

from gmscreen import limits

_UNIT_WORDS = "one two three four five six seven eight nine"
_TEEN_WORDS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TEN_WORDS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = {word: value for value, word in enumerate(f"{_UNIT_WORDS} {_TEEN_WORDS}".split(), 1)}
_VALUES |= {word: 10 * tens for tens, word in enumerate(_TEN_WORDS.split(), 2)}
_VALUES |= {"pair": 2, "couple": 2, "trio": 3, "quartet": 4}
_MULTIPLES = {"dozen": 12, "score": 20, "hundred": 100, "thousand": 1000}

_UNIT = _UNIT_WORDS.replace(" ", "|")
_SMALL = rf"(?:{_TEN_WORDS.replace(' ', '|')})(?:[- ](?:{_UNIT}))?|{_TEEN_WORDS.replace(' ', '|')}|{_UNIT}"
_IN_WORDS = (
    r"half a dozen|a half[- ]dozen|a (?:pair|couple|trio|quartet) of"
    rf"|(?:a|{_SMALL}) (?:(?:hundred|thousand)(?: (?:and )?(?:{_SMALL})\b)?|dozen|score(?: of)?)|{_SMALL}"
)
COUNT = rf"(?P<count>[1-9]\d{{0,2}}|(?i:{_IN_WORDS}))"
_DICE = re.compile(r"(\d{0,2})d(\d{1,3}) ?([-+] ?\d{1,2})?")


def count_of(text: str) -> int:
    """The number that a match of `COUNT` stands for, or the average of dice. 0 if it is neither."""
    text = re.sub(r"^[x×] ?|(?<=\d) ?[x×]$", "", text.strip().lower())
    if text.isdecimal():
        return int(text[:9])
    if dice := _DICE.fullmatch(text):
        return max(1, int(dice[1] or 1) * (int(dice[2]) + 1) // 2 + int((dice[3] or "0").replace(" ", "")))
    total = 0
    for word in re.split("[- ]", text):
        if word in _MULTIPLES:
            total = max(total, 1) * _MULTIPLES[word]
        else:
            total += _VALUES.get(word, 0)
    return total // 2 if "half" in text else total


def is_playable(count: int) -> bool:
    """Whether so many could be in a room's cast. More are an army that the text only tells of."""
    return 0 < count <= limits.COPIES
