"""The words that work in every command that rolls."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import TypeVar

from gmscreen import limits, names
from gmscreen.engine.approach import Approach, Given, Helper, Opponent
from gmscreen.grammar import nouns
from gmscreen.grammar.words import Words, as_name
from gmscreen.rules.check import D20, ExtraDice, Modifier, Target
from gmscreen.rules.ruleset import ABILITY_WORDS

Value = TypeVar("Value")

# The words for each option of a rule set, where they differ from the option's name.
_OPTION_WORDS = {"advantage": ("adv", "dis"), "take-10": ("t10",), "take-20": ("t20",)}

_FACES = r"\d{1,9}(?:,\d{1,9})*"  # 14, or 14,6
_TOTAL = r"=[+-]?\d{1,9}"  # =19
NUMBERS = f"{_TOTAL}|{_FACES}"
NAMED_DICE = rf"(?P<name>.+?)(?::(?P<faces>{_FACES})|:?(?P<total>{_TOTAL}))"  # ash:14,6 or ash=19 or ash:=19
_CIRCUMSTANCE = r"(?P<value>[+-]\d{1,9})(?::(?P<label>.+))?"  # +2, or -2:darkness
EXTRA_DICE = r"(?P<sign>[+-])(?P<count>\d{0,9})d(?P<sides>\d{1,9})(?::(?P<label>.+))?"  # +1d4, or -1d4:bane
EDGE = r"edge(?P<face>\d{1,9})?"  # edge, or edge3
_TAKE = r"t(?:ake)?(?P<face>10|20)"  # t10, or take20
_LABELLED = r"(?P<label>task|from|when|with):(?P<text>.+)"  # task:gem
_TIME = rf"time:(?P<span>{nouns.SPAN})"  # time:2h


@dataclass
class _Other:
    """A helper or an opponent, brought in by `aid` or `vs`. It owns the dice that follow in the line."""

    who: nouns.Who
    opposes: bool = False
    skill: str = ""  # an opponent's skill
    passive: bool = False
    given: list[Given] = field(default_factory=list)


class Reader:
    """Reads the rest of a line that rolls, into `approach`.

    `rollers` and `skill` decide which conditional bonuses can be named. `own` are the verb's own words, such as the
    stances of `hide`, which may stand anywhere among the others. It stops before the word `until`.
    """

    def __init__(
        self,
        words: Words,
        rollers: Iterable[int] = (),
        skill: str = "",
        own: Iterable[str] = (),
        sides: int = D20,
        until: str = "",
    ) -> None:
        self._sides = sides
        self.times: int | None = None  # the 3 of x3
        self.source = ""  # what follows from:
        self.chosen: list[str] = []  # those of the verb's own words that the line has

        self._words = words
        self._own = tuple(own)
        self._known_whens: list[str] = []
        for who in rollers:
            sheet = words.campaign.cast[who].sheet
            self._known_whens += [bonus.when for bonus in words.rules.conditionals(sheet, skill)]

        self._target: Target | None = None
        self._shifts: list[Modifier] = []
        self._circumstances: list[Modifier] = []
        self._extras: list[ExtraDice] = []
        self._whens: list[str] = []
        self._advantage = 0
        self._advantage_sources: set[int] = set()
        self._ability = ""
        self._edge = False
        self._edge_face: int | None = None
        self._take: int | None = None
        self._impossible = False
        self._task: str | None = None
        self._seconds: int | None = None
        self._secret: bool | None = None
        self._given: list[Given] = []
        self._named: dict[int, tuple[Given, ...]] = {}
        self._others: list[_Other] = []

        while words.peek() and words.next != until:
            with words.marking():
                self._read_next()
        self._offer_completions()
        self.approach = self._approach()

    def _read_next(self) -> None:
        """Tries each kind of word in turn. The order matters: task:3 has the shape of dice by name as well."""
        kinds = (
            self._read_dice,
            self._read_circumstance,
            self._read_extra_dice,
            self._read_target,
            self._read_option,
            self._read_other,
            self._read_labelled,
            self._read_time,
            self._read_named_dice,
            self._read_own_word,
        )
        for read in kinds:
            if read():
                return
        word = self._words.take("a word")
        hint = " Write a die as its face, 14, or a total as =19." if re.search(r"\d", word) else ""
        self._words.refuse(f"“{word}” is not understood in a roll.{hint}")

    # Each method below takes the next word only if it is of its kind, and says whether it did.

    def _read_dice(self) -> bool:
        found = self._words.match(NUMBERS)
        if not found:
            return False
        given = self._others[-1].given if self._others else self._given
        given.extend(self._numbers(found[0]))
        return True

    def _read_circumstance(self) -> bool:
        found = self._words.match(_CIRCUMSTANCE)
        if not found:
            return False
        label = names.tidy(as_name(found["label"]), "A circumstance") if found["label"] else "circumstance"
        self._circumstances.append(Modifier(label, int(found["value"])))
        return True

    def _read_extra_dice(self) -> bool:
        found = self._words.match(EXTRA_DICE)
        if not found:
            return False
        label = names.tidy(as_name(found["label"]), "An extra die") if found["label"] else ""
        sign = -1 if found["sign"] == "-" else 1
        self._extras.append(ExtraDice(int(found["count"] or 1), int(found["sides"]), sign, label))
        return True

    def _read_target(self) -> bool:
        typed = nouns.target(self._words)
        if typed is None:
            return False
        self._shifts += typed.shifts
        if typed.target is not None:
            self._target = self._agreeing(self._target, typed.target)
        return True

    def _read_option(self) -> bool:
        words = self._words
        if words.accept("adv", "advantage"):
            self._advantage += 1
            self._advantage_sources.add(1)
        elif words.accept("dis", "disadvantage"):
            self._advantage -= 1
            self._advantage_sources.add(-1)
        elif found := words.match(EDGE):
            self._edge = True
            if found["face"]:
                face = int(found["face"])
                limits.within("The Edge die", face, 1, words.rules.numbers.edge_die)
                self._edge_face = self._agreeing(self._edge_face, face)
        elif found := words.match(_TAKE):
            self._take = self._agreeing(self._take, int(found["face"]))
        elif words.next == "take" and re.match(r"(10|20)(\s|$)", words.after_next):
            words.take("a word")
            self._take = self._agreeing(self._take, words.whole("the die"))
        elif found := words.match(nouns.TIMES):
            self.times = int(found["times"])
            limits.within("The number in a row", self.times, 1, limits.REPEATS)
        elif word := words.accept("secret", "open"):
            self._secret = self._agreeing(self._secret, word == "secret")
        elif words.accept("impossible"):
            self._impossible = True
        elif words.accept("force"):
            words.force = True
        else:
            return False
        return True

    def _read_other(self) -> bool:
        words = self._words
        if words.accept("aid"):
            self._others.append(_Other(nouns.who(words)))
        elif words.accept("vs"):
            who = nouns.who(words)
            skill = nouns.skill(words, who)
            self._others.append(_Other(who, opposes=True, skill=skill))
        elif self._follows_opponent() and words.accept("passive"):
            self._others[-1].passive = True
        else:
            return False
        return True

    def _read_labelled(self) -> bool:
        found = self._words.match(_LABELLED)
        if not found:
            return False
        label = found["label"].lower()
        text = names.tidy(as_name(found["text"]), "It")
        if label == "task":
            self._task = self._agreeing(self._task, text)
        elif label == "with":
            self._ability = names.pick(text, ABILITY_WORDS.items(), "ability")
        elif label == "when":
            options = [(when, when) for when in self._known_whens]
            self._whens.append(names.pick(text, options, "conditional bonus"))
        else:
            self.source = text
        return True

    def _read_time(self) -> bool:
        found = self._words.match(_TIME)
        if not found:
            return False
        self._seconds = self._agreeing(self._seconds, nouns.seconds(found["span"]))
        return True

    def _read_named_dice(self) -> bool:
        found = self._words.match(NAMED_DICE)
        if not found:
            return False
        campaign = self._words.campaign
        who = nouns.only(campaign, nouns.named(campaign, found["name"]))
        if who in self._named:
            self._words.refuse(f"{campaign.cast[who].name}’s dice are given twice.")
        self._named[who] = tuple(self._numbers(found["faces"] or found["total"]))
        return True

    def _read_own_word(self) -> bool:
        word = self._words.try_one_of(self._own, "word")
        if not word:
            return False
        self.chosen.append(word)
        return True

    def _follows_opponent(self) -> bool:
        return bool(self._others) and self._others[-1].opposes

    def _agreeing(self, earlier: Value | None, value: Value) -> Value:
        """The value, unless the line has already given another for the same thing, as in `t10 t20`."""
        if earlier is not None and earlier != value:
            self._words.refuse("This contradicts an earlier word in the line.")
        return value

    def _numbers(self, text: str) -> list[Given]:
        """The called total in =19, or the faces in 14,6."""
        if text.startswith("="):
            return [Given(int(text.removeprefix("=")), called=True)]
        faces = [int(face) for face in text.split(",")]
        for face in faces:
            if not 1 <= face <= self._sides:
                hint = f"For a total that was called out, write ={face}."
                self._words.refuse(f"A d{self._sides} has no face {face}. {hint}")
        return [Given(face) for face in faces]

    def _offer_completions(self) -> None:
        words = self._words
        words.offer(names.typed(word) for word in self._own)
        for option in sorted(words.rules.options):
            words.offer(_OPTION_WORDS.get(option, (option,)))
        words.offer(("vs", "secret", "open", "force"))
        words.offer(f"when:{names.typed(when)}" for when in self._known_whens)
        if self._follows_opponent():
            words.offer(["passive"])

    def _approach(self) -> Approach:
        helpers = []
        opponents = []
        for other in self._others:
            if other.opposes:
                opponents.append(Opponent(other.who, other.skill, tuple(other.given), other.passive))
            else:
                helpers.append(Helper(other.who, tuple(other.given)))
        return Approach(
            target=self._target,
            shifts=tuple(self._shifts),
            circumstances=tuple(self._circumstances),
            extras=tuple(self._extras),
            when=tuple(self._whens),
            advantage=self._advantage,
            cancelled=len(self._advantage_sources) > 1,
            ability=self._ability,
            edge=self._edge,
            edge_face=self._edge_face,
            take=self._take,
            impossible=self._impossible,
            task=self._task or "",
            seconds=self._seconds,
            helpers=tuple(helpers),
            opponents=tuple(opponents),
            secret=self._secret,
            given=tuple(self._given),
            named=self._named,
        )


def given_dice(text: str) -> tuple[Given, ...]:
    """Parse a called total (=19) or faces (14,6). The caller checks that the faces fit their die."""
    if text.startswith("="):
        return (Given(int(text.removeprefix("=")), called=True),)
    return tuple(Given(int(face)) for face in text.split(","))
