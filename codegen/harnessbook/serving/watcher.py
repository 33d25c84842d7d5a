"""Waits for the file system to report a change to a build's inputs."""

import errno
import os
import time
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Self

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import ObservedWatch

from harnessbook.core.errors import HarnessbookError
from harnessbook.serving.inputs import Inputs, Watch

_FOLDER_GONE = (events.DirDeletedEvent, events.DirMovedEvent)
# Not opening or closing, or each build would start the next.
_CHANGES: list[type[events.FileSystemEvent]] = [
    *_FOLDER_GONE,
    events.DirCreatedEvent,
    events.FileCreatedEvent,
    events.FileModifiedEvent,
    events.FileAttribEvent,
    events.FileMovedEvent,
    events.FileDeletedEvent,
    events.EventsLostEvent,
]
# One save is several events. A writer that never pauses must not hold the preview back.
_QUIET_SECONDS, _MOST_PAUSES = 0.03, 15


class Watcher(events.FileSystemEventHandler):
    def __init__(self) -> None:
        self._observer = Observer()
        self._events: SimpleQueue[events.FileSystemEvent] = SimpleQueue()
        self._watches: dict[Watch, ObservedWatch] = {}

    def __enter__(self) -> Self:
        self._observer.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._observer.stop()
        self._observer.join()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        self._events.put(event)

    def follow(self, inputs: Inputs) -> None:
        wanted = inputs.watches()
        for watch in wanted - self._watches.keys():
            self._start(watch)
        for watch in self._watches.keys() - wanted:
            self._stop(watch)

    def wait_for_change(self, inputs: Inputs) -> None:
        """Returns once the inputs have changed and then been left alone for a moment."""
        changed = False
        while not changed:
            with suppress(Empty):  # On Windows, Ctrl-C cannot end a wait that has no limit.
                changed = self._changed(inputs, self._events.get(timeout=1))
        for _ in range(_MOST_PAUSES):
            if not self._changed(inputs):
                return

    def _changed(self, inputs: Inputs, *first: events.FileSystemEvent) -> bool:
        """Whether the events of the next moment touch the inputs."""
        time.sleep(_QUIET_SECONDS)
        batch = [*first, *(self._events.get() for _ in range(self._events.qsize()))]
        # A watch does not pass to a new folder of the same name.
        gone = {_path(event.src_path) for event in batch if isinstance(event, _FOLDER_GONE)}
        lost = [w for w in self._watches if not gone.isdisjoint((w.folder, *w.folder.parents))]
        for watch in lost:
            self._stop(watch)
        names = {name for event in batch for name in (event.src_path, event.dest_path) if name}
        return bool(lost) or any(inputs.include(_path(name)) for name in names)

    def _start(self, watch: Watch) -> None:
        try:
            self._watches[watch] = self._observer.schedule(
                self, watch.folder, recursive=watch.recursive, event_filter=_CHANGES
            )
        except (FileNotFoundError, NotADirectoryError):
            pass  # It has just gone, and the watch on its parent says so.
        except OSError as error:
            cause = (
                "the system's limit on watches is reached; raise fs.inotify.max_user_watches "
                "and max_user_instances"
                if error.errno in (errno.ENOSPC, errno.EMFILE)
                else error.strerror
            )
            raise HarnessbookError(f"Cannot watch {watch.folder}: {cause}.") from error

    def _stop(self, watch: Watch) -> None:
        with suppress(KeyError):  # watchdog may have dropped a deleted folder's watch itself.
            self._observer.unschedule(self._watches.pop(watch))


def _path(name: str | bytes) -> Path:
    return Path(os.fsdecode(name))
