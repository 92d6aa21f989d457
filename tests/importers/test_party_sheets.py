import csv
import io
import re
import zipfile
from pathlib import Path

import pytest

from gmscreen.errors import Refusal
from gmscreen.importers.party.export import party_csv
from gmscreen.importers.source import read_file, read_text
from gmscreen.model.character import Character
from gmscreen.rules.sets import rule_set
from gmscreen.rules.sheet import ABILITIES, Bonus, Sheet, Training

CLASSIC, GRADED = rule_set("classic"), rule_set("graded")
TEXT = (Path(__file__).parent / "samples" / "party.csv").read_text(encoding="utf-8")
ROWS = list(csv.reader(TEXT.splitlines()))
COLUMNS = [list(column) for column in zip(*ROWS, strict=True)]
PARTY = [
    ("Tomás", Sheet({"str": 15, "dex": 11}, {"Athletics": Training(rank="Expert")}, traits={"quest": 2})),
    (
        "Wren",
        Sheet(
            {"str": 9, "dex": 17},
            {"Stealth": Training(printed=9), "Brewing": Training(rank="Adept")},
            traits={"quest": 2},
        ),
    ),
]


def text(rows, separator=",", encoding="utf-8", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, **options).writerows(rows)
    return out.getvalue().encode(encoding)


def archive(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as packed:
        for name, content in files.items():
            packed.writestr(name, content)
    return out.getvalue()


def is_number(cell):
    return re.fullmatch(r"[-+]?\d+", cell)


def xlsx(rows, more=""):
    def cell(place, value):
        inside = f"><v>{int(value)}</v>" if is_number(value) else f' t="inlineStr"><is><t>{value}</t></is>'
        return f'<c r="{place}"{inside}</c>' if value else ""

    cells = ("".join(cell(f"{chr(65 + x)}{y}", value) for x, value in enumerate(row)) for y, row in enumerate(rows, 1))
    data = "".join(f"<row>{row}</row>" for row in cells)
    schema = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = '<Relationships><Relationship Id="rId1" Type="{}" Target="{}"/></Relationships>'
    sheets = '<sheets><sheet name="Party" sheetId="1" r:id="rId1"/></sheets>'
    return archive(
        {
            "_rels/.rels": link.format(f"{schema}/officeDocument", "xl/workbook.xml"),
            "xl/workbook.xml": f'<workbook xmlns:r="{schema}">{sheets}</workbook>',
            "xl/_rels/workbook.xml.rels": link.format(f"{schema}/worksheet", "worksheets/sheet1.xml"),
            "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{data}{more}</sheetData></worksheet>",
        }
    )


def ods(rows, more=""):
    def cell(value):
        kind = f'"float" office:value="{int(value)}"' if is_number(value) else '"string"'
        return f"<table:table-cell office:value-type={kind}><text:p>{value}</text:p></table:table-cell>"

    data = "".join(f"<table:table-row>{''.join(map(cell, row))}</table:table-row>" for row in rows)
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f'<office:body><table:table table:name="Party">{data}{more}</table:table></office:body>',
        }
    )


def read(tmp_path, data, rules=GRADED):
    (tmp_path / "party").write_bytes(data)
    return read_file(tmp_path / "party", rules)


def sheets(reading):
    return [(who.name, who.sheet) for who in reading.characters]


SAVES = {
    "csv": text,
    "tsv": lambda rows: text(rows, "\t"),
    "semicolons from Windows": lambda rows: text(rows, ";", "cp1252"),
    "Unicode text": lambda rows: text(rows, "\t", "utf-16"),
    "quoted, with a mark": lambda rows: text(rows, ",", "utf-8-sig", quoting=csv.QUOTE_ALL),
    "under a title, with a margin": lambda rows: text([["Our party"], [], *(["", *row, ""] for row in rows), [""] * 4]),
    "xlsx": xlsx,
    "ods": ods,
}


@pytest.mark.parametrize("rows", [ROWS, COLUMNS], ids=["rows", "columns"])
@pytest.mark.parametrize("save", SAVES)
def test_the_party_is_the_same_however_it_was_saved(tmp_path, save, rows):
    reading = read(tmp_path, SAVES[save](rows))
    assert sheets(reading) == PARTY
    assert reading.warnings == ()
    assert all(who.pc for who in reading.characters)


def test_one_character_in_a_column_is_no_stat_block():
    (ada,) = read_text("\tAda\nStr\t12\nDex\t14\nCon\t9\nInt\t8\nStealth\tTrained", GRADED).characters
    assert (ada.name, ada.pc, GRADED.total(ada.sheet, "Stealth")) == ("Ada", True, 2 + 4)


@pytest.mark.parametrize(
    ("rules", "asked", "read_as", "training"),
    [
        (CLASSIC, None, "ranks", Training(ranks=4)),
        (CLASSIC, "totals", "totals", Training(printed=4)),
        (GRADED, None, "totals", Training(printed=4)),
        (GRADED, "ranks", "ranks", Training(rank="Trained")),
    ],
)
def test_plain_numbers(rules, asked, read_as, training):
    reading = read_text("Name,Stealth,Survival\nAda,4,−1", rules, asked)
    assert reading.plain == read_as
    assert reading.characters[0].sheet.skills == {"Stealth": training, "Survival": Training(printed=-1)}


def test_a_sheet_without_plain_numbers_needs_no_switch():
    assert read_text(TEXT, GRADED).plain is None


