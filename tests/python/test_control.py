"""Watching and stopping a search. Those here have no limit and would not end unless stopped."""

import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

import bothways
from bothways import Progress

CORNER = [(x, y) for x in range(5) for y in range(5 - x)]
HALMA = bothways.Puzzle(["." * 16] * 16, CORNER, [(15 - x, 15 - y) for x, y in CORNER])
endless = partial(bothways.hop, HALMA, directions=8, chains=True, time_limit=None)


def test_progress_comes_on_the_calling_thread_and_an_exception_stops_the_search() -> None:
    seen: list[tuple[int, Progress]] = []

    def watch(progress: Progress) -> None:
        seen.append((threading.get_ident(), progress))
        if len(seen) == 3:
            raise KeyError("enough")

    with pytest.raises(KeyError, match="enough"):
        endless(progress=watch, threads=2)
    assert [thread for thread, _ in seen] == [threading.get_ident()] * 3
    first, last = seen[0][1], seen[-1][1]
    assert first.lower_bound <= last.lower_bound
    assert first.elapsed < last.elapsed


def test_ctrl_c_from_another_thread_stops_the_search() -> None:
    # The timer can fire only if the search has let go of the interpreter lock.
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        endless()
    signal.signal(signal.SIGINT, previous)


def test_a_time_limit_keeps_the_bound() -> None:
    result = endless(time_limit=0.1)
    assert result.stopped_by == "time_limit"
    assert result.lower_bound


def test_threads_may_solve_at_once() -> None:
    corridors = [bothways.Instance.parse("a" + "." * length + "A") for length in range(20)]
    with ThreadPoolExecutor(4) as pool:
        assert [it.makespan for it in pool.map(bothways.solve, corridors)] == list(range(1, 21))
