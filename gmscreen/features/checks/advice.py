"""Other ways to make a check, for the odds to compare: another roller, help, or taking 10."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.engine.approach import Helper
from gmscreen.engine.rolling import Alternative, Group, Rolling
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.names import listed
from gmscreen.odds.question import ask


def alone_and_together(campaign: Campaign, check: Group, skill: str) -> Iterator[Alternative]:
    """Each PC alone, then all rolling, then all helping the best."""
    chances = {}
    for pc in campaign.party:
        yield Alternative(f"{pc.name}, {skill}", check.rolled_by(pc.id))
        with suppress(Refusal):
            chances[pc.id] = ask(campaign, check.rolled_by(pc.id)).headline
    if len(chances) < 2:
        return
    leader, *others = sorted(chances, key=lambda who: -chances[who])
    everyone = replace(check, who=(leader, *others))
    yield Alternative(f"All roll {skill}, if one success is enough", everyone, one_is_enough=True)
    if "aid" in campaign.rules.options:
        helpers = others[: _most_helpers(campaign)]
        names = listed(campaign.cast[who].name for who in helpers)
        aided = _aided_by(check.rolled_by(leader), helpers)
        yield Alternative(f"{campaign.cast[leader].name}, {skill}, aided by {names}", aided)


def taking_or_rolling(campaign: Campaign, check: Rolling, skill: str) -> list[tuple[str, Rolling]]:
    ways: list[tuple[str, int | None]] = [("Roll", None)]
    if campaign.rules.skill(skill).group != "Save":
        ways += [("Take 10", 10), ("Take 20", 20)]
    rolls = [(name, replace(check, approach=replace(check.approach, take=take))) for name, take in ways]
    return [(name, roll) for name, roll in rolls if roll.is_allowed(campaign)]


def helped_or_alone(campaign: Campaign, check: Rolling) -> list[tuple[str, Rolling]]:
    ways = [("Alone", _aided_by(check, []))]
    able = [pc.id for pc in campaign.party if _aided_by(check, [pc.id]).is_allowed(campaign)]
    if able:
        ways.append(("With help", _aided_by(check, able[: _most_helpers(campaign)])))
    return ways


def _most_helpers(campaign: Campaign) -> int:
    return campaign.rules.numbers.most_helpers or limits.ODDS_HELPERS


def _aided_by(check: Rolling, helpers: Sequence[int]) -> Rolling:
    return replace(check, approach=replace(check.approach, helpers=(Helper(tuple(helpers)),) if helpers else ()))
