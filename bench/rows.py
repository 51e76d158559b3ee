"""What is timed: each row's feature, input and job."""

from collections.abc import Callable, Iterator
from functools import partial

from bench import jobs
from bench.fleets import Fleet
from bench.inputs import Inputs
from bench.jobs import Job
from bench.measure import SUM_OF_COSTS, Keywords, Words, switches

PLANS = [".json", ".yaml", ".csv", ".txt", ".paths"]
PICTURES = [".html", ".svg", ".gif"]
RULES: list[Keywords] = [{}, {"no_following": True}, {"vanish": True}, {"no_rotations": True}]
# A gap in percent that any plan meets, for a fleet whose optimum is out of reach.
FIRST_PLAN: Keywords = {"gap": 1_000_000}
MAZE: Words = ["maze", "--size", 16, "--hard"]

# The feature, its input in words, and how to make the job, which is put off as it may be costly.
Row = tuple[str, str, Callable[[], Job]]


def rows(inputs: Inputs) -> Iterator[Row]:
    count, side = inputs.count, inputs.side

    def row(feature: str, name: object, job: Callable[..., Job], *arguments: object) -> Row:
        return feature, str(name), partial(job, inputs, *arguments)

    def solving(fleet: Fleet, keywords: Keywords) -> Row:
        return row(" ".join(["solve", *switches(keywords)]), fleet, jobs.plan, fleet, keywords)

    few = Fleet("random", 32, 30)
    small = Fleet("random", side(32), count(100))
    rooms = Fleet("rooms", side(64), count(200))
    large = Fleet("random", side(256), count(1000))
    warehouse = Fleet("lanes and jobs", side(60), count(100))
    lists = Fleet("goal lists", side(64), count(200))
    packed, unsolvable = (Fleet(it, side(8), side(8) ** 2 - 1) for it in ("packed", "unsolvable"))
    sums = [(few, SUM_OF_COSTS), (small, {**SUM_OF_COSTS, "gap": 5})]
    contests: dict[str, Words] = {
        "halloween, 10 cases": ["halloween", "--cases", 10],
        f"halloween, {count(200):,} cases": ["halloween", "--cases", count(200)],
        f"halloween, {count(10):,} hard cases": ["halloween", "--cases", count(10), "--hard"],
        "solitaire, 10 cases": ["solitaire", "--cases", 10],
        f"solitaire, {count(5000):,} cases": ["solitaire", "--cases", count(5000)],
    }
    wide = min(side(10), 32)

    for name, request in contests.items():
        yield row("judge", name, jobs.judge, request)
    yield row("solve", "3 agents, hard maze", jobs.solve_maze, MAZE)
    for fleet in small, rooms, large:
        yield from (solving(fleet, rule) for rule in RULES)
    yield from (solving(fleet, aim) for fleet, aim in sums)
    yield solving(few, {"improve": True})
    yield solving(warehouse, {})
    yield solving(lists, {})
    yield solving(packed, FIRST_PLAN)
    yield solving(unsolvable, {"no_rotations": True})
    for fleet in small, large:
        yield row("solve --cell-size", f"{fleet}, as an image", jobs.solve_on_image, fleet)
        yield row("solve --initial", f"{fleet}, 1 goal in 20 changed", jobs.replan, fleet)
    yield row("hop", "4 pieces, 8 x 8", jobs.hop_generated, 8, 4, 10)
    yield row("hop", f"5 pieces, {wide} x {wide}", jobs.hop_generated, wide, 5, 16)
    yield row("hop --chains", "6 pieces across 9 x 9", jobs.hop_corners)
    for fleet, aim in sums:
        yield row("check .json", f"{fleet}, sum of costs", jobs.check, fleet, ".json", aim)
    for fleet in small, large:
        for suffix in PLANS:
            yield row(f"check {suffix}", fleet, jobs.check, fleet, suffix, {})
        for suffix in [*PLANS, ".deps.json", *PICTURES]:
            yield row(f"view -o {suffix}", fleet, jobs.view, fleet, suffix)
    for fleet in small, large:
        yield row("sweep", f"10 counts up to {fleet}", jobs.sweep, fleet)
        yield row("generate map", f"{fleet.side} x {fleet.side}", jobs.generate_map, fleet)
        yield row("generate scenario", fleet, jobs.generate_scenario, fleet)
    yield row("generate floor", warehouse, jobs.generate_floor, warehouse)
    yield row("generate maze", "3 agents, hard maze", jobs.generate_maze, MAZE)
    yield row("generate hop", f"5 pieces, {wide} x {wide}", jobs.generate_hop, wide, 5, 16)
    for name, request in contests.items():
        yield row("generate", name, jobs.generate_contest, request)