def test_half_ranks_with_a_decimal_comma_and_a_race():
    (ada,) = read_text("Name;Race;Agy;Climb\nAda;gnome;14;2,5", CLASSIC).characters
    assert ada.sheet == Sheet(
        {"dex": 14}, {"Climb": Training(ranks=2.5)}, traits={"race": "Gnome"}, size="Small", speed=20
    )


def test_everything_left_out_is_listed():
    reading = read_text("Name,XP,BAB,Str,Stealth\nAda,31,+2,strong,Sneaky\n,9,+1,12,\nBring snacks", GRADED)
    assert sheets(reading) == [("Ada", Sheet())]
    for lost in ("“XP” and “BAB”", "“strong” under “Str”", "“Sneaky”", "it has no name", "“Bring snacks”"):
        assert any(lost in warning for warning in reading.warnings), lost


def test_a_column_of_ranks_is_not_taken_for_the_names():
    with pytest.raises(Refusal, match="has no names"):
        read_text("Str,Dex,Brewing\n9,17,Adept", GRADED)
    reading = read_text("Str,Dex,Brewing,Who\n9,17,Adept,Wren", GRADED)
    assert sheets(reading) == [("Wren", Sheet({"str": 9, "dex": 17}, {"Brewing": Training(rank="Adept")}))]


@pytest.mark.parametrize("name", ["Tomás\0", "\x1b[1;32mTomás\x1b[0m"], ids=["a stray NUL", "terminal colours"])
def test_control_characters_in_a_file_are_dropped(tmp_path, name):
    assert sheets(read(tmp_path, TEXT.replace("Tomás", name).encode())) == PARTY


def test_headings_alone_are_refused():
    with pytest.raises(Refusal, match="nobody under them"):
        read_text("Name,Str,Dex\n", GRADED)


def test_a_stray_cell_far_away_is_refused_before_it_takes_the_memory(tmp_path):
    with pytest.raises(Refusal, match="500,000 cells"):
        read(tmp_path, xlsx(ROWS, '<row><c r="XFD1048576"><v>1</v></c></row>'))


def test_a_value_repeated_down_a_whole_sheet_is_refused(tmp_path):
    cell = '<table:table-cell table:number-columns-repeated="90" office:value-type="float" office:value="1"/>'
    with pytest.raises(Refusal, match="500,000 cells"):
        read(tmp_path, ods(ROWS, f'<table:table-row table:number-rows-repeated="1000000">{cell}</table:table-row>'))


def test_the_empty_rows_that_close_a_saved_sheet_count_for_nothing(tmp_path):
    cell = '<table:table-cell table:number-columns-repeated="16384"/>'
    padded = ods(ROWS, f'<table:table-row table:number-rows-repeated="1048000">{cell}</table:table-row>')
    assert sheets(read(tmp_path, padded)) == PARTY


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (xlsx(ROWS)[:200], "damaged"),
        (archive({"ppt/presentation.xml": "<presentation/>"}), "not a spreadsheet"),
        (xlsx([["Rent", "Food"], ["1", "2"]]), "No party was found"),
    ],
    ids=["cut short", "slides", "a budget"],
)
def test_other_workbooks_are_refused_with_the_cause(tmp_path, data, cause):
    with pytest.raises(Refusal, match=cause):
        read(tmp_path, data)


SCORES = dict(zip(ABILITIES, (9, 16, None, 12, 10, 14), strict=True))
CLASSIC_SHEET = Sheet(
    SCORES,
    {"Climb": Training(ranks=2.5, other=-1), "Spot": Training(0, None, 7, 0, 5), "Tea lore": Training(ranks=3)},
    (Bonus("Climb", 2, "roped; or chalked"), Bonus("Spot", -4, "at night")),
    traits={"race": "Gnome", "acp": 2, "fortitude": -1},
    size="Tiny",
    speed=15,
)
GRADED_SHEET = Sheet(
    SCORES, {"Stealth": Training(rank="Master", other=1), "Brewing": Training(printed=0)}, traits={"quest": 3}
)


@pytest.mark.parametrize(("rules", "sheet"), [(CLASSIC, CLASSIC_SHEET), (GRADED, GRADED_SHEET)])
def test_the_export_imports_back_the_same(tmp_path, rules, sheet):
    party = [("=SUM(A1)", sheet), ('Zoë "Z", the Bold', Sheet(SCORES)), ("'=Twice", sheet)]
    data = party_csv([Character(at, name, True, each) for at, (name, each) in enumerate(party)], rules)
    rows = list(csv.reader(data.decode("utf-8-sig").splitlines()))
    assert rows[1][0] == "'=SUM(A1)"
    for saved in (data, xlsx(rows)):
        reading = read(tmp_path, saved, rules)
        assert (sheets(reading), reading.warnings) == (party, ())


@pytest.mark.parametrize(
    ("cell", "name"),
    [
        ("**Ash**", "Ash"),
        ("**Ash** Vale", "Ash Vale"),
        ("**_Ash_** *Vale*", "Ash Vale"),
        ("Ash_of_Vale", "Ash_of_Vale"),
    ],
)
def test_a_name_in_a_markdown_table_loses_its_emphasis(cell, name):
    table = f"| Name | Str | Stealth |\n|---|---|---|\n| {cell} | 10 | +3 |"
    assert [who.name for who in read_text(table, rule_set("fifth")).characters] == [name]
