"""How quickly Prep opens and answers with 300 rooms. Run `python -m benchmarks.prep` on a Linux display."""

import json
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

RUNS = 3
PASSES = 60
LONG_TEXTS = {  # Each is near the limit of 20,000 characters.
    "230 paragraphs": "\n\n".join(
        f"The **guard** {number} waits. A DC 12 Perception check finds 2d6 coins by the *well*."
        for number in range(230)
    ),
    "a table of 900 rows": "d1000 | Who\n--- | ---\n" + "\n".join(f"{row} | {row} wolves" for row in range(1, 901)),
}


def measure(act, is_done=lambda: True):
    """The window thread's processor time until the act is done and painted, and the longest that one pass holds it."""
    from PySide6.QtWidgets import QApplication

    passes = []
    done_after = None
    for step in (act, *[QApplication.processEvents] * PASSES):
        start = time.thread_time()
        step()
        passes.append(time.thread_time() - start)
        if done_after is None and is_done():
            done_after = len(passes) + 1  # The next pass paints it.
        time.sleep(0.005)
    return sum(passes[:done_after]), max(passes)


def measure_writing(window, name, text):
    from PySide6.QtTest import QTest

    from benchmarks.probes import wait
    from gmscreen.features.scenes.editing import EditScene

    session = window.session
    prep = window.workspace.prep
    editor = prep.columns[0].editor
    first, second, *_ = session.campaign.scenes
    prep.scenes.view.setFocus()
    session.prepare(first)
    session.play(EditScene(second, notes=text, read_aloud=""))
    wait(0.5)
    measured = {f"Opening {name}": measure(partial(session.prepare, second), lambda: False)}
    wait(1)
    editor.setFocus()
    editor.box.setTextCursor(editor.box.document().find("20"))
    measured[f"A key in {name}"] = measure(partial(QTest.keyClick, editor.box, "7"))
    measured[f"Saving {name}"] = measure(editor.finish)
    return measured


def probe(folder):
    from PySide6.QtCore import Qt
    from PySide6.QtGui import QKeySequence
    from PySide6.QtTest import QTest

    from benchmarks.probes import answer, product, wait

    window = product(folder)
    wait(6)

    def key(chord):
        return partial(QTest.keySequence, window, QKeySequence(chord))

    def is_shown():
        return window.docks["scenes"].panel.is_up_to_date

    measured = {"Opening Prep, the first time": measure(key("F6"), is_shown)}
    view = window.docks["scenes"].panel.scenes.view
    click = partial(QTest.mouseClick, view.viewport(), Qt.MouseButton.LeftButton, pos=view.box_of(3).center())
    measured["Choosing a room"] = measure(click, is_shown)
    measured["Expanding the adventure"] = measure(key("Shift+F2"))
    measured["Putting it back"] = measure(key("Shift+F2"))
    measured["Back to Play"] = measure(key("F2"))
    measured["Opening Prep again"] = measure(key("F6"), is_shown)
    for name, text in LONG_TEXTS.items():
        measured |= measure_writing(window, name, text)
    answer(**measured)


def main(home):
    from benchmarks import campaigns

    command = [sys.executable, "-m", "benchmarks.prep", str(campaigns.make_crowded(home))]
    runs = [json.loads(subprocess.run(command, stdout=subprocess.PIPE, timeout=120).stdout) for _ in range(RUNS)]
    for name in runs[0]:
        whole, longest = (median(run[name][part] for run in runs) * 1000 for part in (0, 1))
        reach = "" if name.endswith(tuple(LONG_TEXTS)) else " (reach 100)"
        print(f"{name}: {whole:.0f} ms{reach}, the longest pause {longest:.0f} ms (reach 50)")


if __name__ == "__main__":
    if sys.argv[1:]:
        probe(sys.argv[1])
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
