"""The tables of a campaign, which are read from its scenes' texts."""

from collections.abc import Iterator

from gmscreen.model.campaign import Campaign
from gmscreen.model.random_tables import Encounters, RandomTable
from gmscreen.model.scene import Scene


def tables_of(scene: Scene) -> list[RandomTable]:
    from gmscreen.prose.formatted import formatted
    from gmscreen.prose.tables import find_tables

    if "\n" not in scene.notes and "\n" not in scene.read_aloud:
        return []
    return [each.table for each in find_tables(formatted(scene.read_aloud, scene.notes))]


def all_tables(campaign: Campaign) -> Iterator[tuple[Scene, RandomTable]]:
    """Those of the live scene come first."""
    for scene in sorted(campaign.scenes.values(), key=lambda each: each.id != campaign.live):
        for table in tables_of(scene):
            yield scene, table


def as_written_now(campaign: Campaign, encounters: Encounters) -> RandomTable:
    """A journey's table with any edits made to it since it was chosen."""
    scene = campaign.scenes.get(encounters.scene)
    tables = tables_of(scene) if scene else []
    return next((table for table in tables if table.name == encounters.table.name), encounters.table)
