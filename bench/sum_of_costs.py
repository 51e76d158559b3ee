"""The sum of costs on the MovingAI instances, beside any of LaCAM3 and MAPF-LNS2."""

import math
import operator
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

import bothways
from bench import plot
from bench.checks import Bounds
from bench.measure import (
    SUM_OF_COSTS,
    BenchError,
    Settings,
    figure,
    naming,
    print_heading,
    print_row,
    run_program,
)
from bench.movingai import GRACE, Task

# Each peer's arguments. Both improve their plan until the limit, on as few threads as they can.
PEERS = {
    "LaCAM3": "-m {map} -i {scenario} -N {agents} -t {limit} -o {output}"
    " --pibt-num 1 --refiner-num 1",
    "MAPF-LNS2": "-m {map} -a {scenario} -k {agents} -t {limit} --outputPaths {output}"
    " --maxIterations 1000000000",
}


def run(
    tasks: Sequence[Task], settings: Settings, peers: Mapping[str, Path], svg: Path | None
) -> None:
    columns = ["Map", "Agents", "Sum of distances", "Lower bound", "Bothways", "Gap, %", "CPU s"]
    columns += [column for name in peers for column in (name, "CPU s")]
    print_heading(f"MovingAI, sum of costs: {settings.time_limit} s each", columns)
    lines = []
    for task in tasks:
        bounds = Bounds()
        with naming(task):
            seconds, result = task.solve(SUM_OF_COSTS, bounds, settings)
            runs = {name: run_peer(name, peers[name], task, bounds, settings) for name in peers}
        ours = "none" if result.sum_of_costs is None else result.sum_of_costs
        distances, bound = result.sum_of_distances or 0, result.lower_bound or 0
        gap = "" if result.gap is None else f"{result.gap:.1f}"
        cells = [task.board.stem, task.agents, distances, bound, ours, gap, figure(seconds)]
        cells += [cell for run in runs.values() for cell in run]
        print_row([f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in cells])
        found = {"Bothways": ours} | {name: cost for name, (cost, _) in runs.items()}
        plans = {name: cost for name, cost in found.items() if isinstance(cost, int)}
        lines.append(plot.Costs(f"{task.board.stem}, {task.agents}", distances, bound, plans))
    print_summary(lines, list(peers))
    if svg:
        svg.write_text(plot.costs_and_bounds(lines, ["Bothways", *peers]))


def run_peer(
    name: str, program: Path, task: Task, bounds: Bounds, settings: Settings
) -> tuple[int | str, str]:
    """Its sum of costs by our checker or why it has none, and its CPU seconds."""
    output, limit = settings.file("peer", f"{name}.txt"), settings.time_limit
    output.unlink(missing_ok=True)
    values = {"map": task.board, "scenario": task.scenario, "agents": task.agents}
    words = [word.format(**values, limit=limit, output=output) for word in PEERS[name].split()]
    try:
        seconds = figure(run_program([program, *words], timeout=limit + GRACE))
    except (BenchError, subprocess.TimeoutExpired):
        return "failed", ""
    # Without a plan, MAPF-LNS2 writes nothing, and LaCAM3 only its log.
    if not output.exists() or "solved=0" in output.read_text():
        return "none", seconds
    try:
        cost = bothways.check(task.load(), output).sum_of_costs or 0
    except ValueError:
        return "invalid", seconds
    bounds.add(0, cost)
    return cost, seconds


def print_summary(lines: Sequence[plot.Costs], peers: Sequence[str]) -> None:
    ours = [line.plans.get("Bothways", math.inf) for line in lines]
    proven = sum(cost == line.bound for cost, line in zip(ours, lines, strict=True))
    planned = sum(cost < math.inf for cost in ours)
    print(f"\nBothways planned {planned} of {len(lines)}, and proved {proven}.")
    for name in peers:
        theirs = [line.plans.get(name, math.inf) for line in lines]
        planned = sum(cost < math.inf for cost in theirs)
        wins, losses = sum(map(operator.lt, theirs, ours)), sum(map(operator.gt, theirs, ours))
        print(f"{name} planned {planned}. It did better on {wins}, and worse on {losses}.")
