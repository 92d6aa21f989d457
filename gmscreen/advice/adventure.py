"""Each room's risk in one word, so that a wall or a walkover stands out among them."""

from fractions import Fraction
from typing import Literal, NamedTuple

from msgspec.structs import replace

from gmscreen.advice.obstacles import Obstacle, report
from gmscreen.advice.remembered import Remembered
from gmscreen.advice.risk.enemies import has_fight
from gmscreen.advice.risk.grades import GradedFight, RiskWord, Stop, graded_fight
from gmscreen.errors import Refusal
from gmscreen.formatting import percent
from gmscreen.model.campaign import Campaign
from gmscreen.model.library import Library
from gmscreen.model.scene import Scene

Verdict = RiskWord | Literal["a wall", "no numbers", "none"]
# A room has the later of its fight's word and its checks'.
VERDICTS: tuple[Verdict, ...] = ("none", "walkover", "easy", "fair", "hard", "no numbers", "a wall", "deadly")

WALL = Fraction(1, 4)
WALKOVER = Fraction(9, 10)
_CHECK_WORDS: dict[Verdict, Fraction] = {"easy": Fraction(3, 4), "fair": Fraction(1, 2), "hard": WALL}


class RoomOdds(NamedTuple):
    verdict: Verdict
    hardest: str = ""  # the name of the hardest check
    chance: Fraction | None = None  # of getting past it, exactly
    typical: Fraction | None = None  # the typical PC's lowest chance at any check
    fight: GradedFight | None = None  # sampled
    reasons: tuple[str, ...] = ()  # a line for the fight and a line for the checks, where it has them


_rooms: Remembered[RoomOdds] = Remembered()
_fights: Remembered[RoomOdds] = Remembered()
_reports: Remembered[list[Obstacle]] = Remembered()


def room_report(campaign: Campaign, room: Scene) -> list[Obstacle]:
    """A scene's obstacles with their odds. They are worked out again only when what they rest on has changed."""
    return _reports.answer(campaign, room, lambda: report(campaign, room.id), None)


def room_odds(campaign: Campaign, scene: int, stop: Stop = None, library: Library | None = None) -> RoomOdds:
    """A scene's word, from its fight and its checks. It is worked out again only when what it rests on has changed."""
    room = campaign.scene_or_live(scene)
    return _rooms.answer(campaign, room, lambda: _worked_out(campaign, room, stop, library), library)


def known_room_odds(campaign: Campaign, scene: int, library: Library | None = None) -> RoomOdds | None:
    """The same if it is already worked out, and otherwise None, at once."""
    return _rooms.known(campaign, campaign.scene_or_live(scene), library)


def _worked_out(campaign: Campaign, room: Scene, stop: Stop, library: Library | None) -> RoomOdds:
    if room.is_note or not campaign.party:
        return RoomOdds("none")
    # Editing a room's text or checks does not sample its fight again.
    bare = replace(room, name="", notes="", read_aloud="", prepared=(), challenges=(), concealed=(), topics=())
    fight = _fights.answer(campaign, bare, lambda: _fight(campaign, room, stop, library), library)
    checks = _checks(room_report(campaign, room), beside_a_fight=fight.fight is not None)
    verdict = max(fight.verdict, checks.verdict, key=VERDICTS.index)
    return checks._replace(verdict=verdict, fight=fight.fight, reasons=fight.reasons + checks.reasons)


def _fight(campaign: Campaign, room: Scene, stop: Stop, library: Library | None) -> RoomOdds:
    if not has_fight(campaign, room.id):
        return RoomOdds("none")
    try:
        graded = graded_fight(campaign, room.id, stop, library)
    except Refusal as refusal:
        return RoomOdds("no numbers", reasons=(str(refusal),))
    return RoomOdds(graded.word, fight=graded, reasons=(f"In a fight: {graded.text}.",))


def _checks(rows: list[Obstacle], *, beside_a_fight: bool) -> RoomOdds:
    rated = [row for row in rows if row.typical]
    # A sneak and a talk are each only one way past the cast, so the better counts, in a room with nothing else.
    deciding = [row for row in rated if row.part not in ("sneak", "talk")] or ([] if beside_a_fight else rated[-1:])
    refusals = tuple(f"{row.name}: {row.refused}" for row in rows[:1] if row.refused)
    chance = deciding[0].chance if deciding else None
    if chance is None:
        return RoomOdds("no numbers" if refusals and not beside_a_fight else "none", reasons=refusals)
    typical = min(row.typical.chance for row in deciding if row.typical)
    reason = f"The hardest check is {deciding[0].name}, {percent(chance)} to pass."
    word = _check_word(chance, typical)
    if word == "a wall" and not any(map(_bars_the_way, deciding)):
        word = "hard"
    return RoomOdds(word, deciding[0].name, chance, typical, reasons=(reason, *refusals))


def _bars_the_way(row: Obstacle) -> bool:
    """Whether the party is likely to be stopped. A trap that cannot be disarmed can still be sprung or avoided."""
    return row.part != "disarm" and row.chance is not None and row.chance < WALL


def _check_word(chance: Fraction, typical: Fraction) -> Verdict:
    if min(chance, typical) >= WALKOVER:
        return "walkover"
    return next((word for word, least in _CHECK_WORDS.items() if chance >= least), "a wall")
