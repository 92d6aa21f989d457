"""The threads of an evening in the order in which they began, whatever their place."""

from collections.abc import Hashable

from gmscreen.wording.threads import Thread, Weight


class Timeline:
    def __init__(self) -> None:
        self.places: dict[Thread, Hashable] = {}
        self._began: dict[Thread, int] = {}
        self._latest: dict[Hashable, int] = {}  # by place, of the threads that are more than slight
        self._turning_point = -1

    def begin(self, place: Hashable, thread: Thread) -> None:
        now = len(self._began)
        self.places[thread] = place
        self._began[thread] = now
        if thread.weight > Weight.SLIGHT:
            self._latest[place] = now

    def drop(self, thread: Thread) -> None:
        del self.places[thread]

    def turn(self) -> None:
        """Mark a turning point: what follows must not be told together with what came before."""
        self._turning_point = len(self._began)

    def has_turned_since(self, thread: Thread) -> bool:
        return self._began[thread] < self._turning_point

    def has_moved_since(self, thread: Thread) -> bool:
        """Whether something has happened in another place since this thread began."""
        here = self.places[thread]
        began = self._began[thread]
        return any(latest > began for place, latest in self._latest.items() if place != here)
