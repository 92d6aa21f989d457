"""The part of a recap that tells of one place. Each feature's `story` module writes its own threads into it."""

from collections.abc import Callable, Hashable, Set
from typing import TypeVar, cast

from gmscreen.wording.threads import Remark, Thread, Weight
from gmscreen.wording.timeline import Timeline

T = TypeVar("T", bound=Thread)


class Chapter:
    """The threads of one scene, or of the road. Each is kept under a key, `about`, that says what it tells of."""

    def __init__(self, party: Set[int], place: Hashable, timeline: Timeline) -> None:
        self.party = party
        self.is_in_fight = False
        self._place = place
        self._timeline = timeline
        self._threads: dict[Hashable, Thread] = {}

    def begin(self, about: Hashable, thread: T) -> T:
        """Start a thread. An earlier one about the same thing stays in the story, and gets no more events."""
        self._threads[about] = thread
        self._timeline.begin(self._place, thread)
        return thread

    def replace(self, about: Hashable, thread: Thread) -> None:
        """Start a thread, and take any earlier one about the same thing out of the story."""
        if about in self._threads:
            self._timeline.drop(self._threads[about])
        self.begin(about, thread)

    def remark(self, about: Hashable, text: str, weight: Weight = Weight.WEIGHTY) -> None:
        """Tell one sentence, in place of any earlier one about the same thing."""
        self.replace(about, Remark(text, weight))

    def turning_point(self, about: Hashable, thread: Thread) -> None:
        """Start a thread that keeps what follows from being told together with what came before."""
        self._timeline.turn()
        self.begin(about, thread)

    def bookmark(self, about: Hashable, thread: Thread) -> None:
        """Let `latest` find a thread under a second key."""
        self._threads[about] = thread

    def latest(self, about: Hashable, kind: type[T]) -> T | None:
        thread = self._threads.get(about)
        return thread if isinstance(thread, kind) else None

    def thread(self, about: Hashable, make: Callable[[], T]) -> T:
        """The open thread about something, or else a new one."""
        thread = self._threads.get(about)
        if thread is None or self._is_closed(thread):
            return self.begin(about, make())
        return cast(T, thread)

    def _is_closed(self, thread: Thread) -> bool:
        """Whether it has ended, or adding to it would tell things out of order."""
        if thread.is_over:
            return True
        if not thread.outlasts_moves and self._timeline.has_moved_since(thread):
            return True
        return not thread.outlasts_turning_points and self._timeline.has_turned_since(thread)
