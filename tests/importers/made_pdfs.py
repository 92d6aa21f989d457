"""A tiny writer of PDFs for the tests. Places are in points from the page's top left corner."""

import textwrap
import zlib
from collections.abc import Sequence
from pathlib import Path

Colour = tuple[float, float, float]
BLACK = (0.0, 0.0, 0.0)
FONTS = {
    "plain": "Helvetica",
    "bold": "Helvetica-Bold",
    "italic": "Helvetica-Oblique",
    "bold-italic": "Helvetica-BoldOblique",
    "serif": "Times-Roman",
}


class Page:
    """One page, drawn in the order of the calls. `entries` are added to its dictionary, such as "/Rotate 90"."""

    def __init__(self, width: float = 612, height: float = 792, entries: str = "") -> None:
        self.width = width
        self.height = height
        self.entries = entries
        self.commands: list[str] = []
        self.pictures: list[tuple[int, int, bytes]] = []

    def text(self, x: float, y: float, text: str, size: float = 10, font: str = "plain") -> None:
        """Draw one line, whose baseline is at `y`."""
        self.runs(x, y, [(text, font, size)])

    def runs(self, x: float, y: float, runs: Sequence[tuple[str, str, float]]) -> None:
        """Draw one line from pieces, each with its text, font and size."""
        shown = " ".join(f"/{font} {size} Tf <{text.encode('cp1252').hex()}> Tj" for text, font, size in runs)
        self.commands.append(f"BT {x} {self.height - y} Td {shown} ET")

    def paragraph(self, x: float, y: float, text: str, letters: int = 50, font: str = "plain") -> float:
        """Draw 10-point text in lines of at most `letters`, and return the `y` of the next paragraph."""
        for line in textwrap.wrap(text, letters):
            self.text(x, y, line, font=font)
            y += 12
        return y + 8

    def shade(self, x: float, y: float, width: float, height: float, colour: Colour = (0.9, 0.9, 0.8)) -> None:
        red, green, blue = colour
        self.commands.append(f"q {red} {green} {blue} rg {x} {self.height - y - height} {width} {height} re f Q")

    def frame(self, x: float, y: float, width: float, height: float) -> None:
        self.commands.append(f"{x} {self.height - y - height} {width} {height} re S")

    def picture(self, x: float, y: float, width: int, height: int, seed: int = 0) -> None:
        """Draw a picture with one pixel to the point. Each `seed` gives another."""
        row = bytes((place * (seed + 1) + seed) % 256 for place in range(width * 3 + height * 3))
        pixels = b"".join(row[line * 3 : (line + width) * 3] for line in range(height))
        name = f"picture{len(self.pictures)}"
        self.commands.append(f"q {width} 0 0 {height} {x} {self.height - y - height} cm /{name} Do Q")
        self.pictures.append((width, height, pixels))


class _Objects:
    """The numbered objects of a file."""

    def __init__(self) -> None:
        self.bodies: list[bytes] = []

    def add(self, body: str = "") -> int:
        self.bodies.append(body.encode())
        return len(self.bodies)

    def fill(self, number: int, body: str) -> None:
        self.bodies[number - 1] = body.encode()

    def stream(self, entries: str, data: bytes) -> int:
        packed = zlib.compress(data)
        head = f"<< {entries} /Filter /FlateDecode /Length {len(packed)} >>\nstream\n"
        self.bodies.append(head.encode() + packed + b"\nendstream")
        return len(self.bodies)

    def file(self) -> bytes:
        data = bytearray(b"%PDF-1.4\n")
        table = f"xref\n0 {len(self.bodies) + 1}\n0000000000 65535 f \n"
        for number, body in enumerate(self.bodies, 1):
            table += f"{len(data):010} 00000 n \n"
            data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
        trailer = f"trailer\n<< /Size {len(self.bodies) + 1} /Root 1 0 R >>\nstartxref\n{len(data)}\n%%EOF\n"
        return bytes(data) + (table + trailer).encode()


def write_pdf(
    path: Path, pages: Sequence[Page], bookmarks: Sequence[tuple[str, int]] = (), in_forms: bool = False
) -> Path:
    """Write the pages. A bookmark is a title and a page from 1. `in_forms` wraps each page in a form XObject."""
    objects = _Objects()
    catalogue = objects.add()
    tree = objects.add()
    fonts = ""
    for name, font in FONTS.items():
        number = objects.add(f"<< /Type /Font /Subtype /Type1 /BaseFont /{font} /Encoding /WinAnsiEncoding >>")
        fonts += f"/{name} {number} 0 R "
    numbers = [_add_page(objects, page, fonts, in_forms) for page in pages]
    kids = " ".join(f"{number} 0 R" for number in numbers)
    objects.fill(tree, f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] >>")
    outline = _add_bookmarks(objects, [(title, numbers[page - 1]) for title, page in bookmarks])
    objects.fill(catalogue, f"<< /Type /Catalog /Pages 2 0 R {outline} >>")
    path.write_bytes(objects.file())
    return path


def _add_page(objects: _Objects, page: Page, fonts: str, in_form: bool) -> int:
    pictures = ""
    for place, (width, height, pixels) in enumerate(page.pictures):
        entries = f"/Subtype /Image /Width {width} /Height {height} /ColorSpace /DeviceRGB /BitsPerComponent 8"
        pictures += f"/picture{place} {objects.stream(entries, pixels)} 0 R "
    resources = f"/Resources << /Font << {fonts} >> /XObject << {pictures} >> >>"
    content = "\n".join(page.commands).encode()
    box = f"[0 0 {page.width} {page.height}]"
    if in_form:
        form = objects.stream(f"/Subtype /Form /BBox {box} /Matrix [2 0 0 2 0 0] {resources}", content)
        resources = f"/Resources << /XObject << /form {form} 0 R >> >>"
        content = b"0.5 0 0 0.5 0 0 cm /form Do"
    stream = objects.stream("", content)
    return objects.add(
        f"<< /Type /Page /Parent 2 0 R /MediaBox {box} {resources} /Contents {stream} 0 R {page.entries} >>"
    )


def _add_bookmarks(objects: _Objects, bookmarks: Sequence[tuple[str, int]]) -> str:
    if not bookmarks:
        return ""
    root = objects.add()
    last = root + len(bookmarks)
    for number, (title, page) in enumerate(bookmarks, root + 1):
        following = f"/Next {number + 1} 0 R" if number < last else ""
        name = title.encode("utf-16-be").hex()
        objects.add(f"<< /Title <feff{name}> /Parent {root} 0 R /Dest [{page} 0 R /Fit] {following} >>")
    objects.fill(root, f"<< /First {root + 1} 0 R /Last {last} 0 R >>")
    return f"/Outlines {root} 0 R"
