"""A short stat block for a character whose source is data, and so has no text to keep."""

from collections.abc import Sequence
from typing import NamedTuple

from gmscreen.importers.draft import CharacterDraft
from gmscreen.importers.older_powers.qualities import read_qualities
from gmscreen.importers.older_powers.reading import read_older_powers
from gmscreen.importers.reading import quoted
from gmscreen.model.powers import Repertoire

_SAVE_LABELS = {"fortitude": "Fort", "reflex": "Ref", "will": "Will"}


class BlockAttack(NamedTuple):
    name: str
    bonus: str  # such as “+7/+2”
    damage: str
    ranged: bool = False


def write_block(
    draft: CharacterDraft,
    attacks: Sequence[BlockAttack],
    note: str = "",
    touch: int | None = None,
    qualities: Sequence[str] = (),
) -> None:
    """Gives the draft a block of the figures read so far, any touch AC and these attacks, and the powers in it.

    `qualities` are what the character withstands, in a 3.5 block's words, such as “immunity to fire”.
    """
    fields = draft.fields
    figures = []
    if "hp" in fields:
        figures.append(f"hp {fields['hp']}")
    if "armor" in fields:
        figures.append(f"AC {fields['armor']}" + ("" if touch is None else f", touch {touch}"))
    if "initiative" in fields:
        figures.append(f"Init {fields['initiative']:+}")
    saves = [f"{label} {draft.saves[save]:+}" for save, label in _SAVE_LABELS.items() if save in draft.saves]
    lines = [draft.name, "; ".join(figures), ", ".join(saves), "; ".join(qualities), *map(_attack_line, attacks), note]
    draft.keep_block("\n".join(line for line in lines if line))
    draft.repertoire = read_older_powers(draft.block).repertoire
    for quality in qualities:
        if read_qualities(quality) == Repertoire():
            draft.warn(f"{quoted(quality)} is kept in the block's text, but changes no roll.")


def _attack_line(attack: BlockAttack) -> str:
    line = f"{'Ranged' if attack.ranged else 'Melee'} {attack.name} {attack.bonus}"
    return f"{line} ({attack.damage})" if attack.damage else line
