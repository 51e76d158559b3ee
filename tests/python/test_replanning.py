"""Planning again, the order of moves, and statistics."""

from pathlib import Path

import pytest

import bothways

WAREHOUSE = Path(__file__).parents[2] / "examples" / "warehouse.scen"


def test_unchanged_goals_change_no_path() -> None:
    result = bothways.solve(bothways.load(WAREHOUSE, agents=30))
    assert result.kept is None
    while result.makespan:
        instance, rest = result.advance(1)
        result = bothways.solve(instance, initial=rest)
        assert (result.status, result.paths, result.kept) == ("optimal", rest, 30)


def test_advance_drops_visited_cells_and_vanished_agents() -> None:
    instance = bothways.Instance(
        ["....."] * 2, [(0, 0), (0, 1)], [(4, 0), (1, 1)], via={0: [(1, 0), (3, 0)]}
    )
    later, rest = bothways.solve(instance, vanish=True).advance(2)
    assert (later.starts, later.via, rest) == ([(2, 0)], [[(3, 0)]], [[(2, 0), (3, 0), (4, 0)]])


def test_an_initial_plan_may_be_a_result_a_file_or_paths_by_name(tmp_path: Path) -> None:
    instance = bothways.Instance(["...."] * 2, [(0, 0), (3, 1)], [(3, 0), (2, 1)], ["a", "b"])
    first = bothways.solve(instance)
    first.save(tmp_path / "plan.yaml")
    later = bothways.Instance(instance, [(3, 1), (1, 0)], [(1, 1), (3, 0)], ["b", "a"])
    assert bothways.solve(later, initial=first).kept == 1
    assert bothways.solve(later, initial=tmp_path / "plan.yaml").kept == 1
    assert bothways.solve(later, initial={"a": [(2, 0), (3, 0)]}).kept == 1
    with pytest.raises(ValueError, match="another floor: its map is 4 x 2"):
        bothways.solve(bothways.Instance.parse("a.A"), initial=first)
    with pytest.raises(ValueError, match="initial: there is no plan"):
        bothways.solve(later, initial=bothways.solve(bothways.Instance.parse("a#A")))


def test_a_ring_is_reported() -> None:
    corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
    result = bothways.solve(bothways.Instance([".."] * 2, corners, corners[1:] + corners[:1]))
    with pytest.warns(UserWarning, match="no-rotations"):
        assert result.dependencies()["rings"] == [[[0, 0], [1, 0], [2, 0], [3, 0]]]


def test_statistics_stay_out_of_the_saved_result() -> None:
    result = bothways.solve(bothways.Instance.parse("a..A"), engine="bfs")
    assert result.stats is not None
    assert (result.stats["forward_layers"], result.stats["met_at"]) == ([1, 1, 1], [3, 0])
    assert "stats" not in result.to_json()
