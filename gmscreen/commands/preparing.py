"""A typed line as preparation for a scene that is not the live one."""

from msgspec.structs import replace

from gmscreen.commands.line import understand
from gmscreen.engine.request import Request
from gmscreen.errors import Refusal
from gmscreen.model.campaign import Campaign
from gmscreen.model.library import Library


def for_scene(line: str, campaign: Campaign, library: Library | None, scene: int) -> Request | None:
    """The line's request, aimed at that scene. None if it is play, or a question, or belongs to no scene.

    A line that could only be meant for the live scene's own things is refused, so that it changes nothing unseen.
    """
    try:
        understood = understand(line, replace(campaign, live=scene), library)
    except Refusal:
        if _is_for_a_scene(understand(line, campaign, library).meaning):
            raise
        return None
    meaning = understood.meaning
    if understood.asks or not isinstance(meaning, Request) or not _is_for_a_scene(meaning):
        return None
    return replace(meaning, scene=scene)


def _is_for_a_scene(meaning: object) -> bool:
    """Whether it is a request that can name its scene, and names none."""
    return isinstance(meaning, Request) and "scene" in meaning.__struct_fields__ and getattr(meaning, "scene") is None  # noqa: B009
