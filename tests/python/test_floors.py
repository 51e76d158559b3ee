"""Floors from files, and robots from data frames."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import bothways
from bothways import Instance

EXAMPLES = Path(__file__).parents[2] / "examples"
DEPOT, ROBOTS = EXAMPLES / "depot.yaml", EXAMPLES / "depot.csv"


def test_data_frames_stand_for_tables_grids_and_cells() -> None:
    pandas = pytest.importorskip("pandas")
    from_frame = bothways.load(DEPOT, pandas.read_csv(ROBOTS), cell_size=0.5)
    assert from_frame == bothways.load(DEPOT, ROBOTS, cell_size="50cm")

    robots = pandas.DataFrame({"x": [0, 2], "y": [0, 0], "to_x": [1, None], "to_y": [0, None]})
    walls = pandas.DataFrame([[0, 0, 0], [1, 0, 1]])
    built = Instance(walls, robots[["x", "y"]], robots[["to_x", "to_y"]])
    assert built == Instance("...\n#.#", np.array([[0.0, 0.0], [2.0, 0.0]]), [(1, 0), None])


def test_metres_outlive_a_pickle() -> None:
    floor = pickle.loads(pickle.dumps(bothways.load_floor(DEPOT, cell_size=0.5)))
    assert "<iframe" in floor._repr_html_()
    result = bothways.solve(Instance(floor, floor.to_cells([(1.9, -0.9)]), [None]))
    assert pickle.loads(pickle.dumps(result)).to_metres() == [[(1.75, -0.75)]]
    with pytest.raises(ValueError, match="off the map"):
        floor.to_cells([(2.1, 0)])
    with pytest.raises(ValueError, match="only a ROS map"):
        bothways.solve(Instance.parse("aA")).to_metres()


def test_a_generated_floor_has_the_jobs_asked_for() -> None:
    floor = bothways.generate_floor(agents=5, via=2, idle=1, fixed=1, charging=2)
    assert [len(cells) for cells in floor.via] == [2, 0, 0, 0, 0]
    assert [len(cells or []) for cells in floor.potential_goals] == [0, 2, 2, 0, 0]
    assert floor.fixed == [False, False, False, False, True]
    with pytest.raises(ValueError, match="has lanes"):
        bothways.generate_scenario(floor, 3)
