"""An exact planner for pieces on a board: the shortest plan, and a proof that none is shorter.

    >>> import bothways
    >>> instance = bothways.Instance(["....", ".#.."], starts=[(0, 0)], goals=[(3, 1)])
    >>> bothways.solve(instance, time_limit=10)
    <FleetResult optimal makespan=4 lower_bound=4: agent 0 needs 4 steps alone>

Cells are (x, y): column, then row, from 0 at the top left. Arrays are indexed [y, x].
"""

from bothways._core import VERSION as __version__
from bothways._core import (
    FleetResult,
    HopResult,
    Instance,
    InvalidPlanError,
    Progress,
    Puzzle,
    Result,
    check,
    generate_floor,
    generate_halloween,
    generate_hop,
    generate_map,
    generate_maze,
    generate_scenario,
    generate_solitaire,
    hop,
    load,
    load_floor,
    load_puzzle,
    load_result,
    solve,
)

__all__ = [
    "FleetResult",
    "HopResult",
    "Instance",
    "InvalidPlanError",
    "Progress",
    "Puzzle",
    "Result",
    "__version__",
    "check",
    "generate_floor",
    "generate_halloween",
    "generate_hop",
    "generate_map",
    "generate_maze",
    "generate_scenario",
    "generate_solitaire",
    "hop",
    "load",
    "load_floor",
    "load_puzzle",
    "load_result",
    "solve",
]
