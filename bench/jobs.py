"""What is timed: each job as words for the command and the Rust library, and as a Python call."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import bothways
from bench import checks
from bench.checks import Bounds, Check
from bench.inputs import Inputs, map_text
from bench.measure import Words

PLANS = [".json", ".yaml", ".csv", ".txt", ".paths"]
PICTURES = [".html", ".svg", ".gif"]


@dataclass(frozen=True)
class Job:
    words: Words
    # The name of the answer's file; `None` if the command prints the answer.
    output: str | None
    check: Check
    # Takes the answer's file. It writes that, or returns text or something with a `save` method.
    python: Callable[[Path], object] | None = None


# The feature, its input in words, and how to make the job, which is put off as it may be costly.
Row = tuple[str, str, Callable[[], Job]]


@dataclass(frozen=True)
class Fleet:
    """A scenario on a square map."""

    kind: str
    side: int
    agents: int

    def __str__(self) -> str:
        return f"{self.agents:,} agents, {self.kind} {self.side} x {self.side}"

    def board(self, inputs: Inputs) -> Path:
        return (inputs.rooms_map if self.kind == "rooms" else inputs.random_map)(self.side)

    def scenario(self, inputs: Inputs) -> Path:
        return inputs.scenario(self.board(inputs), self.agents)


def rows(inputs: Inputs) -> Iterator[Row]:
    count, side = inputs.count, inputs.side
    small = Fleet("random", side(32), count(100))
    rooms = Fleet("rooms", side(64), count(200))
    large = Fleet("random", side(256), count(1000))
    contests: dict[str, Words] = {
        "halloween, 10 cases": ["halloween", "--cases", 10],
        f"halloween, {count(200):,} cases": ["halloween", "--cases", count(200)],
        f"halloween, {count(10):,} hard cases": ["halloween", "--cases", count(10), "--hard"],
        "solitaire, 10 cases": ["solitaire", "--cases", 10],
        f"solitaire, {count(5000):,} cases": ["solitaire", "--cases", count(5000)],
    }
    maze: Words = ["maze", "--size", 16, "--hard"]

    for name, request in contests.items():
        yield "judge", name, partial(judge, inputs, request)
    yield "solve", "3 agents, hard maze", lambda: solve(inputs, inputs.generate("maze.txt", maze))
    for fleet in small, rooms, large:
        for switch in [], ["--no-following"], ["--vanish"]:
            yield " ".join(["solve", *switch]), str(fleet), partial(plan, inputs, fleet, *switch)
    yield "hop", "4 pieces, 8 x 8", partial(hop_generated, inputs, 8, 4, 10)
    wide = min(side(10), 32)
    yield "hop", f"5 pieces, {wide} x {wide}", partial(hop_generated, inputs, wide, 5, 16)
    yield "hop --chains", "6 pieces across 9 x 9", partial(hop_corners, inputs)
    for fleet in small, large:
        for suffix in PLANS:
            yield f"check {suffix}", str(fleet), partial(check, inputs, fleet, suffix)
        for suffix in PLANS + PICTURES:
            yield f"view -o {suffix}", str(fleet), partial(view, inputs, fleet, suffix)
    for fleet in small, large:
        yield "sweep", f"10 counts up to {fleet}", partial(sweep, inputs, fleet)
        yield "generate map", f"{fleet.side} x {fleet.side}", partial(generate_map, inputs, fleet)
        yield "generate scenario", str(fleet), partial(generate_scenario, inputs, fleet)
    yield "generate maze", "3 agents, hard maze", partial(generate_maze, inputs, maze)
    yield "generate hop", f"5 pieces, {wide} x {wide}", partial(generate_hop, inputs, wide, 5, 16)
    for name, request in contests.items():
        yield "generate", name, partial(generate_contest, inputs, request)


def judge(inputs: Inputs, request: Words) -> Job:
    cases, answers = inputs.contest(request)
    return Job(["judge", request[0], cases], None, checks.equals(answers))


def plan(inputs: Inputs, fleet: Fleet, *switches: str) -> Job:
    return solve(inputs, fleet.scenario(inputs), *switches)


def solve(inputs: Inputs, file: Path, *switches: str) -> Job:
    instance, settings = bothways.load(file), inputs.settings
    no_following, vanish = "--no-following" in switches, "--vanish" in switches
    return Job(
        ["solve", file, *switches],
        "result.json",
        checks.solves(instance, {"following": not no_following, "vanish": vanish}, Bounds()),
        lambda _: bothways.solve(
            instance,
            no_following=no_following,
            vanish=vanish,
            time_limit=settings.time_limit,
            threads=settings.threads,
            seed=settings.seed,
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
    puzzle, settings = bothways.load_puzzle(file), inputs.settings
    return Job(
        ["hop", file, "--directions", *(["6", "--chains"] if chains else ["4"])],
        "result.json",
        checks.solves(puzzle, {"directions": 6 if chains else 4, "chains": chains}, bounds),
        lambda _: bothways.hop(
            puzzle,
            directions=6 if chains else 4,
            chains=chains,
            time_limit=settings.time_limit,
            threads=settings.threads,
            seed=settings.seed,
        ),
    )


def fleet_result(file: Path) -> bothways.FleetResult:
    result = bothways.load_result(file)
    assert isinstance(result, bothways.FleetResult)
    return result


def check(inputs: Inputs, fleet: Fleet, suffix: str) -> Job:
    scenario = fleet.scenario(inputs)
    saved = inputs.result(scenario)
    states_costs = checks.states_costs(fleet_result(saved))
    if suffix == ".json":
        return Job(
            ["check", saved], None, states_costs, lambda _: checks.costs(fleet_result(saved))
        )
    file = inputs.plan(scenario, suffix)
    return Job(
        ["check", scenario, "--plan", file],
        None,
        states_costs,
        lambda _: checks.costs(bothways.check(bothways.load(scenario), file)),
    )


def view(inputs: Inputs, fleet: Fleet, suffix: str) -> Job:
    saved = inputs.result(fleet.scenario(inputs))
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
    return generate(
        ["scenario", fleet.board(inputs), "-n", fleet.agents],
        file,
        lambda _: bothways.generate_scenario(grid, fleet.agents, seed=inputs.settings.seed),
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
