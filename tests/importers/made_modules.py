"""A small module as a PDF: a page of background, three rooms, a box in doubt and a map."""

from pathlib import Path

from tests.importers.made_pdfs import Page, write_pdf

_MAP_SIDE = 240


def grid_pixels(side: int) -> bytes:
    """White squares with black lines between them, as RGB."""
    return b"".join(b"\0\0\0" if min(x % 30, y % 30) < 2 else b"\xff\xff\xff" for y in range(side) for x in range(side))


def _section(page: Page, y: float, heading: str, notes: str, box: str = "", is_shaded: bool = True) -> float:
    page.text(60, y, heading, 14, "bold")
    y += 24
    if box:
        draw = page.shade if is_shaded else page.frame
        draw(54, y - 14, 420, 36)
        page.paragraph(60, y, box, 80)
        y += 44
    return page.paragraph(60, y, notes, 80) + 16


def write_module(path: Path) -> Path:
    first, second, third = Page(), Page(), Page()
    first.text(60, 70, "The Drowned Mill", 24, "bold")
    _section(first, 120, "Background", "The miller has not been seen since the flood. His debts were never paid. " * 3)
    yard = "You see mud all over the yard, and you hear the river. Before you the great wheel stands still."
    y = _section(second, 70, "1. Yard", "A DC 15 Search check finds a key in the trough, under the weeds. " * 2, yard)
    loft = "Spring flour, twelve sacks. Autumn flour, nine sacks. Owed to the Abbey: four marks."
    _section(
        second, y, "2. Loft", "The ladder is rotten (Climb DC 10), and the boards above it are no better.", loft, False
    )
    y = _section(third, 70, "3. Sluice", "It takes a DC 18 Strength check to lift the gate, which has rusted shut.")
    third.picture(60, y, _MAP_SIDE, _MAP_SIDE)
    third.pictures[0] = (_MAP_SIDE, _MAP_SIDE, grid_pixels(_MAP_SIDE))
    return write_pdf(path, [first, second, third])
