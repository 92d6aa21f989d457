"""Reading Word files."""

import io
import zipfile

import pytest
from PIL import Image

from gmscreen import limits
from gmscreen.errors import Refusal
from gmscreen.importers.document.blocks import Box, Heading, Paragraph, PictureBlock, TextTable
from gmscreen.importers.document.word import read_word

OFFICE = "http://schemas.openxmlformats.org"
NAMESPACES = (
    f'xmlns:w="{OFFICE}/wordprocessingml/2006/main" xmlns:r="{OFFICE}/officeDocument/2006/relationships" '
    f'xmlns:a="{OFFICE}/drawingml/2006/main" xmlns:pic="{OFFICE}/drawingml/2006/picture" '
    f'xmlns:wp="{OFFICE}/drawingml/2006/wordprocessingDrawing"'
)
STYLES = {
    "Heading 1": "",
    "Room": '<w:pPr><w:outlineLvl w:val="2"/></w:pPr>',
    "Small Room": '<w:basedOn w:val="Room"/>',
    "Read Aloud": "",
    "GM Note": "",
    "Flavour": "<w:rPr><w:i/></w:rPr>",
    "Ruled": '<w:pPr><w:pBdr><w:left w:val="single"/></w:pBdr></w:pPr>',
    "toc 1": "",
}
SHADED = '<w:shd w:val="clear" w:fill="ddeeff"/>'
PROSE = "The stair winds down past the old well."


def paragraph(text, style="", properties="", run=""):
    named = f'<w:pStyle w:val="{style.replace(" ", "")}"/>' if style else ""
    return f"<w:p><w:pPr>{named}{properties}</w:pPr><w:r><w:rPr>{run}</w:rPr><w:t>{text}</w:t></w:r></w:p>"


def drawing(attribute):
    picture = f"<pic:pic><pic:blipFill><a:blip {attribute}/></pic:blipFill></pic:pic>"
    graphic = f"<a:graphic><a:graphicData>{picture}</a:graphicData></a:graphic>"
    return f"<w:p><w:r><w:drawing><wp:inline>{graphic}</wp:inline></w:drawing></w:r></w:p>"


def write_word(path, *body, links=(), files=()):
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{name.replace(" ", "")}"><w:name w:val="{name}"/>{more}</w:style>'
        for name, more in STYLES.items()
    )
    related = "".join(f'<Relationship Id="{key}" Type="image" Target="{target}"/>' for key, target in links)
    parts = {
        "word/document.xml": f"<w:document {NAMESPACES}><w:body>{''.join(body)}</w:body></w:document>",
        "word/styles.xml": f"<w:styles {NAMESPACES}>{styles}</w:styles>",
        "word/_rels/document.xml.rels": (
            f'<Relationships xmlns="{OFFICE}/package/2006/relationships">{related}</Relationships>'
        ),
    }
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in (parts | dict(files)).items():
            archive.writestr(name, data)
    return path


def blocks_of(tmp_path, *body):
    return read_word(write_word(tmp_path / "book.docx", *body)).blocks


def test_headings_come_from_styles_and_from_large_type(tmp_path):
    assert blocks_of(
        tmp_path,
        paragraph("1. Cellar 4", "toc 1"),
        paragraph("The Mill", "Heading 1"),
        paragraph("1. Cellar", "Small Room"),
        paragraph(PROSE),
        paragraph("Appendix", run='<w:sz w:val="36"/>'),
    ) == (Heading("The Mill", 1), Heading("1. Cellar", 3), Paragraph(PROSE), Heading("Appendix", 1))


def test_styles_shading_and_borders_make_boxes(tmp_path):
    assert blocks_of(
        tmp_path,
        paragraph("One.", "Read Aloud"),
        paragraph("Two.", "Read Aloud"),
        paragraph("Three.", properties=SHADED),
        paragraph("Four.", "Ruled"),
        paragraph("Five.", "GM Note"),
        paragraph("Six.", "Flavour"),
    ) == (
        Box((Paragraph("One."), Paragraph("Two.")), "players", "Read Aloud"),
        Box((Paragraph("Three."),), "unknown", "Box shaded #DDEEFF"),
        Box((Paragraph("Four."),), "unknown", "Framed box, Ruled"),
        Box((Paragraph("Five.", style="GM Note"),), "gm", "GM Note"),
        Paragraph("*Six.*", style="Flavour"),
    )


def test_hidden_text_is_for_the_gm(tmp_path):
    (box,) = blocks_of(tmp_path, paragraph("It is a mimic.", run="<w:vanish/>"))
    assert (box.audience, box.blocks) == ("gm", (Paragraph("It is a mimic."),))


def test_a_table_keeps_its_cells(tmp_path):
    rows = (("d4", "Event"), ("1", "Bats"))
    cells = "".join(f"<w:tr>{''.join(f'<w:tc>{paragraph(cell)}</w:tc>' for cell in row)}</w:tr>" for row in rows)
    assert blocks_of(tmp_path, f"<w:tbl>{cells}</w:tbl>") == (TextTable(rows),)


def test_only_the_pictures_within_the_file_are_taken(tmp_path):
    inside = io.BytesIO()
    Image.new("RGB", (90, 60), "red").save(inside, "PNG")
    Image.new("RGB", (70, 70), "blue").save(tmp_path / "beside.png")
    links = {"in": "media/map.png", "out": (tmp_path / "beside.png").as_uri(), "odd": "media/chart.emf"}
    files = {"word/media/map.png": inside.getvalue(), "word/media/chart.emf": b"lines"}
    body = map(drawing, ('r:embed="in"', 'r:link="out"', 'r:embed="odd"'))
    document = read_word(write_word(tmp_path / "book.docx", *body, links=links.items(), files=files))
    (figure,) = document.blocks
    assert isinstance(figure, PictureBlock)
    assert document.files == {figure.picture.file: inside.getvalue()}
    linked, unread = document.warnings
    assert "1 picture that the file links to" in linked
    assert "chart.emf" in unread


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), "old .doc format"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "needs a password"),
        (b"PK\x03\x04", "is damaged"),
        (b"", "is damaged"),
    ],
)
def test_a_file_that_cannot_be_read_gets_its_reason(tmp_path, data, reason):
    (tmp_path / "book.docx").write_bytes(data)
    with pytest.raises(Refusal, match=reason):
        read_word(tmp_path / "book.docx")


def test_broken_markup_and_a_zip_that_unpacks_too_far_are_refused(tmp_path, monkeypatch):
    with pytest.raises(Refusal, match="is damaged"):
        blocks_of(tmp_path, "<w:p>")
    monkeypatch.setattr(limits, "IMPORT_UNPACKED_MEGABYTES", 1)
    with pytest.raises(Refusal, match="unpacks to more than the limit of 1 MB"):
        blocks_of(tmp_path, paragraph(" " * 1_000_000))
