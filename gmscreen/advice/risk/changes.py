"""Tuning a fight: what one more creature would do, and the changes to a cast that give a wanted risk."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple, cast

from gmscreen import names
from gmscreen.advice.risk.enemies import enemies_in
from gmscreen.advice.risk.forecast import FIGHTS
from gmscreen.advice.risk.grades import RISK_WORDS, ROUGH_FIGHTS, GradedFight, RiskWord, Stop, in_a_sentence, sampled
from gmscreen.catalogue import AnyRequest, Together
from gmscreen.engine.request import Request, planning
from gmscreen.errors import Refusal
from gmscreen.features.cast.kinds import AddCreatures
from gmscreen.features.scenes.groups import CreatureGroup, TakeOut, groups_in, is_one_person
from gmscreen.model.campaign import Campaign
from gmscreen.model.kinds import Kind
from gmscreen.model.library import Library

MOST_CHANGES = 4
MOST_ADDED = 12
_MOST_GROUPS = 3  # of those here that are varied
_NEAR_MISSES = (0, 1, -1, 2, -2, 3)  # Creatures are only roughly in order of danger, so the neighbours are tried too.

_Sample = Callable[[Campaign, int, int], GradedFight]


class CastChange(NamedTuple):
    text: str  # such as "Add 2 × Kobold"
    request: Request  # one step, and so one undo
    fight: GradedFight  # as it would then be


class CastChanges(NamedTuple):
    changes: tuple[CastChange, ...]
    reason: str = ""  # why there are none


class _Edit(NamedTuple):
    text: str
    request: Request


def with_one_more(
    campaign: Campaign, scene: int, kind: Kind, stop: Stop = None, library: Library | None = None
) -> GradedFight:
    """The fight with one more of a kind, from a rough sample. Its `won` is the chance to win."""
    return sampled(
        _after(campaign, AddCreatures(kind, 1, scene, takes_waiting=True)), scene, ROUGH_FIGHTS, stop, library
    )


def changes_for(
    campaign: Campaign,
    scene: int,
    wanted: RiskWord,
    kinds: Sequence[Kind],
    stop: Stop = None,
    library: Library | None = None,
) -> CastChanges:
    """A few different changes that each give the scene's fight the wanted word, or the reason why there are none.

    `kinds` are those that may be brought in, the most suitable first. Each change has been tried with a full forecast.
    """
    if not campaign.party:
        return CastChanges((), "There is no party yet. Add the PCs first.")
    now = None
    if enemies_in(campaign, scene):
        try:
            now = sampled(campaign, scene, FIGHTS, stop, library).word
        except Refusal as refusal:
            return CastChanges((), str(refusal))
    if now == wanted:
        return CastChanges((), f"This fight is already {in_a_sentence(wanted)}.")
    search = _Search(campaign, scene, wanted, now, partial(sampled, stop=stop, library=library))
    found: dict[str, CastChange] = {}
    for edits in search.ways(kinds):
        if change := search.first_that_fits(edits):
            found.setdefault(change.text, change)
        if len(found) == MOST_CHANGES:
            break
    return CastChanges(tuple(found.values()), "" if found else search.reason())


def _after(campaign: Campaign, request: Request) -> Campaign:
    return request.play(campaign, planning()).campaign


def _several(number: int, name: str) -> str:
    return f"{number} × {name}"


def _danger(kind: Kind) -> tuple[int, int]:
    return kind.particulars.xp or 0, kind.sheet.number("hp") or 0


def _can_fight(kind: Kind) -> bool:
    return bool(kind.sheet.number("hp")) and any(power.damage for power in kind.repertoire.powers)


class _Search:
    """Each way of changing the cast is a row of edits from the mildest fight to the worst, searched by halving."""

    def __init__(self, campaign: Campaign, scene: int, wanted: RiskWord, now: RiskWord | None, sample: _Sample) -> None:
        self._campaign = campaign
        self._scene = scene
        self._wanted = wanted
        self._goal = RISK_WORDS.index(wanted)
        self._is_raising = now is None or RISK_WORDS.index(now) < self._goal
        self._sample = sample
        self._ranks: dict[str, int | None] = {}
        self._refusal = ""
        self._just_short: _Edit | None = None  # the riskiest edit so far that is too mild
        enemies = {who.id for who in enemies_in(campaign, scene)}
        self._enemies = len(enemies)
        groups = [group for group in groups_in(campaign, scene) if group.plainest.id in enemies]
        self._groups = sorted(groups, key=_all_hit_points, reverse=True)[:_MOST_GROUPS]

    def ways(self, kinds: Sequence[Kind]) -> Iterator[Sequence[_Edit]]:
        """The ways that keep closest to the scene as it is written come first."""
        for group in self._groups:
            yield self._more(group) if self._is_raising else self._fewer(group)
        for pool in self._pools(kinds):
            if self._is_raising:
                yield [self._added(kind, 1) for kind in pool]
            for group in self._groups[:1]:
                yield [self._swapped(group, kind, len(group.members)) for kind in pool]
            if self._is_raising:
                for number in (2, max(3, len(self._campaign.party))):
                    yield [self._added(kind, number) for kind in pool]
            else:
                for group, number in product(self._groups, (1, 2)):
                    yield [self._swapped(group, kind, number) for kind in pool]
        if not self._is_raising and len(self._groups) > 1:
            yield self._fewer_of_all()
        if first := self._just_short:
            for pool in self._pools(kinds):
                yield [_both(first, self._added(kind, 1)) for kind in pool]

    def _pools(self, kinds: Sequence[Kind]) -> Iterator[list[Kind]]:
        """Those of the same type as the enemies here, and then all, each from the least dangerous to the most."""
        here = [kind for group in self._groups if (kind := self._campaign.kind_of(group.plainest))]
        taken = {names.fold(kind.name) for kind in here}
        types = {kind.particulars.type for kind in here} - {""}
        others = [kind for kind in kinds if _can_fight(kind) and names.fold(kind.name) not in taken]
        others.sort(key=_danger)
        akin = [kind for kind in others if kind.particulars.type in types]
        if 0 < len(akin) < len(others):
            yield akin
        yield others

    def _more(self, group: CreatureGroup) -> list[_Edit]:
        if is_one_person(self._campaign, group):
            return []
        edits = []
        for number in range(1, MOST_ADDED + 1):
            text = f"Add {_several(number, group.name)}"
            edits.append(_Edit(text, _together(text, *[group.one_more()] * number)))
        return edits

    def _fewer(self, group: CreatureGroup) -> list[_Edit]:
        most = min(len(group.members), self._enemies - 1)
        return [
            _Edit(f"Take out {_several(number, group.name)}", TakeOut(group.ids[-number:], self._scene))
            for number in range(most, 0, -1)
        ]

    def _fewer_of_all(self) -> list[_Edit]:
        """Thin out the most numerous first."""
        left = {group.name: list(group.ids) for group in self._groups}
        gone: dict[str, list[int]] = {name: [] for name in left}
        edits = []
        while sum(map(len, left.values())) > 1:
            name = max(left, key=lambda name: len(left[name]))
            gone[name].append(left[name].pop())
            text = names.listed(_several(len(ids), name) for name, ids in gone.items() if ids)
            everyone = tuple(who for ids in gone.values() for who in ids)
            edits.append(_Edit(f"Take out {text}", TakeOut(everyone, self._scene)))
        return edits[::-1]

    def _adding(self, kind: Kind, number: int) -> AddCreatures:
        return AddCreatures(kind, number, self._scene, takes_waiting=True)

    def _added(self, kind: Kind, number: int) -> _Edit:
        return _Edit(f"Add {_several(number, kind.name)}", self._adding(kind, number))

    def _swapped(self, group: CreatureGroup, kind: Kind, number: int) -> _Edit:
        leaving = group.name if len(group.members) == 1 else _several(len(group.members), group.name)
        text = f"Swap {leaving} for {_several(number, kind.name)}"
        return _Edit(text, _together(text, TakeOut(group.ids, self._scene), self._adding(kind, number)))

    def first_that_fits(self, edits: Sequence[_Edit]) -> CastChange | None:
        """The edit nearest to the fight as it is that has the wanted word."""
        least = self._goal if self._is_raising else self._goal + 1
        border = bisect_left(range(len(edits)), True, key=partial(self._reaches, edits, least))
        places = (border + step if self._is_raising else border - 1 - step for step in _NEAR_MISSES)
        for edit in (edits[place] for place in places if 0 <= place < len(edits)):
            if self._rank(edit) == self._goal and (fight := self._tried(edit, FIGHTS)).word == self._wanted:
                return CastChange(edit.text, edit.request, fight)
        return None

    def _reaches(self, edits: Sequence[_Edit], least: int, place: int) -> bool:
        """Whether that edit is at least so risky. One that has no forecast is judged by the next that has."""
        ranks = (self._rank(edit) for edit in edits[place : place + len(_NEAR_MISSES)])
        return next((rank >= least for rank in ranks if rank is not None), True)

    def _rank(self, edit: _Edit) -> int | None:
        if edit.text not in self._ranks:
            try:
                rank = RISK_WORDS.index(self._tried(edit, ROUGH_FIGHTS).word)
            except Refusal as refusal:
                self._ranks[edit.text] = None
                self._refusal = str(refusal)
                return None
            if rank < self._goal and not any(rank <= each < self._goal for each in self._found_ranks()):
                self._just_short = edit
            self._ranks[edit.text] = rank
        return self._ranks[edit.text]

    def _tried(self, edit: _Edit, fights: int) -> GradedFight:
        return self._sample(_after(self._campaign, edit.request), self._scene, fights)

    def _found_ranks(self) -> list[int]:
        return [rank for rank in self._ranks.values() if rank is not None]

    def reason(self) -> str:
        ranks = self._found_ranks()
        if not ranks:
            return self._refusal or "There is no creature here, or among those offered, with which to change it."
        start = f"No small change makes this fight {in_a_sentence(self._wanted)}"
        if max(ranks) < self._goal:
            return f"{start}. The worst that was found is {in_a_sentence(RISK_WORDS[max(ranks)])}."
        if min(ranks) > self._goal:
            return f"{start}. The mildest that was found is {in_a_sentence(RISK_WORDS[min(ranks)])}."
        return f"{start}: each that was tried falls short or goes too far."


def _all_hit_points(group: CreatureGroup) -> int:
    return sum(who.sheet.number("hp") or 0 for who in group.members)


def _both(first: _Edit, second: _Edit) -> _Edit:
    text = f"{first.text}, and {second.text[0].lower()}{second.text[1:]}"
    return _Edit(text, _together(text, first.request, second.request))


def _together(title: str, *requests: Request) -> Request:
    return requests[0] if len(requests) == 1 else Together(title, cast("tuple[AnyRequest, ...]", requests))
