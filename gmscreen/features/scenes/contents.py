"""The scenes as a table of contents: rooms by chapter, and the GM's notes apart."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from gmscreen.model.campaign import Campaign
from gmscreen.model.scene import Scene
from gmscreen.names import fold


class _Filed(Protocol):
    @property
    def chapter(self) -> str: ...

    @property
    def is_note(self) -> bool: ...


Filed = TypeVar("Filed", bound=_Filed)


def by_chapter(scenes: Iterable[Filed]) -> list[tuple[str, list[Filed]]]:
    """The scenes in groups, each chapter where its first scene is. Those of no chapter stay where they are."""
    groups: list[tuple[str, list[Filed]]] = []
    chapters: dict[str, list[Filed]] = {}
    for scene in scenes:
        if scene.chapter in chapters:
            chapters[scene.chapter].append(scene)
        elif groups and not scene.chapter and not groups[-1][0]:
            groups[-1][1].append(scene)
        else:
            groups.append((scene.chapter, [scene]))
            if scene.chapter:
                chapters[scene.chapter] = groups[-1][1]
    return groups


def chapters_of(campaign: Campaign) -> list[tuple[str, list[Scene]]]:
    """The rooms by chapter. A note in which the party stands is among them."""
    return by_chapter(scene for scene in campaign.scenes.values() if not scene.is_note or scene.id == campaign.live)


def notes_of(campaign: Campaign) -> list[Scene]:
    return [scene for scene in campaign.scenes.values() if scene.is_note]


def neighbour(campaign: Campaign, step: int) -> Scene | None:
    """The room after the live scene for a step of 1, or the one before it for -1."""
    rooms = [scene for _, scenes in chapters_of(campaign) for scene in scenes]
    place = [scene.id for scene in rooms].index(campaign.live) + step
    return rooms[place] if 0 <= place < len(rooms) else None


def next_scene_name(campaign: Campaign) -> str:
    """The name to offer for a new scene: “Scene 15” after fourteen, or the first free number above that."""
    taken = {fold(scene.name) for scene in campaign.scenes.values()}
    number = 1 + sum(not scene.is_note for scene in campaign.scenes.values())
    while fold(f"Scene {number}") in taken:
        number += 1
    return f"Scene {number}"
