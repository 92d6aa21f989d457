"""Slow odds come later, from another thread, and only for the newest question."""

import sys
from threading import Event

import shiboken6
from PySide6.QtCore import QObject

from ui.widgets.working import Worker


def test_only_the_newest_question_is_answered(gm):
    usual_interval = sys.getswitchinterval()
    worker = Worker(gm.window)
    release = Event()
    answers = []
    assert not worker.run(release.wait, answers.append, answers.append)
    assert not worker.run(lambda: "second", answers.append, answers.append)
    assert not worker.run(lambda: "third", answers.append, answers.append)
    release.set()
    gm.settle()
    assert answers == ["third"]
    assert sys.getswitchinterval() == usual_interval


def test_a_page_that_has_gone_gets_no_answer(gm):
    parent = QObject()
    release = Event()
    answers = []
    Worker(parent).run(release.wait, answers.append, answers.append)
    shiboken6.delete(parent)
    release.set()
    gm.settle()
    assert answers == []


def test_a_question_past_the_limits_is_shown_as_refused(gm):
    gm.keys("Ctrl+K")
    gm.type("roll 100d100")
    assert "too big to work out" in gm.window.bar.reply.text()
    assert "too big to work out" in gm.text("odds") and "%" not in gm.text("odds")
