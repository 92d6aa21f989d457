"""A brush stroke on a 4,000 px map: from letting go of the mouse until it is saved, painted and on a 1080p screen.

Run `python -m benchmarks.maps` on a display of at least 1920x1080.
"""

import io
import time
from math import cos, sin
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory

from PIL import Image
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

from benchmarks.probes import catch_up, product, wait
from benchmarks.window import ROOT
from gmscreen import samples
from gmscreen.features.maps.editing import AddMap, map_id
from gmscreen.folders import ASSETS
from gmscreen.importers.pictures import read_picture
from ui.panels.map import tools
from ui.widgets.working import finish_work

SIDE = 4000
STROKES = 60
POINTS = 40  # of each stroke, 25 px apart


def large_map():
    encoded = io.BytesIO()
    Image.open(ASSETS / "samples" / "graded-map.webp").resize((SIDE, SIDE)).save(encoded, "JPEG", quality=90)
    return read_picture(encoded.getvalue())


def stroke(view, random):
    """Draw a winding stroke, and return what its end took by the clock and in this thread's processor time."""
    place = QPointF(random.uniform(600, SIDE - 600), random.uniform(600, SIDE - 600))
    heading = random.uniform(0, 6.3)
    QTest.mousePress(view.viewport(), Qt.MouseButton.LeftButton, pos=view.in_view(place).toPoint())
    for _ in range(POINTS):
        heading += random.uniform(-0.3, 0.3)
        place += QPointF(cos(heading), sin(heading)) * 25
        QTest.mouseMove(view.viewport(), view.in_view(place).toPoint())
    catch_up()
    start = time.perf_counter()
    used = time.thread_time()
    QTest.mouseRelease(view.viewport(), Qt.MouseButton.LeftButton, pos=view.in_view(place).toPoint())
    catch_up()
    return time.perf_counter() - start, time.thread_time() - used


def main(folder):
    samples.create_sample(folder, "graded").close()
    window = product(folder)
    wait(2)
    game = window.session.game
    picture, data = large_map()
    game.attachments.keep({picture.file: data})
    window.session.play(AddMap(picture, "Large"))
    window.workspace.reveal("map")
    panel = window.docks["map"].panel
    panel.turn_to(map_id(picture))
    finish_work()
    panel.take_up(tools.BRUSH)
    panel.show_map()
    window.projector.open_plain()
    window.projector.players.setGeometry(0, 0, 1920, 1080)
    random = Random(0)
    for layout in ("in its dock", "expanded"):
        wait(1)
        entries = game.entries
        clock, used = zip(*(stroke(panel.view, random) for _ in range(STROKES)), strict=True)
        assert game.entries == entries + STROKES
        assert window.projector.players.card is game.card
        for what, times in (("by the clock", clock), ("processor time", used)):
            worst = sorted(times)[STROKES * 95 // 100]
            print(
                f"A stroke, {layout}, {what}: median {median(times) * 1000:.0f} ms, p95 {worst * 1000:.0f} (reach 50)"
            )
        panel.flip_expanded()
    print(f"The fog of {2 * STROKES} strokes: {sum(map(len, panel.game_map.uncovered.values())):,} bytes")
    window.close()


if __name__ == "__main__":
    with TemporaryDirectory(dir=ROOT / "saves") as scratch:
        main(Path(scratch) / "maps")
