"""Instances and puzzles from Python values and from files, good and bad."""

import re
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import bothways
from bothways import Instance, Puzzle

ROWS = ["..#.", "#...", "...#"]
WALLS = np.array([[mark == "#" for mark in row] for row in ROWS])
GOOD: dict[str, Any] = {"grid": ROWS, "starts": [(0, 0), (3, 0)], "goals": [(0, 2), (1, 1)]}


def make(**changes: object) -> Instance:
    arguments: dict[str, Any] = {**GOOD, **changes}
    return Instance(**arguments)


@pytest.mark.parametrize(
    "grid",
    [
        "\n".join(ROWS),
        "\r\n  @ \r\nT   \r\n   #\r\n",
        [row + "\n" for row in ROWS],
        np.array(ROWS),
        [list(row) for row in ROWS],
        np.array([list(row) for row in ROWS]),
        WALLS.tolist(),
        (WALLS * -7).tolist(),
        list(WALLS),
        tuple(map(tuple, WALLS * 2)),
        np.asfortranarray(WALLS),
        WALLS[::-1, ::-1].copy()[::-1, ::-1],
        WALLS.repeat(2, axis=1)[:, ::2],
        WALLS * 100.0,
        WALLS.astype(np.float32),
        (WALLS * 256).astype(">i4"),
        *[WALLS.astype(code) for code in "?" + np.typecodes["AllInteger"]],
    ],
)
def test_every_form_of_grid_gives_the_same_board(grid: object) -> None:
    assert make(grid=grid).grid == ROWS


def test_cells_may_be_lists_arrays_or_iterators() -> None:
    instance = make(starts=np.array([[0, 0], [3, 0]], np.uint8), goals=iter([[0, 2], [1, 1]]))
    assert instance == make() != make(goals=[(1, 1), (0, 2)])
    assert repr(instance) == "<Instance width=4 height=3 agents=2>"


@pytest.mark.parametrize(
    ("changes", "error", "message"),
    [
        ({"grid": ["....", ".."]}, ValueError, "grid: row 1: the row is too short"),
        ({"grid": [[0, 0], [0]]}, ValueError, "grid: row 1 has 1 cells, but row 0 has 2"),
        ({"grid": ["..?."]}, ValueError, "grid: row 0: unknown mark '?'"),
        ({"grid": "  ..\n  .#"}, ValueError, "grid: the rows are indented"),
        ({"grid": []}, ValueError, "grid: the board has no cells"),
        ({"grid": np.zeros((0, 3), int)}, ValueError, "grid: the board has no cells"),
        ({"grid": np.broadcast_to(0, (10**6, 10**6))}, ValueError, "past the limit"),
        ({"grid": 7}, TypeError, "grid must be a string, a list of rows or"),
        ({"grid": ["..", [0, 0]]}, TypeError, "grid: row 1 must be text"),
        ({"grid": [[0, 0.5]]}, ValueError, "grid: the cell (1, 0) must be a whole number or"),
        ({"grid": WALLS * np.nan}, ValueError, "grid: the cell (0, 0) must be a whole"),
        ({"grid": np.zeros((2, 2, 3), int)}, TypeError, "grid: the cell (0, 0) must be"),
        ({"starts": None}, TypeError, "starts must be a list of (x, y) cells, not None"),
        ({"starts": {(0, 0), (3, 0)}}, TypeError, "starts must be a list"),
        ({"starts": (0, 0)}, TypeError, "starts: the cell of agent 0 must be an (x, y) pair"),
        ({"starts": [(0, 0), (1.5, 0)]}, ValueError, "starts: the cell of agent 1"),
        ({"starts": [(0, 0), (1, 0, 0)]}, ValueError, "starts: the cell of agent 1"),
        ({"goals": [(0, 2), (-1, 0)]}, ValueError, "goals: the cell of agent 1"),
        ({"goals": [(0, 2), (2**70, 0)]}, ValueError, "goals: the cell of agent 1"),
        ({"goals": [(0, 2), (2, 0)]}, ValueError, "goals: the goal (2, 0) of agent 1 is on a wall"),
        ({"starts": [(0, 0), (0, 0)]}, ValueError, "starts: agents 0 and 1 share the start"),
        ({"goals": [(0, 2)]}, ValueError, "goals has 1: agent 1 is missing from goals"),
        ({"names": ["a", "b", "c"]}, ValueError, "names has 3: agent 2 is missing from starts"),
        ({"names": ["a", 1]}, TypeError, "names: the name of agent 1 must be a string"),
        ({"names": ["a", "a"]}, ValueError, "names: agent 1: agents 0 and 1 share the name"),
        ({"names": ["agent1", None]}, ValueError, 'share the name "agent1"'),
        ({"names": ["a", "\n"]}, ValueError, "names: agent 1"),
        ({"via": {1: [(2, 0)]}}, ValueError, "via: the via cell (2, 0) of agent 1 is on a wall"),
        ({"via": {1: (2, 1)}}, TypeError, "via: the list of agent 1, item 0 must be an (x, y)"),
        ({"via": {"nobody": []}}, ValueError, "via: no agent is 'nobody'"),
        ({"fixed": [1]}, TypeError, "fixed: the value of agent 0 must be True or False"),
        ({"fixed": {0: True}}, ValueError, "agent 0 is fixed, but its goal is not its start"),
        ({"potential_goals": {0: [(0, 0)]}}, ValueError, "agent 0 has both a goal and"),
        ({"goals": None, "potential_goals": {0: [(2, 0)]}}, ValueError, "potential_goals: the"),
        ({"grid": ~WALLS}, ValueError, "so the floor looks inverted"),
    ],
)
def test_a_bad_argument_is_named(
    changes: dict[str, object], error: type[Exception], message: str
) -> None:
    with pytest.raises(error, match=re.escape(message)):
        make(**changes)


