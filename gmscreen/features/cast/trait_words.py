"""The fields that set what a character withstands and can do, as in `pc Ash resist fire evasion`."""

from gmscreen.features.cast.fields import Setting
from gmscreen.features.cast.trait_fields import Deals, Immunity, Talent, Withstand
from gmscreen.grammar.words import Words, as_name
from gmscreen.rules.damage import Adjustment, DamageTrait

_ADJUSTMENTS: dict[str, Adjustment] = {"resist": "resist", "vulnerable": "vulnerable", "immune": "immune"}
_OFF = ("none", "off")
KEYWORDS = (*_ADJUSTMENTS, "evasion", "magic-resistance", "touch", "spell-dc", "legendary", "deals")


def setting(words: Words, keyword: str) -> Setting:
    """Takes what follows one of the keywords."""
    if keyword in _ADJUSTMENTS:
        return _trait(words, _ADJUSTMENTS[keyword])
    if keyword == "deals":
        return _deals(words)
    if words.accept(*_OFF):
        return Talent(keyword, None)
    if keyword in ("evasion", "magic-resistance"):
        words.accept("on")
        return Talent(keyword, 1)
    return Talent(keyword, words.whole(keyword))


def _deals(words: Words) -> Setting:
    if words.accept("weapons"):
        return Deals("weapons")
    if words.accept("typical", *_OFF):
        return Deals(None)
    return Deals(words.whole("the damage in a round"))


def _trait(words: Words, adjustment: Adjustment) -> Setting:
    """Takes `fire`, `fire 5`, `weapons 5 except:silver` or `fire none`, or a condition for an immunity."""
    name = as_name(words.need(r"[a-z]+(?:-[a-z]+)*", "a damage type, like fire")[0]).lower()
    if adjustment == "immune" and name in words.rules.conditions:
        return Immunity(name, on=not words.accept(*_OFF))
    if words.accept(*_OFF):
        return Withstand(DamageTrait(adjustment, name), on=False)
    amount = words.match(r"\d{1,9}") if adjustment != "immune" else None
    exception = words.match(r"except:(.+)")
    trait = DamageTrait(
        adjustment, name, int(amount[0]) if amount else 0, as_name(exception[1]).lower() if exception else ""
    )
    return Withstand(trait)
