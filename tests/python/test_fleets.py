"""Lanes, jobs, rotations and objectives."""

import pickle
from pathlib import Path

import pytest

import bothways
from bothways import Instance

FLOOR = Path(__file__).parents[2] / "examples" / "floor.yaml"


def test_a_floor_is_the_same_from_values_a_file_and_a_pickle(tmp_path: Path) -> None:
    loaded = bothways.load(FLOOR)
    chargers = [(10, 1), (10, 2), (10, 3)]
    built = Instance(
        loaded.grid,
        loaded.starts,
        [(10, 4), (0, 4), None, None, None, None],
        loaded.names,
        via={"picker": [(5, 2)]},
        potential_goals={2: chargers, "drained": chargers},
        fixed=[False] * 5 + [True],
    )
    built.save(tmp_path / "floor.yaml")
    assert loaded == built == pickle.loads(pickle.dumps(built))
    assert bothways.load(tmp_path / "floor.yaml") == loaded
    assert loaded.grid[0] == "...>>>>>..."
    assert loaded.potential_goals == [None, None, chargers, chargers, None, None]
    assert "<iframe" in loaded._repr_html_()
    with pytest.raises(ValueError, match="cannot say that agent picker has via cells"):
        built.save(tmp_path / "floor.scen")


def test_a_result_speaks_of_its_objective() -> None:
    # The long trip crosses a queue of three, which it must hold up or wait for.
    instance = Instance(
        ["###.####", "###.####", "###.####", "........", "###.####", "###.####", "###.####"],
        starts=[(2, 3), (3, 2), (3, 1), (3, 0)],
        goals=[(7, 3), (3, 6), (3, 5), (3, 4)],
    )
    quick = bothways.solve(instance)
    cheap = bothways.solve(instance, objective="sum-of-costs")
    assert (quick.objective, quick.makespan, quick.sum_of_costs) == ("makespan", 5, 20)
    assert (cheap.status, cheap.lower_bound, cheap.gap) == ("optimal", 20, 0)
    assert (cheap.sum_of_distances, cheap.sum_of_moves, cheap.max_steps) == (17, 17, None)
    assert repr(pickle.loads(pickle.dumps(cheap))) == repr(cheap)
    assert "sum_of_costs=20" in repr(cheap)


def test_a_ring_cannot_turn_without_rotations() -> None:
    ring = [(0, 0), (1, 0), (1, 1), (0, 1)]
    instance = Instance("..\n..", ring, ring[1:] + ring[:1])
    turned = bothways.solve(instance).to_array()
    assert bothways.solve(instance, no_rotations=True).status == "unsolvable"
    with pytest.raises(bothways.InvalidPlanError):
        bothways.check(instance, turned, no_rotations=True)