@pytest.mark.parametrize(
    ("keyword", "value", "error"),
    [
        ("time_limit", -1, ValueError),
        ("time_limit", float("nan"), ValueError),
        ("time_limit", "10", TypeError),
        ("memory_limit", 512, ValueError),
        ("max_steps", -1, ValueError),
        ("threads", 0, ValueError),
        ("seed", 1.5, TypeError),
        ("engine", "fast", ValueError),
        ("objective", "fuel", ValueError),
        ("gap", -1, ValueError),
        ("vanish", "no", TypeError),
        ("progress", True, TypeError),
        ("timeout", 10, TypeError),
    ],
)
def test_a_bad_keyword_is_named(keyword: str, value: object, error: type[Exception]) -> None:
    keywords: dict[str, Any] = {keyword: value}
    with pytest.raises(error, match=keyword):
        bothways.solve(make(), **keywords)


def test_a_bad_puzzle_names_its_argument() -> None:
    with pytest.raises(ValueError, match=r"starts: the piece at \(2, 0\) is on a hole"):
        Puzzle(ROWS, [(2, 0)], [(0, 0)])
    with pytest.raises(ValueError, match="goals: the number of pieces"):
        Puzzle(ROWS, [(0, 0)], [])
    with pytest.raises(ValueError, match="no lanes"):
        Puzzle(".>", [(0, 0)], [(1, 0)])
    with pytest.raises(TypeError, match="puzzle must be a Puzzle"):
        bothways.hop(make())  # type: ignore[arg-type]
    with pytest.raises(ValueError, match="directions"):
        bothways.hop(Puzzle.parse("o.\n\n.o"), directions=5)  # type: ignore[arg-type]


def test_files_load_and_their_faults_have_a_line(tmp_path: Path) -> None:
    board, scenario, puzzle = tmp_path / "a.map", tmp_path / "a.scen", tmp_path / "hop.txt"
    board.write_text("type octile\nheight 2\nwidth 3\nmap\n...\n.@.\n")
    scenario.write_text("version 1\n0 a.map 3 2 0 0 2 1 3\n0 a.map 3 2 1 1 0 0 2\n")
    puzzle.write_text("o.#\n\n.o#\n")
    expected = Instance(["...", ".#."], [(0, 0)], [(2, 1)])
    assert bothways.load(board, str(scenario), agents=1) == expected
    assert bothways.load_puzzle(puzzle) == Puzzle("..#", [(0, 0)], [(1, 0)])
    with pytest.raises(ValueError, match=r"a\.scen, line 3: .* on a wall"):
        bothways.load(scenario)
    with pytest.raises(ValueError, match=r"missing\.txt"):
        bothways.load(tmp_path / "missing.txt")


def test_another_map_than_the_scenarios_gets_a_warning(tmp_path: Path) -> None:
    make().save(tmp_path / "first.scen")
    make().save(tmp_path / "second.map")
    with pytest.warns(UserWarning, match="first.map"):
        assert bothways.load(tmp_path / "second.map", tmp_path / "first.scen") == make()
