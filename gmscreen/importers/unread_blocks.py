"""Making kinds of stat blocks that are only text.

Formats 1 and 2 had no kinds. Their characters arrive in opened campaigns, backups and exported scenes, and again
whenever an old step is undone or replayed, so each of those passes through here.
"""

from msgspec.structs import replace

from gmscreen import names
from gmscreen.errors import Refusal
from gmscreen.model import soundness
from gmscreen.model.campaign import Campaign
from gmscreen.model.character import Character
from gmscreen.model.imported import ImportedCharacter
from gmscreen.model.kinds import Kind
from gmscreen.model.origins import fingerprint
from gmscreen.model.powers import Repertoire
from gmscreen.rules.sheet import Sheet


def with_blocks_read(campaign: Campaign, before: Campaign | None = None) -> Campaign:
    """The campaign with each block read that is new since `before`, and that no kind accounts for. No sheet changes."""
    if before and before.cast is campaign.cast and before.removed is campaign.removed:
        return campaign
    reader = _Reader(campaign, before or campaign)
    for table in (campaign.cast, campaign.removed):
        for who in table.values():
            old = (before.cast.get(who.id) or before.removed.get(who.id)) if before else None
            if who is not old and who.block != (old.block if old else ""):
                reader.read(who, old)
    return reader.finished()


class _Reader:
    def __init__(self, campaign: Campaign, before: Campaign) -> None:
        self._before = before
        self._campaign = campaign
        self._changed: dict[int, Character] = {}
        self._wanting: dict[int, Kind] = {}
        self._by_text: dict[str, Kind] = {}

    def read(self, who: Character, old: Character | None) -> None:
        kind = self._campaign.kind_of(who)
        keeps_kind = old is not None and old.kind == who.kind and self._before.kind_of(old) == kind
        if kind and kind.text == who.block:
            if keeps_kind and old and not old.block:
                # Otherwise the undo of this step would look like the deletion of the block.
                self._changed[who.id] = replace(who, block="")
        elif not who.block:
            if keeps_kind and kind and old and kind.text == old.block:
                self._changed[who.id] = replace(who, kind=None)
        elif kind or not who.pc:
            self._wanting[who.id] = self._kind_for(who)
        elif who.own == Repertoire():
            self._changed[who.id] = replace(who, own=self._parsed(who).repertoire)

    def _kind_for(self, who: Character) -> Kind:
        if not self._by_text:
            self._by_text = {kind.text: kind for kind in self._campaign.kinds.values()}
        if who.block not in self._by_text:
            read = self._parsed(who)
            name = names.unnumbered(who.name)
            sheet = who.sheet if read.sheet == Sheet() else read.sheet
            if who.origin and who.origin.block == fingerprint("block", who.block):
                name = names.unnumbered(who.origin.name)
                sheet = who.origin.sheet
            self._by_text[who.block] = Kind(name, sheet, read.repertoire, read.particulars, who.block)
        return self._by_text[who.block]

    def _parsed(self, who: Character) -> ImportedCharacter:
        from gmscreen.importers.block_texts import read_block

        try:
            read = read_block(names.unnumbered(who.name), who.block, self._campaign.rules)
            soundness.check_kind(self._campaign.rules, read.as_kind())
        except Refusal:
            return ImportedCharacter(who.name, Sheet())  # It stays text, since the campaign must open.
        return read

    def finished(self) -> Campaign:
        if not (self._changed or self._wanting):
            return self._campaign
        campaign, keys = self._campaign.with_kinds(self._wanting.values())
        for who, key in zip(self._wanting, keys, strict=True):
            self._changed[who] = replace(campaign.cast.get(who) or campaign.removed[who], kind=key)
        return replace(
            campaign,
            cast={key: self._changed.get(key, who) for key, who in campaign.cast.items()},
            removed={key: self._changed.get(key, who) for key, who in campaign.removed.items()},
        )
