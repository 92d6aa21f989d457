"""What a click or a drag on the map can do."""

from typing import Literal, NamedTuple


class Tool(NamedTuple):
    name: str
    shape: Literal["pan", "brush", "box", "spot"]  # what the mouse draws with it
    hint: str
    icon: str = ""
    key: str = ""


MOVE = Tool("Move", "pan", "Drag the map or a pin. Click a pin to go there.", "hand", "M")
BRUSH = Tool("Brush", "brush", "Drag over what the party sees.", "paintbrush", "B")
RECTANGLE = Tool("Rectangle", "box", "Drag a rectangle over what the party sees.", "square-dashed", "R")
PIN = Tool("Pin", "spot", "Click where a room is, and choose the room.", "map-pin", "N")
POINT = Tool("Point", "spot", "Click to point at a spot on the players’ screen.", "locate-fixed", "P")
IN_THE_BAR = (MOVE, BRUSH, RECTANGLE, PIN, POINT)

# These are taken up from the menu.
AREA = Tool("Area", "box", "Drag a rectangle over {room}.")
MEASURE = Tool("Measure", "box", "Drag across one square of the map’s grid.")
AIM = Tool("Aim", "spot", "Click the middle of the part that the players are to see.")
