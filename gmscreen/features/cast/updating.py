"""Bringing a character up to date from an import, without undoing what the GM has edited."""

from msgspec.structs import replace

from gmscreen import limits
from gmscreen.features.cast.kinds import with_sheet
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.imported import ImportedCharacter
from gmscreen.model.origins import CharacterOrigin, fingerprint, merged_sheet
from gmscreen.rules.sheet import Sheet

_EARLIER_BLOCK = "Stat block before the last import:"


def updated(campaign: Campaign, old: Character, new: ImportedCharacter, overwrite: bool = False) -> Character:
    """Return the character updated from an import. The GM's edits are kept, unless `overwrite` is set.

    Damage taken is kept, so a new maximum of hit points may change the character's state.
    """
    source = new.as_read()
    if overwrite:
        who = replace(old, pc=source.is_pc(old), sheet=source.over(old.sheet), block=source.block or old.block)
    elif old.origin:
        who = _merged(old, old.origin, source)
    else:
        who = _merged_without_origin(old, source)
    who = replace(
        who,
        pc=who.pc if new.pc == source.pc else bool(new.pc),
        sheet=merged_sheet(source.sheet, new.sheet, who.sheet),  # corrections made in the preview
        origin=new.origin(old.origin),
    )
    return with_sheet(campaign, replace(who, sheet=old.sheet), who.sheet)


def has_edits(campaign: Campaign, old: Character, new: ImportedCharacter) -> bool:
    """Whether the update keeps something of the GM's that the source would have replaced."""
    kept = updated(campaign, old, new)
    replaced = updated(campaign, old, new, overwrite=True)
    return (kept.pc, kept.sheet, kept.block.split()) != (replaced.pc, replaced.sheet, replaced.block.split())


def _merged(old: Character, origin: CharacterOrigin, source: ImportedCharacter) -> Character:
    """Merge three ways: take the source's changes since the last import, except where the GM has edited."""
    is_unedited = fingerprint("block", old.block) == origin.block or (old.kind is not None and not old.block)
    takes_block = bool(source.block) and is_unedited
    return replace(
        old,
        pc=source.is_pc(old) if origin.pc in (None, old.pc) else old.pc,
        sheet=merged_sheet(origin.sheet, old.sheet, source.over(origin.sheet)),
        block=source.block if takes_block else old.block,
    )


def _merged_without_origin(old: Character, source: ImportedCharacter) -> Character:
    """Update a character who was made by hand, or imported before origins were kept.

    If either the block or the figures are as the source has them, the source is unchanged and the rest is the GM's.
    If both differ there is no telling, so the source wins and the old block is kept in the notes.
    """
    who = replace(old, pc=source.is_pc(old))
    sheet = source.over(old.sheet)
    if not (old.block and source.block):
        return replace(who, sheet=sheet, block=source.block or old.block)
    if old.block.split() == source.block.split() or (sheet == old.sheet and sheet != Sheet()):
        return who
    notes = "\n\n".join(filter(None, (old.notes, _EARLIER_BLOCK, old.block)))
    if len(notes) > limits.TEXT:
        return replace(who, sheet=sheet)
    return replace(who, sheet=sheet, block=source.block, notes=notes)
