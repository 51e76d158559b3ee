"""Trips finished in a stream of orders, by replanning and by PIBT.

Each robot gets its next goal as soon as it stands on the last. It draws its goals from its own
share of the cells, so that every planner meets the same orders and no two robots share a goal.
"""

import argparse
import importlib
import itertools
import random
import statistics
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import bothways

Cell = tuple[int, int]
# From the robots' places and goals to their places a step later.
Planner = Callable[[list[Cell], list[Cell]], list[Cell]]


def orders(floor: bothways.Instance, seed: int) -> list[Iterator[Cell]]:
    """The goals of each robot, without end."""
    rows = enumerate(floor.grid)
    cells = [(x, y) for y, row in rows for x, mark in enumerate(row) if mark != "#"]
    random.Random(seed).shuffle(cells)
    robots = len(floor.starts)
    return [itertools.cycle(cells[robot::robots]) for robot in range(robots)]


def trips(floor: bothways.Instance, planner: Planner, steps: int, seed: int) -> int:
    queues = orders(floor, seed)
    places, goals, finished = floor.starts, [next(queue) for queue in queues], 0
    for _ in range(steps):
        places = planner(places, goals)
        for robot, place in enumerate(places):
            if place == goals[robot]:
                goals[robot] = next(queues[robot])
                finished += 1
    return finished


class Replanner:
    """Plans again every so many steps. Without a plan, the fleet stands still and tries again."""

    def __init__(self, floor: bothways.Instance, arguments: argparse.Namespace) -> None:
        self.floor, self.arguments = floor, arguments
        self.paths: list[list[Cell]] | None = None
        self.steps_left = self.failures = 0
        self.seconds: list[float] = []
        self.changed: list[int] = []

    def __call__(self, places: list[Cell], goals: list[Cell]) -> list[Cell]:
        if self.steps_left == 0 and not self.plan(places, goals):
            return places
        assert self.paths is not None
        self.paths = [path[1:] or path for path in self.paths]
        self.steps_left -= 1
        return [path[0] for path in self.paths]

    def plan(self, places: list[Cell], goals: list[Cell]) -> bool:
        arguments, began = self.arguments, time.process_time()
        result = bothways.solve(
            bothways.Instance(self.floor, places, goals),
            initial=self.paths,
            objective=arguments.objective,
            time_limit=arguments.time_limit if self.paths else arguments.first_time_limit,
            threads=1,
        )
        if result.paths is None:
            self.failures += 1
            return False
        if result.kept is not None:
            self.seconds.append(time.process_time() - began)
            self.changed.append(len(places) - result.kept)
        self.paths, self.steps_left = result.paths, arguments.every
        return True

    def __str__(self) -> str:
        median, most = statistics.median(self.seconds) * 1000, max(self.seconds) * 1000
        return (
            f"{self.failures} calls without a plan, {statistics.mean(self.changed):.1f} paths "
            f"changed a call, CPU time: median {median:.1f} ms, longest {most:.1f} ms"
        )


class Distances:
    """Stands in for pypibt's own table, which has the same values but is far slower."""

    def __init__(self, free: NDArray[np.bool_], goal: Cell) -> None:
        unseen = np.pad(free, 1)
        steps, layer = np.full(unseen.shape, free.size), np.zeros_like(unseen)
        layer[goal[1] + 1, goal[0] + 1], depth = True, 0
        while layer.any():
            steps[layer], unseen[layer], depth = depth, False, depth + 1
            layer[1:-1, 1:-1] = (
                layer[:-2, 1:-1] | layer[2:, 1:-1] | layer[1:-1, :-2] | layer[1:-1, 2:]
            )
            layer &= unseen
        self.goal, self.get = goal, steps[1:-1, 1:-1].item


def pibt(floor: bothways.Instance, folder: Path, seed: int) -> Planner:
    """Kei18/pypibt, in which the robot that has gone longest without a finished trip goes first."""
    sys.path.append(str(folder))
    free = np.array([[mark != "#" for mark in row] for row in floor.grid])
    starts = [(y, x) for x, y in floor.starts]
    peer: Any = importlib.import_module("pypibt").PIBT(free, starts, starts, seed)
    priorities = [robot / len(starts) for robot in range(len(starts))]

    def step(places: list[Cell], goals: list[Cell]) -> list[Cell]:
        for robot, goal in enumerate(goals):
            priorities[robot] += 1
            if not isinstance(table := peer.dist_tables[robot], Distances) or table.goal != goal:
                peer.dist_tables[robot] = Distances(free, goal)
                priorities[robot] %= 1
        return [(x, y) for y, x in peer.step([(y, x) for x, y in places], priorities)]

    return step


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("map", type=Path)
    parser.add_argument("scenario", type=Path, help="where the robots start")
    parser.add_argument("--robots", type=int)
    parser.add_argument("--steps", type=int, default=300)
    parser.add_argument("--every", type=int, default=1, help="steps between two plans")
    parser.add_argument("--objective", default="sum-of-costs")
    parser.add_argument("--time-limit", type=float, default=0.05)
    parser.add_argument("--first-time-limit", type=float, default=1.0)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--pypibt", type=Path, help="run this checkout of Kei18/pypibt instead")
    arguments = parser.parse_args()
    floor = bothways.load(arguments.map, arguments.scenario, arguments.robots)
    peer = pibt(floor, arguments.pypibt, arguments.seed) if arguments.pypibt else None
    planner = peer or Replanner(floor, arguments)
    finished = trips(floor, planner, arguments.steps, arguments.seed)
    print(f"{finished} trips in {arguments.steps} steps; {'PIBT' if peer else planner}")


if __name__ == "__main__":
    main()
