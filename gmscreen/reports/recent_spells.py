"""The spells that each caster has lately cast from the library, as the log has them."""

from collections.abc import Iterable
from itertools import islice

from gmscreen.features.fight.spells import CastSpell
from gmscreen.history.logged_requests import request_in
from gmscreen.model.campaign import Campaign
from gmscreen.model.log import Entry
from gmscreen.names import fold

_ENTRIES_READ = 300


def recent_spells(campaign: Campaign, newest_first: Iterable[Entry]) -> dict[int, list[CastSpell]]:
    """By caster, the newest first, each ready to cast again. Those on a caster's own list are left out."""
    found: dict[int, dict[str, CastSpell]] = {}
    for entry in islice(newest_first, _ENTRIES_READ):
        cast = request_in(entry, CastSpell)
        if cast is None or cast.paid_with or cast.who not in campaign.cast:
            continue
        casting = campaign.repertoire(campaign.cast[cast.who]).casting
        if not (casting and any(fold(each.name) == fold(cast.spell.name) for each in casting.spells)):
            again = CastSpell(cast.who, cast.spell, dc=cast.dc, attack=cast.attack, caster_level=cast.caster_level)
            found.setdefault(cast.who, {}).setdefault(cast.spell.name, again)
    return {who: list(spells.values()) for who, spells in found.items()}
