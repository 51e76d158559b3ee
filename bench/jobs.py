"""Each job as words for the command and the Rust library, and as a Python call."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import bothways
from bench import checks
from bench.checks import Bounds, Check, fleet_result
from bench.fleets import CELL_PIXELS, Fleet
from bench.inputs import Inputs, map_text
from bench.measure import Keywords, Words, switches


@dataclass(frozen=True)
class Job:
    words: Words
    # The name of the answer's file; `None` if the command prints the answer.
    output: str | None
    check: Check
    # Takes the answer's file. It writes that, or returns text or something with a `save` method.
    python: Callable[[Path], object] | None = None


def judge(inputs: Inputs, request: Words) -> Job:
    cases, answers = inputs.contest(request)
    return Job(["judge", request[0], cases], None, checks.equals(answers))


def solve(inputs: Inputs, file: Path, keywords: Keywords, bounds: Bounds | None) -> Job:
    instance = bothways.load(file)
    return Job(
        ["solve", file, *switches(keywords)],
        "result.json",
        checks.plans(instance, keywords, bounds),
        lambda _: bothways.solve(instance, **keywords, **inputs.settings.keywords()),
    )


def solve_maze(inputs: Inputs, request: Words) -> Job:
    return solve(inputs, inputs.generate("maze.txt", request), {}, Bounds())


def plan(inputs: Inputs, fleet: Fleet, keywords: Keywords) -> Job:
    bounds = None if fleet.kind == "unsolvable" else Bounds()
    return solve(inputs, fleet.file(inputs), keywords, bounds)


def replan(inputs: Inputs, fleet: Fleet) -> Job:
    earlier = inputs.result(fleet.scenario(inputs), {})
    return solve(inputs, fleet.with_changed_goals(inputs), {"initial": earlier}, Bounds())


def solve_on_image(inputs: Inputs, fleet: Fleet) -> Job:
    """Reading is timed too, and must give the instance that the image was drawn from."""
    image, scenario = fleet.image(inputs), fleet.scenario(inputs)
    return Job(
        ["solve", image, scenario, "--cell-size", CELL_PIXELS],
        "result.json",
        checks.plans(bothways.load(scenario), {}, Bounds()),
        lambda _: bothways.solve(
            bothways.load(image, scenario, cell_size=CELL_PIXELS), **inputs.settings.keywords()
        ),
    )


def hop_request(side: int, pieces: int, moves: int) -> Words:
    return ["hop", "--size", side, "--pieces", pieces, "--moves", moves]


def hop_generated(inputs: Inputs, side: int, pieces: int, moves: int) -> Job:
    file = inputs.generate(f"hop-{pieces}.txt", hop_request(side, pieces, moves))
    return hop(inputs, file, Bounds(moves), chains=False)


def hop_corners(inputs: Inputs) -> Job:
    return hop(inputs, inputs.corners(), Bounds(), chains=True)


def hop(inputs: Inputs, file: Path, bounds: Bounds, *, chains: bool) -> Job:
    puzzle = bothways.load_puzzle(file)
    rules: Keywords = {"directions": 6 if chains else 4, "chains": chains}
    return Job(
        ["hop", file, "--directions", rules["directions"], *["--chains"] * chains],
        "result.json",
        checks.hops(puzzle, rules, bounds),
        lambda _: bothways.hop(puzzle, **rules, **inputs.settings.keywords()),
    )


def check(inputs: Inputs, fleet: Fleet, suffix: str, keywords: Keywords) -> Job:
    scenario = fleet.scenario(inputs)
    saved = inputs.result(scenario, keywords)
    states_costs = checks.states_costs(fleet_result(saved))
    if suffix == ".json":
        return Job(
            ["check", saved], None, states_costs, lambda _: checks.costs(fleet_result(saved))
        )
    file = inputs.plan(saved, suffix)
    return Job(
        ["check", scenario, "--plan", file],
        None,
        states_costs,
        lambda _: checks.costs(bothways.check(bothways.load(scenario), file)),
    )


def view(inputs: Inputs, fleet: Fleet, suffix: str) -> Job:
    saved = inputs.result(fleet.scenario(inputs), {})
    result = fleet_result(saved)
    return Job(["view", saved], f"plan{suffix}", checks.depicts(result), result.save)


def sweep(inputs: Inputs, fleet: Fleet) -> Job:
    counts = [fleet.agents * tenths // 10 for tenths in range(1, 11)]
    words: Words = ["sweep", fleet.scenario(inputs), "-n", ",".join(map(str, counts))]
    return Job(words, "sweep.csv", checks.sweeps(counts))


def generate(request: Words, expected: Path, python: Callable[[Path], object]) -> Job:
    """Must make again the very file that other jobs solve."""
    return Job(["generate", *request], expected.name, checks.equals(expected), python)


def generate_map(inputs: Inputs, fleet: Fleet) -> Job:
    side, seed = fleet.side, inputs.settings.seed
    return generate(
        ["map", "--size", side],
        fleet.board(inputs),
        lambda _: map_text(bothways.generate_map(size=(side, side), seed=seed)),
    )


def generate_scenario(inputs: Inputs, fleet: Fleet) -> Job:
    file = fleet.scenario(inputs)
    grid = bothways.load(file).grid
    job = generate(
        ["scenario", fleet.board(inputs), "-n", fleet.agents],
        file,
        lambda _: bothways.generate_scenario(grid, fleet.agents, seed=inputs.settings.seed),
    )
    # Rust and Python name a scenario's map after the scenario's file.
    return replace(job, output=f"{fleet.board(inputs).stem}.scen")


def generate_floor(inputs: Inputs, fleet: Fleet) -> Job:
    size, agents, seed = (fleet.side, fleet.side), fleet.agents, inputs.settings.seed
    return generate(
        fleet.warehouse(),
        fleet.file(inputs),
        lambda _: bothways.generate_floor(size=size, agents=agents, idle=agents // 10, seed=seed),
    )


def generate_maze(inputs: Inputs, request: Words) -> Job:
    return generate(
        request,
        inputs.generate("maze.txt", request),
        lambda _: bothways.generate_maze(hard=True, seed=inputs.settings.seed),
    )


def generate_hop(inputs: Inputs, side: int, pieces: int, moves: int) -> Job:
    request, seed = hop_request(side, pieces, moves), inputs.settings.seed
    return generate(
        request,
        inputs.generate(f"hop-{pieces}.txt", request),
        lambda _: bothways.generate_hop(size=(side, side), pieces=pieces, moves=moves, seed=seed),
    )


def generate_contest(inputs: Inputs, request: Words) -> Job:
    cases, seed = int(str(request[2])), inputs.settings.seed

    def python(_: Path) -> str:
        if request[0] == "solitaire":
            return bothways.generate_solitaire(cases=cases, seed=seed)[0]
        return bothways.generate_halloween(cases=cases, hard="--hard" in request, seed=seed)[0]

    return generate(request, inputs.contest(request)[0], python)
