"""Times several functions in turns, so that the machine's moods fall on all of them."""

from __future__ import annotations

import math
import os
import statistics
import time
from collections.abc import Callable, Mapping
from typing import TypeVar

Job = Callable[[], object]
Key = TypeVar("Key")

THREADS = len(os.sched_getaffinity(0))
# For each turn: a job sits it out once it has used this many times its seconds.
PATIENCE = (math.inf, math.inf, 4, 1, 1)
# Each library's idle threads spin for a moment, and would slow the other's first runs.
SECONDS_BETWEEN_TURNS = 0.001


def take_turn(job: Job, seconds: float) -> list[float]:
    time.sleep(SECONDS_BETWEEN_TURNS)
    times: list[float] = []
    deadline = time.perf_counter() + seconds
    while not times or time.perf_counter() < deadline:
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return times


def race(
    jobs: Mapping[Key, Job],
    seconds: float,
    pick: Callable[[list[float]], float] = statistics.median_low,
) -> dict[Key, float]:
    """The median milliseconds of each, over about that many seconds. The median leaves out a cold
    first run, so there is no warm-up."""
    times: dict[Key, list[float]] = {key: [] for key in jobs}
    for patience in PATIENCE:
        for key, job in jobs.items():
            if sum(times[key]) < patience * seconds:
                times[key] += take_turn(job, seconds / len(PATIENCE))
    return {key: 1000 * pick(own) for key, own in times.items()}
