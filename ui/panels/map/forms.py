"""The Map panel's forms."""

from math import hypot

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.features.maps.editing import RenameMap, SetGrid
from gmscreen.model.maps import GameMap

from ...widgets.form import Form
from ...widgets.page import Page

_DIAGONALS = (5, 300)  # in inches


def _number(text: str, what: str) -> float:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        raise Refusal(f"{what} must be a number.") from None


def rename(page: Page, game_map: GameMap) -> None:
    form = Form(page.session, "Rename the map")
    name = form.line("Name", game_map.name)
    form.plays(page, "Rename", lambda: RenameMap(game_map.id, name.text()))


def set_grid(page: Page, game_map: GameMap, pixels: float) -> None:
    """Ask how many squares a drag of so many pixels crossed, and how large the players' screen is."""
    about = "A drag across several squares is more exact. Correct the screen’s size if the system has it wrong."
    form = Form(page.session, "One inch a square", about)
    squares = form.line("Squares dragged across", "1")
    known = f"{hypot(*page.session.game.projection.screen_inches):.1f}"
    diagonal = form.line("Screen’s diagonal, inches", known, "The system’s figure")

    def request() -> SetGrid:
        count = _number(squares.text(), "The count of squares")
        limits.within("The count of squares", count, 1, limits.NUMBER)
        if diagonal.text().strip():
            limits.within("The diagonal", _number(diagonal.text(), "The diagonal"), *_DIAGONALS)
        return SetGrid(game_map.id, pixels / count)

    def keep_diagonal() -> None:
        if diagonal.text() != known:
            page.session.screen_measured.emit(_number(diagonal.text().strip() or "0", "The diagonal"))

    form.plays(page, "Set the grid", request, keep_diagonal)
