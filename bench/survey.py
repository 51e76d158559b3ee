"""Runs each scenario of a folder once with all its agents, and counts plans and proofs by map."""

import argparse
import csv
import re
import sys
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.arguments import RELEASE, existing, positive
from bench.measure import BenchError, Words, figure, print_heading, print_row, require, run_program

COLUMNS = ["Map", "Scenarios", "With a plan", "Proven", "Worst makespan / bound", "Seconds"]

# A row of the CSV file of `bothways sweep`.
Run = dict[str, str]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m bench.survey", description=__doc__)
    add = parser.add_argument
    add("scenarios", type=existing, metavar="FOLDER", help="searched for .scen files")
    add("--maps", type=existing, metavar="FOLDER", help="default: beside each scenario")
    add("--every", type=positive, default=1, metavar="N", help="take every Nth scenario")
    add("--time-limit", type=positive, default=10, help="seconds for each scenario (default: 10)")
    add("--threads", type=positive, default=1, help="scenarios at once (default: 1)")
    add("--csv", type=Path, metavar="FILE", help="keep the runs in this file, and resume from it")
    add("--command", type=existing, default=RELEASE / "bothways", help="another build")
    return parser.parse_args()


def sweep(arguments: argparse.Namespace, table: Path) -> list[Run]:
    scenarios = sorted(map(str, arguments.scenarios.rglob("*.scen")))[:: arguments.every]
    require(scenarios, f"{arguments.scenarios} holds no .scen file")
    maps: Words = ["--map", arguments.maps] if arguments.maps else []
    limits: Words = ["--time-limit", arguments.time_limit, "--threads", arguments.threads]
    run_program([arguments.command, "sweep", *scenarios, *maps, *limits, "-o", table])
    # The file may also hold runs of other scenarios, or with other settings.
    asked = ("all", f"time-limit={arguments.time_limit}")
    rows = csv.DictReader(table.read_text().splitlines())
    runs = {row["scenario"]: row for row in rows if (row["n"], row["settings"]) == asked}
    return [runs[scenario] for scenario in scenarios]


def cells(runs: Sequence[Run]) -> list[str]:
    plans = [run for run in runs if run["makespan"]]
    proven = sum(run["status"] in ("optimal", "unsolvable") for run in runs)
    ratios = [int(run["makespan"]) / max(int(run["lower_bound"]), 1) for run in plans]
    counts = [f"{count:,}" for count in (len(runs), len(plans), proven)]
    seconds = sum(float(run["seconds"]) for run in runs)
    return [*counts, figure(max(ratios)) if ratios else "", figure(seconds)]


def print_table(runs: Sequence[Run], time_limit: int) -> None:
    by_map = defaultdict(list)
    for run in runs:
        require(run["status"] != "error", run["reason"])
        by_map[re.sub(r"-(even|random)-\d+$", "", Path(run["scenario"]).stem)].append(run)
    print_heading(f"Every agent of each scenario: {time_limit} s each", COLUMNS)
    for name, group in [*by_map.items(), ("All", list(runs))]:
        print_row([name, *cells(group)])


def main() -> None:
    arguments = parse_arguments()
    try:
        with TemporaryDirectory() as temporary:
            runs = sweep(arguments, arguments.csv or Path(temporary, "runs.csv"))
        print_table(runs, arguments.time_limit)
    except (BenchError, OSError) as error:
        sys.exit(f"error: {error}")


main()
