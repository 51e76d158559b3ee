"""Checks of answers. Each takes an answer's file, and raises an error or says what it found."""

import csv
import json
from collections.abc import Callable
from pathlib import Path
from xml.etree import ElementTree

import bothways
from bench.measure import require

Check = Callable[[Path], str]


class Bounds:
    """What several runs have shown about one optimum. No two may contradict each other."""

    def __init__(self, optimum: int | None = None) -> None:
        self.lower = optimum or 0
        self.upper = optimum

    def add(self, lower: int, upper: int | None) -> None:
        self.lower = max(self.lower, lower)
        self.upper = min((it for it in (self.upper, upper) if it is not None), default=None)
        holds = self.upper is None or self.lower <= self.upper
        require(holds, f"a lower bound of {self.lower} stands against a plan of {self.upper}")


def solves(
    problem: bothways.Instance | bothways.Puzzle, rules: dict[str, int], bounds: Bounds
) -> Check:
    """A JSON result is for this problem and these rules, and its plan and proof hold."""

    def check(file: Path) -> str:
        result = bothways.load_result(file)
        if isinstance(result, bothways.FleetResult):
            is_same, length = result.instance == problem, result.makespan
        else:
            is_same, length = result.puzzle == problem, result.length
        require(is_same, "the result is for another problem")
        require(json.loads(file.read_bytes())["rules"] == rules, "the result is for other rules")
        require(result.lower_bound is not None, "a solvable problem was called unsolvable")
        bounds.add(result.lower_bound or 0, length)
        bound = "" if result.status == "optimal" else f" (bound {result.lower_bound})"
        return " ".join(str(word) for word in (result.status, length) if word is not None) + bound

    return check


def equals(expected: Path) -> Check:
    def check(file: Path) -> str:
        require(file.read_text().split() == expected.read_text().split(), f"it is not {expected}")
        return "right"

    return check


def costs(result: bothways.FleetResult) -> str:
    """In the words of `bothways check`."""
    return f"makespan {result.makespan}, sum of costs {result.sum_of_costs},"


def states_costs(result: bothways.FleetResult) -> Check:
    def check(file: Path) -> str:
        require(costs(result) in file.read_text(), f"it does not say {costs(result)!r}")
        return "valid"

    return check


def depicts(result: bothways.FleetResult) -> Check:
    """A plan reads back the same. A picture need only be whole."""

    def check(file: Path) -> str:
        content = file.read_bytes()
        match file.suffix:
            case ".svg":
                holds = ElementTree.fromstring(content).tag.endswith("svg")
            case ".gif":
                holds = content.startswith(b"GIF89a") and content.endswith(b";")
            case ".html":
                holds = content.startswith(b"<!doctype html>") and content.endswith(b"</html>\n")
            case _:
                holds = bothways.check(result.instance, file).paths == result.paths
        require(holds, "it does not hold the plan")
        return f"{len(content) / 1000:,.0f} kB"

    return check


def sweeps(counts: list[int]) -> Check:
    """Each count has a row, and no lower bound is above the plan for as many agents or more."""

    def check(file: Path) -> str:
        rows = sorted(csv.DictReader(file.read_text().splitlines()), key=lambda row: int(row["n"]))
        require([int(row["n"]) for row in rows] == counts, "the rows are not those asked for")
        lower = 0
        for row in rows:
            require(row["lower_bound"], f"{row['n']} agents: {row['status']}, {row['reason']}")
            lower = max(lower, int(row["lower_bound"]))
            Bounds().add(lower, int(row["makespan"]) if row["makespan"] else None)
        return f"{sum(row['status'] == 'optimal' for row in rows)} optimal"

    return check
