from collections.abc import Callable, Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, ClassVar, Literal, Protocol, SupportsFloat, TypeAlias, TypeVar, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import Self, disjoint_base

class _DataFrame(Protocol):
    @property
    def columns(self) -> object: ...
    def to_numpy(self) -> NDArray[Any]: ...

_T = TypeVar("_T")
_Path: TypeAlias = str | PathLike[str]
_Cell: TypeAlias = tuple[int, int]
_Cells: TypeAlias = Iterable[Sequence[SupportsFloat]] | NDArray[np.number[Any]] | _DataFrame
_Grid: TypeAlias = Iterable[str] | Iterable[Iterable[float]] | NDArray[Any] | _DataFrame | Instance
_Each: TypeAlias = Iterable[_T | None] | Mapping[Any, _T | None] | None
_Objective: TypeAlias = Literal["makespan", "sum-of-costs"]
_Engine: TypeAlias = Literal["auto", "bfs", "bidirectional", "astar", "deepening"]

__all__ = [
    "VERSION",
    "FleetResult",
    "HopResult",
    "Instance",
    "InvalidPlanError",
    "Progress",
    "Puzzle",
    "Result",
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
    "run_command",
    "solve",
]

VERSION: str

class InvalidPlanError(ValueError):
    step: int
    agents: list[int]
    cell: _Cell | None

@final
class Instance:
    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(
        cls,
        grid: _Grid | Instance,
        starts: _Cells,
        goals: _Cells | _Each[Sequence[SupportsFloat]],
        names: _Each[str] = None,
        *,
        via: _Each[_Cells] = None,
        potential_goals: _Each[_Cells] = None,
        fixed: _Each[bool] = None,
    ) -> Self: ...
    def __eq__(self, other: object, /) -> bool: ...
    @staticmethod
    def parse(text: str) -> Instance: ...
    @property
    def grid(self) -> list[str]: ...
    @property
    def starts(self) -> list[_Cell]: ...
    @property
    def goals(self) -> list[_Cell | None]: ...
    @property
    def via(self) -> list[list[_Cell]]: ...
    @property
    def potential_goals(self) -> list[list[_Cell] | None]: ...
    @property
    def fixed(self) -> list[bool]: ...
    @property
    def names(self) -> list[str | None]: ...
    def to_cells(self, points: _Cells) -> list[_Cell]: ...
    def save(self, file: _Path) -> None: ...
    def _repr_html_(self) -> str: ...

@final
class Puzzle:
    __hash__: ClassVar[None]  # type: ignore[assignment]
    def __new__(cls, grid: _Grid, starts: _Cells, goals: _Cells) -> Self: ...
    def __eq__(self, other: object, /) -> bool: ...
    @staticmethod
    def parse(text: str) -> Puzzle: ...
    @property
    def grid(self) -> list[str]: ...
    @property
    def starts(self) -> list[_Cell]: ...
    @property
    def goals(self) -> list[_Cell]: ...
    def save(self, file: _Path) -> None: ...
    def _repr_html_(self) -> str: ...

@final
class Progress:
    @property
    def lower_bound(self) -> int: ...
    @property
    def upper_bound(self) -> int | None: ...
    @property
    def elapsed(self) -> float: ...

@disjoint_base
class Result:
    @property
    def status(self) -> Literal["optimal", "feasible", "unsolvable", "unknown"]: ...
    @property
    def lower_bound(self) -> int | None: ...
    @property
    def reason(self) -> str: ...
    @property
    def proof(self) -> dict[str, Any]: ...
    @property
    def stats(self) -> dict[str, Any] | None: ...
    @property
    def stopped_by(self) -> str | None: ...
    def save(self, file: _Path) -> None: ...
    def to_json(self) -> str: ...
    def congestion(self) -> list[list[int]]: ...
    def _repr_html_(self) -> str: ...

