"""The makespan on the MovingAI instances, beside LaCAM* if it is given."""

import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

import bothways
from bench import plot
from bench.checks import Bounds
from bench.measure import (
    Settings,
    Words,
    figure,
    milliseconds,
    naming,
    print_heading,
    print_row,
    run_program,
)
from bench.movingai import GRACE, Task


@dataclass(frozen=True)
class Run:
    seconds: float
    makespan: int | None
    is_proven: bool
    # The time that the program itself reports for its search, if it does.
    search_seconds: float | None = None

    def cells(self) -> list[str]:
        plan = "none" if self.makespan is None else str(self.makespan)
        return [plan, "yes" if self.is_proven else "no", milliseconds(self.seconds)]


def run(tasks: Sequence[Task], settings: Settings, lacam2: Path | None, svg: Path | None) -> None:
    columns = ["Map", "Agents", "Lower bound", "Makespan", "Proven", "ms"]
    peer_columns = ["LaCAM\\*: makespan", "Proven", "ms", "Ratio"] if lacam2 else []
    print_heading(f"MovingAI: {settings.time_limit} s each", columns + peer_columns)
    ours, theirs = [], []
    for task in tasks:
        bounds = Bounds()
        with naming(task):
            seconds, result = task.solve({}, bounds, settings)
            ours.append(Run(seconds, result.makespan, result.status == "optimal"))
            cells = [task.board.stem, str(task.agents), str(bounds.lower), *ours[-1].cells()]
            if lacam2:
                theirs.append(run_lacam2(lacam2, task, bounds, settings))
                both = ours[-1].is_proven and theirs[-1].is_proven
                ratio = figure(theirs[-1].seconds / ours[-1].seconds) if both else ""
                cells += [*theirs[-1].cells(), ratio]
        print_row(cells)
    runs = {"Bothways": ours} | ({"LaCAM*": theirs} if lacam2 else {})
    print_summary(ours, theirs)
    if svg:
        proofs = {name: [it.seconds for it in runs[name] if it.is_proven] for name in runs}
        svg.write_text(plot.proven_against_time(proofs, len(tasks), settings.time_limit))


def run_lacam2(program: Path, task: Task, bounds: Bounds, settings: Settings) -> Run:
    output, limit = settings.file("peer", "result.txt"), settings.time_limit
    output.unlink(missing_ok=True)
    words: Words = [program, "-m", task.board, "-i", task.scenario, "-N", task.agents]
    words = [*words, "-O", 1, "-t", limit, "-o", output]
    try:
        seconds = settings.median(lambda: run_program(words, timeout=limit + GRACE))
    except subprocess.TimeoutExpired:
        return Run(limit + GRACE, None, is_proven=False)
    log = dict(line.split("=", 1) for line in output.read_text().splitlines() if "=" in line)
    if log["solved"] != "1":
        return Run(seconds, None, is_proven=False)
    makespan = bothways.check(task.load(), output).makespan or 0
    is_proven = log["optimal"] == "1" or makespan == int(log["makespan_lb"])
    bounds.add(makespan if is_proven else 0, makespan)
    return Run(seconds, makespan, is_proven, float(log["comp_time"]) / 1000)


def print_summary(ours: Sequence[Run], theirs: Sequence[Run]) -> None:
    print(f"\nBothways proved {sum(run.is_proven for run in ours)} of {len(ours)}.")
    if not theirs:
        return
    print(f"LaCAM\\* proved {sum(run.is_proven for run in theirs)}.")
    both = [(we, it) for we, it in zip(ours, theirs, strict=True) if we.is_proven and it.is_proven]
    if both:
        ratio = geometric_mean(it.seconds / we.seconds for we, it in both)
        wins = sum(it.seconds < we.seconds for we, it in both)
        print(f"On the {len(both)} that both proved, it was quicker on {wins}, and took")
        print(f"{figure(ratio)} times as long in the geometric mean.")
    # Its clock counts whole milliseconds, so the shortest searches have no ratio.
    if searches := [it.search_seconds / we.seconds for we, it in both if it.search_seconds]:
        print(f"Its search alone, on the {len(searches)} where that took 1 ms or more, took")
        print(f"{figure(geometric_mean(searches))} times as long as our whole process.")
