"""A room's text as Room shows it, for reading alone: in an import's preview, or in a note."""

from collections.abc import Callable, Iterable

from gmscreen.prose.checks import find_checks
from gmscreen.prose.formatted import formatted

from ..widgets.link_view import LinkView
from ..widgets.links import Link, Links, PlacedLink, styled_page, without_overlaps
from ..widgets.room_markup import text_html


def _nothing() -> None:
    """What a mark does when it is clicked."""


def _label(_: int) -> Link:
    return Link(_nothing, "The players can be shown this", "muted", look="passage", text="Read aloud")


class RoomPage(LinkView):
    """Its passages are boxed, and its checks are marked but do not act."""

    def show_text(
        self, read_aloud: str, notes: str, passage_link: Callable[[int], Link] = _label, more: Iterable[PlacedLink] = ()
    ) -> None:
        room = formatted(read_aloud, notes)
        links = Links()
        check = Link(_nothing, "A check. In a room, it shows its odds and a click rolls it.", "moderate", look="bare")

        def anchor(passage: int) -> str:
            link = passage_link(passage)
            return links.anchor(link.text, link)

        placed = without_overlaps(
            (*more, *(PlacedLink(each.start, each.end, check) for each in find_checks(room.text)))
        )
        html, _ = text_html(room, placed, links, anchor)
        self.put(styled_page(html), links.all)
