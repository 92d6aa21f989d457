"""Draw the samples' maps, and write where their scenes lie. Run it with `.venv`'s Python."""

import json
from pathlib import Path

from map_pen import FLOOR, HEIGHT, INK, SQUARE, STONE, WATER, WIDTH, Sheet
from PIL import Image

SAMPLES = Path(__file__).resolve().parent.parent / "assets" / "samples"
_SLAB = ((-17, -9), (-3, -16), (16, -11), (18, 9), (2, 16), (-16, 11))

Rooms = dict[str, list[tuple[int, ...]]]  # each scene's pin, and then the rectangles of its area


def salt_road(sheet: Sheet) -> tuple[str, Rooms]:
    coast = [(-200, 800), (120, 880), (420, 870), (640, 900), (800, 1030), (1060, 960), (1200, 800), (1330, 560)]
    sheet.water([*coast, (1440, 420), (1700, 380), (1800, 1500), (-300, 1500)])
    for x, y, size in ((760, 560, 60), (930, 740, 75), (640, 330, 45), (1020, 560, 42), (760, 800, 38)):
        corners = ((-1.5, 0), (-0.6, -0.9), (0.3, -0.4), (1.5, -0.7), (1.2, 0.6), (-0.3, 0.8))
        sheet.water([(x + across * size, y + down * size) for across, down in corners])
    sheet.reeds((590, 260, 330, 620), 60)
    sheet.reeds((900, 500, 260, 400), 34)
    sheet.road([(300, 620), (310, 480), (270, 330)])
    sheet.road([(310, 490), (450, 470), (600, 480)])
    for east, south in sheet.along([(610, 480), (760, 420), (880, 500), (960, 400), (1040, 340)], 20):
        sheet.disc(east, south, 4.5, "#8d7447", 1)
    sheet.woods((50, 50, 620, 50), 34)
    sheet.woods((520, 110, 220, 90), 12)
    for place in ((120, 450, 8), (205, 500, -6), (420, 410, 4), (430, 535, -8), (75, 540, 80)):
        sheet.roof(*place)
    sheet.planks(270, 810, 60, 220)
    sheet.planks(330, 980, 150, 40)
    sheet.boat(205, 990, 150, 80)
    sheet.boat(430, 1070, 110, 5)
    sheet.room(120, 600, 360, 210)
    sheet.room(390, 600, 90, 90)
    for door in ((300, 600), (300, 810), (390, 650, True)):
        sheet.door(*door)
    sheet.crates(138, 618, 4, 2)
    sheet.crates(138, 738, 3, 2, "#f3ead6")
    sheet.box(425, 615, 42, 22)
    for x in (375, 402, 429, 456):
        sheet.barrel(x, 785)
    sheet.room(150, 180, 270, 150)
    sheet.door(270, 330)
    sheet.box(360, 200, 16, 100)
    sheet.hearth(175, 255)
    for x, y in ((235, 225), (305, 240), (225, 292)):
        sheet.table(x, y)
    for y in (205, 232, 259):
        sheet.barrel(399, y)
    sheet.wash(1160, 300, 260, "#ffffff", 220)
    sheet.planks(1260, 390, 36, 310)
    sheet.boat(1345, 680, 170, -72)
    sheet.round_room(1170, 330, 135)
    sheet.wheel(1170, 330, 44)
    sheet.planks(1130, 218, 90, 30, STONE)
    sheet.crates(1140, 415, 2, 1, "#f3ead6")
    sheet.door(1036, 335, True)
    sheet.round_room(1370, 130, 78, "#e6ddd0")
    sheet.wash(1370, 130, 70, "#f09a3c", 170)
    sheet.barrel(1370, 130, 30, "#fffaf0")
    sheet.woods((800, 60, 170, 110), 11)
    sheet.compass(1340, 1050)
    return "The salt coast", {
        "Harbour warehouse": [(300, 720), (90, 570, 420, 540)],
        "The Brine and Barrel": [(300, 290), (120, 150, 360, 420)],
        "Across the salt marsh": [(820, 640), (510, 240, 480, 660), (990, 500, 180, 400)],
        "Gull Tower": [(1100, 390), (1005, 180, 300, 310), (1230, 490, 190, 290)],
        "The lime pit": [(1370, 175), (1280, 35, 185, 180)],
    }


