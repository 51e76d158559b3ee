"""Checks of answers. Each takes an answer's file, and raises an error or says what it found."""

import csv
import json
import re
from collections.abc import Callable
from itertools import groupby
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import bothways
from bench.measure import Keywords, require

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


def fleet_result(file: Path) -> bothways.FleetResult:
    """Reading a result checks its plan and its proof."""
    result = bothways.load_result(file)
    assert isinstance(result, bothways.FleetResult)
    return result


def fleet_answer(
    file: Path, instance: bothways.Instance, keywords: Keywords, bounds: Bounds | None
) -> bothways.FleetResult:
    """The result, if it is for what was asked. There are no `bounds` if there is no plan."""
    result, objective = fleet_result(file), keywords.get("objective", "makespan")
    rules = {"following": "no_following" not in keywords, "vanish": "vanish" in keywords}
    rules |= {"rotations": False} if "no_rotations" in keywords else {}
    require(result.instance == instance, "the result is for another problem")
    require(json.loads(file.read_bytes())["rules"] == rules, "the result is for other rules")
    require(result.objective == objective, "the result is for another objective")
    require((result.status == "unsolvable") == (bounds is None), f"it is {result.status}")
    if bounds:
        bounds.add(result.lower_bound or 0, cost(result))
    return result


def cost(result: bothways.FleetResult) -> int | None:
    return result.makespan if result.objective == "makespan" else result.sum_of_costs


def standing(result: bothways.Result, length: int | None) -> str:
    bound = f"(bound {result.lower_bound})" if result.status in ("feasible", "unknown") else None
    return " ".join(str(word) for word in (result.status, length, bound) if word is not None)


def plans(instance: bothways.Instance, keywords: Keywords, bounds: Bounds | None) -> Check:
    def check(file: Path) -> str:
        result = fleet_answer(file, instance, keywords, bounds)
        improved = f", sum of costs {result.sum_of_costs}" if "improve" in keywords else ""
        kept = (
            f", {json.loads(file.read_bytes()).get('kept')} paths kept"
            if "initial" in keywords
            else ""
        )
        return standing(result, cost(result)) + improved + kept

    return check


def hops(puzzle: bothways.Puzzle, rules: Keywords, bounds: Bounds) -> Check:
    def check(file: Path) -> str:
        result = bothways.load_result(file)
        assert isinstance(result, bothways.HopResult)
        require(result.puzzle == puzzle, "the result is for another problem")
        require(json.loads(file.read_bytes())["rules"] == rules, "the result is for other rules")
        require(result.status != "unsolvable", "it is unsolvable")
        bounds.add(result.lower_bound or 0, result.length)
        return standing(result, result.length)

    return check


def equals(expected: Path) -> Check:
    def check(file: Path) -> str:
        require(file.read_text().split() == expected.read_text().split(), f"it is not {expected}")
        return "right"

    return check


def costs(result: bothways.FleetResult) -> str:
    """In the words of `bothways check`."""
    return f"makespan {result.makespan}, sum of costs {result.sum_of_costs}"


def states_costs(result: bothways.FleetResult) -> Check:
    def check(file: Path) -> str:
        said = re.sub(r",(?=\d)", "", file.read_text())
        for words in costs(result).split(", "):
            require(re.search(rf"{words}\b", said), f"it does not say {words!r}")
        return "valid"

    return check


def depicts(result: bothways.FleetResult) -> Check:
    """A plan reads back the same. A picture need only be whole."""

    def check(file: Path) -> str:
        content = file.read_bytes()
        match "".join(file.suffixes):
            case ".deps.json":
                holds = is_order_of(json.loads(content)["agents"], result)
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


def is_order_of(agents: list[dict[str, Any]], result: bothways.FleetResult) -> bool:
    """The moves are the plan's, and none comes after one that the plan makes later."""
    moves = [agent["moves"] for agent in agents]
    visits = [[list(cell) for cell, _ in groupby(path)] for path in result.paths or []]
    waits = [(move["step"], *move["after"]) for own in moves for move in own if move.get("after")]
    is_same = [[move["to"] for move in own] for own in moves] == [cells[1:] for cells in visits]
    return is_same and all(moves[agent][index]["step"] <= step for step, agent, index in waits)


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
