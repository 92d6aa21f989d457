"""The words that work in every command that rolls."""

import re
from collections.abc import Iterable
from typing import Any

from gmscreen import limits, names
from gmscreen.commands import nouns
from gmscreen.commands.words import Words, as_name
from gmscreen.operations.approach import Approach, Given, Helper, Opponent
from gmscreen.rules.check import D20, Modifier

KEYWORDS = ("adv", "dis", "edge", "t10", "t20", "impossible", "aid", "vs", "secret", "open", "force", "passive")
_OFFERED = {"advantage": ("adv", "dis"), "edge": ("edge",), "take-10": ("t10",), "take-20": ("t20",)}


class Reader:
    """Reads to the end of the line. `own` are the verb's own words, which may stand anywhere among the others."""

    def __init__(self, words: Words, rollers: Iterable[int] = (), skill: str = "", own: Iterable[str] = ()) -> None:
        self.times: int | None = None
        self.source = ""
        self.chosen: list[str] = []
        self._words, self._own = words, tuple(own)
        self._whens = [
            b.when for who in rollers for b in words.rules.conditionals(words.campaign.cast[who].sheet, skill)
        ]
        self._set: dict[str, Any] = {"advantage": 0, "shifts": (), "circumstances": (), "when": ()}
        self._given: list[Given] = []
        self._named: dict[int, tuple[Given, ...]] = {}
        self._others: list[tuple[nouns.Who, str, list[Given], list[bool]]] = []
        while words.peek():
            with words.marking():
                if not (self._dice() or self._target() or self._option() or self._other() or self._labelled()):
                    self._last_resort()
        self._offer()
        self.approach = Approach(
            given=tuple(self._given),
            named=self._named,
            helpers=tuple(Helper(who, tuple(given)) for who, skill, given, _ in self._others if not skill),
            opponents=tuple(
                Opponent(who, skill, tuple(given), bool(p)) for who, skill, given, p in self._others if skill
            ),
            **self._set,
        )

    def _offer(self) -> None:
        words = self._words
        words.offer(map(names.typed, self._own))
        words.offer(word for option in sorted(words.rules.options) for word in _OFFERED.get(option, (option,)))
        words.offer(("vs", "secret", "open", "force", *(f"when:{names.typed(when)}" for when in self._whens)))
        words.offer(["passive"] * any(skill for _, skill, _, _ in self._others[-1:]))

    def _once(self, field: str, value: object) -> bool:
        if self._set.setdefault(field, value) != value:
            self._words.refuse("This contradicts an earlier word in the line.")
        return True

    def _numbers(self, text: str) -> list[Given]:
        if text.startswith("="):
            return [Given(int(text[1:]), called=True)]
        for face in (faces := [int(face) for face in text.split(",")]):
            if not 1 <= face <= D20:
                self._words.refuse(f"A d20 has no face {face}. For a total that was called out, write ={face}.")
        return list(map(Given, faces))

    def _dice(self) -> bool:
        words = self._words
        if found := words.match(r"=[+-]?\d{1,9}|\d{1,9}(?:,\d{1,9})*"):
            (self._others[-1][2] if self._others else self._given).extend(self._numbers(found[0]))
        elif found := words.match(r"([+-]\d{1,9})(?::(.+))?"):
            label = names.tidy(as_name(found[2]), "A circumstance") if found[2] else "circumstance"
            self._set["circumstances"] += (Modifier(label, int(found[1])),)
        return found is not None

    def _target(self) -> bool:
        if found := nouns.target(self._words):
            self._set["shifts"] += found[1]
            if found[0]:
                self._once("target", found[0])
        return found is not None

    def _option(self) -> bool:
        words = self._words
        if word := words.accept("adv", "advantage", "dis", "disadvantage"):
            self._set["advantage"] += 1 if word.startswith("adv") else -1
        elif found := words.match(r"edge(\d{1,9})?"):
            self._set["edge"] = True
            if found[1]:
                limits.within("The Edge die", int(found[1]), 1, words.rules.book.number("check", "edge-die"))
                self._once("edge_face", int(found[1]))
        elif found := words.match(r"t(?:ake)?(10|20)"):
            self._once("take", int(found[1]))
        elif found := words.match(r"[x×](\d{1,9})"):
            limits.within("The number in a row", int(found[1]), 1, limits.REPEATS)
            self.times = int(found[1])
        elif word := words.accept("secret", "open"):
            self._once("secret", word == "secret")
        elif words.accept("impossible"):
            self._set["impossible"] = True
        elif words.accept("force"):
            words.force = True
        else:
            return False
        return True

    def _other(self) -> bool:
        words = self._words
        if word := words.accept("aid", "vs"):
            who = nouns.who(words)
            self._others.append((who, nouns.skill(words, who) if word == "vs" else "", [], []))
        elif self._others and self._others[-1][1] and (word := words.accept("passive")):
            self._others[-1][3].append(True)
        return bool(word)

    def _labelled(self) -> bool:
        words = self._words
        if found := words.match(r"(task|from|when):(.+)"):
            key, text = found[1].lower(), names.tidy(as_name(found[2]), "It")
            if key == "task":
                self._once("task", text)
            elif key == "when":
                self._set["when"] += (names.pick(text, ((when, when) for when in self._whens), "conditional bonus"),)
            else:
                self.source = text
        elif found := words.match(rf"time:({nouns.SPAN})"):
            self._once("seconds", nouns.seconds(found[1]))
        elif found := words.match(r"(.+?)(?::(\d{1,9}(?:,\d{1,9})*)|:?(=[+-]?\d{1,9}))"):
            who = nouns.only(words.campaign, nouns.named(words.campaign, found[1]))
            if who in self._named:
                words.refuse(f"{words.campaign.cast[who].name}’s dice are given twice.")
            self._named[who] = tuple(self._numbers(found[2] or found[3]))
        return found is not None

    def _last_resort(self) -> None:
        words = self._words
        if not (word := words.try_one_of(self._own, "word")):
            bad = words.take("a word")
            hint = " Write a die as its face, 14, or a total as =19." if re.search(r"\d", bad) else ""
            words.refuse(f"“{bad}” is not understood in a roll.{hint}")
        self.chosen.append(word)
