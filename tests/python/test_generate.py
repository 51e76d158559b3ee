"""Generated problems are what was asked for, and the same as the command's."""

import subprocess
from pathlib import Path

import pytest

import bothways


def command(line: str, given: str = "") -> str:
    arguments = ["bothways", *line.split()]
    return subprocess.run(arguments, input=given, capture_output=True, text=True, check=True).stdout


def nameless(instance: bothways.Instance) -> bothways.Instance:
    return bothways.Instance(instance.grid, instance.starts, instance.goals)


def test_a_scenario_is_solvable_and_depends_only_on_its_seed() -> None:
    grid = bothways.generate_map(size=(12, 9), walls=10, seed=3)
    one, same, other = (bothways.generate_scenario(grid, 8, seed=seed) for seed in (1, 1, 2))
    assert (len(grid[0]), len(grid), len(one.starts)) == (12, 9, 8)
    assert one == same != other
    assert bothways.solve(one).status == "optimal"


def test_puzzles_have_the_length_asked_for() -> None:
    maze = bothways.generate_maze(size=(7, 6), steps=12, no_following=True)
    assert bothways.solve(maze, no_following=True).makespan == 12
    puzzle = bothways.generate_hop(size=(5, 5), pieces=3, moves=5, chains=True)
    assert bothways.hop(puzzle, chains=True).length == 5


def test_the_defaults_are_the_commands() -> None:
    assert bothways.generate_map() == command("generate map").replace("@", "#").split()[7:]
    assert bothways.generate_maze() == nameless(bothways.Instance.parse(command("generate maze")))
    assert bothways.generate_hop() == bothways.Puzzle.parse(command("generate hop"))
    files = {"halloween": bothways.generate_halloween(), "solitaire": bothways.generate_solitaire()}
    for problem, (cases, answers) in files.items():
        assert cases == command(f"generate {problem}")
        assert answers == command(f"judge {problem}", cases)


def test_a_request_that_cannot_be_met_says_why() -> None:
    with pytest.raises(ValueError, match="room for"):
        bothways.generate_scenario("...", 5)
    with pytest.raises(ValueError, match="size"):
        bothways.generate_map(size=(-1, 4))
    with pytest.raises(RuntimeError, match="time limit"):
        bothways.generate_maze(hard=True, time_limit=0)


def test_saved_problems_load_again(tmp_path: Path) -> None:
    maze, puzzle = bothways.generate_maze(size=(8, 6)), bothways.generate_hop(moves=3)
    maze.save(tmp_path / "a.map")
    for file in [tmp_path / name for name in ("a.txt", "a.yaml", "a.scen")]:
        maze.save(file)
        assert nameless(bothways.load(file)) == maze
    puzzle.save(tmp_path / "hop.txt")
    assert bothways.load_puzzle(tmp_path / "hop.txt") == puzzle
    with pytest.raises(ValueError, match=r"a\.txt"):
        bothways.Instance(".", [(0, 0)], [(0, 0)]).save(tmp_path / "a.txt")
    assert nameless(bothways.load(tmp_path / "a.txt")) == maze
