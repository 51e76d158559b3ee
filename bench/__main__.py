"""Times every feature of Bothways on generated inputs, beside any peers, and checks each answer."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import features, makespan, movingai, sum_of_costs
from bench.arguments import RELEASE, existing, positive
from bench.measure import BenchError, Settings


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    add = parser.add_argument
    add("--seed", type=positive, default=1, help="of the generated inputs (default: 1)")
    add("--scale", type=positive, default=1, help="multiplies their agents, cells and cases")
    add("--only", action="append", metavar="TEXT", help="run only rows with this in their name")
    add("--time-limit", type=positive, default=10, help="seconds for each search (default: 10)")
    add("--patience", type=float, default=0.2, help="seconds of rounds for each job (default: 0.2)")
    add("--threads", type=positive, default=1, help="for the generated inputs (default: 1)")
    add("--halloween", type=existing, metavar="PROGRAM", help="a peer for that contest problem")
    add("--solitaire", type=existing, metavar="PROGRAM", help="a peer for that contest problem")
    add("--movingai", type=existing, metavar="FOLDER", help="also run its maps and scenarios")
    add("--agents", type=positive, nargs="+", metavar="N", help="how many of each scenario's")
    add("--objective", choices=["makespan", "sum-of-costs"], help="for the MovingAI instances")
    add("--lacam2", type=existing, metavar="PROGRAM", help="a peer for their makespan")
    add("--lacam3", type=existing, metavar="PROGRAM", help="a peer for their sum of costs")
    add("--lns2", type=existing, metavar="PROGRAM", help="a peer for their sum of costs")
    add("--plot", type=Path, metavar="SVG", help="draw their results")
    add("--keep", type=Path, metavar="FOLDER", help="keep the inputs and answers in this folder")
    add("--binaries", type=existing, default=RELEASE, metavar="FOLDER", help="another build")
    arguments = parser.parse_args()
    for name in "agents", "objective", "lacam2", "lacam3", "lns2", "plot":
        if getattr(arguments, name) and not arguments.movingai:
            parser.error(f"--{name} needs --movingai")
    for name in ["lacam2"] if arguments.objective == "sum-of-costs" else ["lacam3", "lns2"]:
        if getattr(arguments, name):
            parser.error(f"--{name} is a peer for the other --objective")
    if arguments.plot and not arguments.plot.parent.is_dir():
        parser.error(f"the folder of {arguments.plot} does not exist")
    return arguments


def run(arguments: argparse.Namespace, folder: Path) -> None:
    settings = Settings(
        binaries=arguments.binaries,
        folder=folder,
        seed=arguments.seed,
        scale=arguments.scale,
        threads=arguments.threads,
        time_limit=arguments.time_limit,
        patience=arguments.patience,
        only=arguments.only or [""],
    )
    # A wrong folder should be refused before the long part.
    maps = arguments.movingai
    tasks = movingai.find_tasks(maps, arguments.agents, settings) if maps else []
    peers = {"halloween": arguments.halloween, "solitaire": arguments.solitaire}
    has_rows = features.run(settings, peers)
    if tasks and arguments.objective == "sum-of-costs":
        planners = {"LaCAM3": arguments.lacam3, "MAPF-LNS2": arguments.lns2}
        given = {name: program for name, program in planners.items() if program}
        sum_of_costs.run(tasks, settings, given, arguments.plot)
    elif tasks:
        makespan.run(tasks, settings, arguments.lacam2, arguments.plot)
    elif not has_rows:
        raise BenchError("--only matches no row")


def main() -> None:
    arguments = parse_arguments()
    try:
        with TemporaryDirectory() as temporary:
            run(arguments, (arguments.keep or Path(temporary)).absolute())
    except (BenchError, OSError) as error:
        sys.exit(f"error: {error}")


main()