def millers_debt(sheet: Sheet) -> tuple[str, Rooms]:
    left_bank = [(330, -200), (300, 200), (180, 420), (330, 700), (290, 960), (180, 1400)]
    sheet.water([*left_bank, (330, 1400), (430, 980), (470, 700), (320, 420), (420, 210), (450, -200)])
    climb = [(760, 900), (1000, 960), (1250, 860), (900, 680), (1180, 560), (1110, 330)]
    sheet.wash(1150, 380, 520, "#ffffff", 190)
    sheet.road([(0, 1010), (170, 960), (480, 960), (700, 900), (760, 900)])
    sheet.road(climb, 18)
    for east, south in sheet.along(climb, 16)[4:-1]:
        sheet.line(east + 20, south + 8, east + 20, south - 20, 3)
    sheet.peaks((620, 130, 200, 330), 11)
    sheet.peaks((1330, 520, 130, 330), 9)
    sheet.peaks((850, 520, 90, 70), 3)
    sheet.woods((50, 60, 110, 240), 16)
    sheet.woods((50, 560, 130, 260), 18)
    sheet.woods((900, 1060, 330, 90), 20)
    sheet.woods((470, 300, 60, 230), 9)
    sheet.planks(240, 930, 220, 60, STONE)
    sheet.line(250, 925, 250, 995, 4)
    sheet.room(120, 1020, 90, 90)
    sheet.door(165, 1020)
    sheet.table(165, 1072)
    sheet.disc(700, 890, 105, "#e2c994", 1.2)
    sheet.barrel(700, 890, 17, WATER)
    for x, y, fill in ((630, 830, "#b8564a"), (725, 815, "#5f8b91"), (660, 950, "#d9b24c"), (740, 935, FLOOR)):
        sheet.planks(x, y, 42, 26, fill)
    for place in ((560, 1040, -12), (670, 1055, 3), (785, 1030, -20), (720, 735, 6), (820, 790, 40)):
        sheet.roof(*place)
    sheet.planks(415, 665, 32, 100)
    sheet.room(450, 660, 150, 120)
    sheet.wheel(500, 715, 28)
    sheet.crates(563, 676, 1, 2, "#f3ead6")
    sheet.door(555, 780)
    sheet.room(960, 120, 270, 210)
    sheet.door(1110, 330)
    sheet.box(1030, 190, 130, 95, "#a8564a")
    sheet.box(1060, 205, 70, 34, "#77787a")
    sheet.planks(975, 132, 240, 18)
    sheet.hearth(984, 240)
    sheet.road([(1240, 225), (1300, 225)], 18)
    sheet.door(1230, 225, True)
    sheet.round_room(1370, 225, 80, "#e2eeee")
    sheet.crates(1343, 168, 2, 1, "#c4e0e6")
    sheet.crates(1373, 228, 2, 1, "#c4e0e6")
    sheet.door(1290, 225, True)
    sheet.compass(1370, 1070)
    return "Millbrook and Highmoor", {
        "The toll bridge": [(340, 965), (40, 860, 460, 290)],
        "Millbrook market": [(700, 865), (400, 630, 480, 230), (500, 860, 380, 250)],
        "The Highmoor road": [(1060, 740), (880, 360, 420, 660)],
        "The steward's study": [(1100, 275), (930, 90, 320, 270)],
        "The ice house": [(1350, 260), (1260, 120, 205, 210)],
    }


