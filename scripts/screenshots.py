"""Remakes the pictures in docs/images/ from the real window. It needs no display."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from environment import PYTHON, ROOT, set_up

IMAGES = ROOT / "docs" / "images"
EVENING = (
    "journey Saltmarsh 60mi; weather bad; march 17 12 14 9; march 14 15 9 16; march 19 13 16 4; "
    "diagnose eli road disease Fever; talk bree mara appeal 4 9; hide dara 14"
)


def take(home: Path) -> None:
    from PySide6.QtTest import QTest

    from gmscreen.commands import line
    from ui.app import Launcher, application

    launcher = Launcher(application(), home)
    launcher.begin(None)
    window = launcher.window
    assert window
    window.showNormal()
    window.resize(1366, 768)
    for text in EVENING.split("; "):
        line.run(window.session.game, text)
    window.bar.put("try dara climb 14")
    window.bar.run()
    for layout in ("Play", "Travel", "Prep"):
        window.workspace.use_layout(layout)
        # In short waits, since loading the first chart could use a long one up before anything is drawn.
        for _ in range(10):
            QTest.qWait(100)
        window.grab().save(str(IMAGES / f"{layout.lower()}.png"))
    for text in ("? try party climb athletics", "share"):
        line.run(window.session.game, text)
    window.projector.players.resize(1280, 720)
    window.projector.players.grab().save(str(IMAGES / "players.png"))
    window.close()


if __name__ == "__main__":
    if sys.argv[1:]:
        take(Path(sys.argv[1]))
    else:
        set_up()
        IMAGES.mkdir(exist_ok=True)
        screens = "offscreen:configfile=tests/screens.json"
        variables = {**os.environ, "PYTHONPATH": str(ROOT), "QT_QPA_PLATFORM": screens}
        with TemporaryDirectory() as scratch:
            sys.exit(subprocess.call([PYTHON, __file__, scratch], cwd=ROOT, env=variables))