@final
class FleetResult(Result):
    @property
    def instance(self) -> Instance: ...
    @property
    def objective(self) -> _Objective: ...
    @property
    def gap(self) -> float | None: ...
    @property
    def max_steps(self) -> int | None: ...
    @property
    def makespan(self) -> int | None: ...
    @property
    def sum_of_costs(self) -> int | None: ...
    @property
    def sum_of_moves(self) -> int | None: ...
    @property
    def sum_of_distances(self) -> int | None: ...
    @property
    def paths(self) -> list[list[_Cell]] | None: ...
    @property
    def kept(self) -> int | None: ...
    def advance(self, steps: int) -> tuple[Instance, list[list[_Cell]]]: ...
    def dependencies(self) -> dict[str, Any]: ...
    def to_array(self) -> NDArray[np.int32]: ...
    def to_metres(self) -> list[list[tuple[float, float]]]: ...

@final
class HopResult(Result):
    @property
    def puzzle(self) -> Puzzle: ...
    @property
    def length(self) -> int | None: ...
    @property
    def moves(self) -> list[list[_Cell]] | None: ...

def load(
    file: _Path,
    scenario: _Path | _DataFrame | None = None,
    agents: int | None = None,
    *,
    cell_size: float | str | None = None,
) -> Instance: ...
def load_floor(file: _Path, *, cell_size: float | str | None = None) -> Instance: ...
def load_puzzle(file: _Path) -> Puzzle: ...
def load_result(
    file: _Path, *, time_limit: float | None = 30.0, seed: int = 0
) -> FleetResult | HopResult: ...
def solve(
    instance: Instance,
    *,
    objective: _Objective = "makespan",
    gap: float = 0.0,
    improve: bool = False,
    initial: FleetResult | _Path | Iterable[_Cells] | Mapping[str, _Cells] | None = None,
    no_following: bool = False,
    vanish: bool = False,
    no_rotations: bool = False,
    time_limit: float | None = 30.0,
    memory_limit: int | str | None = None,
    max_steps: int | None = None,
    threads: int | None = None,
    seed: int = 0,
    engine: _Engine = "auto",
    progress: Callable[[Progress], object] | None = None,
) -> FleetResult: ...
def hop(
    puzzle: Puzzle,
    *,
    directions: Literal[4, 6, 8] = 4,
    chains: bool = False,
    time_limit: float | None = 30.0,
    memory_limit: int | str | None = None,
    max_steps: int | None = None,
    threads: int | None = None,
    seed: int = 0,
    engine: _Engine = "auto",
    progress: Callable[[Progress], object] | None = None,
) -> HopResult: ...
def check(
    instance: Instance,
    plan: _Path | Iterable[_Cells],
    *,
    no_following: bool = False,
    vanish: bool = False,
    no_rotations: bool = False,
) -> FleetResult: ...
def generate_map(
    *, size: tuple[int, int] = (32, 32), walls: int = 20, seed: int = 0
) -> list[str]: ...
def generate_scenario(grid: _Grid, agents: int, *, seed: int = 0) -> Instance: ...
def generate_floor(
    *,
    size: tuple[int, int] = (41, 21),
    agents: int = 20,
    via: int = 1,
    idle: int = 0,
    fixed: int = 0,
    charging: int = 0,
    seed: int = 0,
) -> Instance: ...
def generate_maze(
    *,
    size: tuple[int, int] = (16, 16),
    agents: int = 3,
    steps: int | None = None,
    hard: bool = False,
    no_following: bool = False,
    vanish: bool = False,
    no_rotations: bool = False,
    seed: int = 0,
    time_limit: float | None = 30.0,
) -> Instance: ...
def generate_hop(
    *,
    size: tuple[int, int] = (8, 8),
    pieces: int = 4,
    moves: int = 8,
    directions: Literal[4, 6, 8] = 4,
    chains: bool = False,
    seed: int = 0,
    time_limit: float | None = 30.0,
) -> Puzzle: ...
def generate_halloween(
    *,
    cases: int = 10,
    size: tuple[int, int] = (16, 16),
    agents: int = 3,
    steps: int | None = None,
    hard: bool = False,
    seed: int = 0,
    time_limit: float | None = 30.0,
) -> tuple[str, str]: ...
def generate_solitaire(
    *, cases: int = 10, counted: bool = False, seed: int = 0, time_limit: float | None = 30.0
) -> tuple[str, str]: ...
def run_command(arguments: Sequence[str]) -> int: ...