def drowned_bell(sheet: Sheet) -> tuple[str, Rooms]:
    shore = [(200, -200), (330, 150), (230, 420), (440, 660), (560, 900), (480, 1080), (640, 1400)]
    sheet.water([*shore, (1900, 1500), (1900, -300)])
    sheet.island([(790, 330), (860, 110), (1180, 90), (1460, 150), (1450, 480), (1150, 560), (900, 540)])
    sheet.island([(1000, 760), (1180, 660), (1420, 700), (1440, 980), (1200, 1030), (1010, 980)])
    for x, y in ((520, 240), (760, 1010), (560, 420)):
        sheet.island([(x - 70, y), (x - 10, y - 45), (x + 75, y - 15), (x + 30, y + 45)])
        sheet.reeds((x - 25, y - 8, 50, 22), 3)
    sheet.reeds((60, 330, 160, 330), 26)
    sheet.reeds((880, 470, 420, 40), 12)
    sheet.woods((50, 50, 150, 220), 18)
    sheet.woods((50, 1060, 60, 90), 5)
    sheet.road([(270, 960), (280, 1060), (200, 1200)])
    slabs = sheet.along([(400, 800), (620, 790), (700, 600), (720, 400), (890, 330)], 25)
    for number, (east, south) in enumerate(slabs):
        if number in (11, 12):
            sheet.line(east - 18, south + 16, east - 10, south - 16, 3)
        else:
            sheet.polygon([(east + a + sheet.random.uniform(-4, 4), south + b) for a, b in _SLAB], "#aeb394")
    sheet.planks(390, 900, 220, 36)
    sheet.boat(610, 975, 110, 8)
    sheet.room(150, 750, 240, 210)
    sheet.room(150, 750, 90, 90)
    for door in ((270, 960), (390, 800, True), (390, 918, True), (195, 840)):
        sheet.door(*door)
    sheet.box(165, 765, 28, 52, "#a8564a")
    sheet.hearth(315, 772)
    sheet.table(300, 850)
    sheet.barrel(175, 935)
    sheet.barrel(202, 935)
    sheet.round_room(1290, 330, 90)
    sheet.room(900, 210, 360, 240)
    sheet.room(900, 150, 90, 90)
    sheet.wash(945, 195, 50, INK, 70)
    sheet.barrel(945, 195, 24, "#b8923f")
    for door in ((900, 330, True), (1110, 450), (1260, 330, True), (945, 240)):
        sheet.door(*door)
    for x in (1020, 1110):
        sheet.crates(x, 250, 2, 2)
        sheet.crates(x, 360, 2, 2)
    sheet.box(1315, 300, 28, 60, STONE)
    sheet.wash(960, 410, 70, "#6f8f5a")
    sheet.room(1080, 750, 270, 210, "#8aa5a3")
    sheet.planks(1185, 720, 60, 90, STONE)
    for x, y in ((1125, 800), (1305, 800), (1125, 915), (1305, 915)):
        sheet.barrel(x, y, 13, STONE)
    sheet.box(1175, 890, 80, 34, STONE)
    sheet.compass(880, 1090)
    return "The marsh at low tide", {
        "The ferry house": [(280, 905), (120, 720, 300, 300), (420, 870, 270, 150)],
        "The causeway": [(690, 690), (420, 540, 390, 330), (630, 290, 240, 250)],
        "The drowned chapel": [(1090, 340), (870, 120, 540, 360)],
        "The crypt": [(1215, 865), (1050, 690, 330, 300)],
    }


def main() -> None:
    for seed, (rules, draw) in enumerate({"graded": salt_road, "classic": millers_debt, "fifth": drowned_bell}.items()):
        sheet = Sheet(seed)
        name, rooms = draw(sheet)
        image = sheet.finish()
        picture = Image.frombytes("RGB", (WIDTH, HEIGHT), bytes(image.constBits()), "raw", "BGRX")
        picture.save(SAMPLES / f"{rules}-map.webp", quality=80, method=6)
        pins = {room: {"at": at, "area": area} for room, (at, *area) in rooms.items()}
        about = {"name": name, "width": WIDTH, "height": HEIGHT, "square": SQUARE, "pins": pins}
        (SAMPLES / f"{rules}-map.json").write_text(json.dumps(about) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
