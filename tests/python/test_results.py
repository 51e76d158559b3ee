"""Solving, checking, saving and pickling."""

import html
import json
import pickle
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import bothways
from bothways import Instance, Puzzle

PASSING = Instance(["...", "#.#"], [(0, 0), (2, 0)], [(2, 0), (0, 0)], names=["left", "right"])
LEAPFROG = Puzzle.parse("oo.o.\n\n.o.oo")


def test_a_result_has_the_plan_and_its_bounds() -> None:
    result = bothways.solve(Instance.parse("a..A\nbB#."))
    assert (result.status, result.makespan, result.lower_bound) == ("optimal", 3, 3)
    assert (result.sum_of_costs, result.stopped_by) == (4, None)
    assert result.paths == [[(0, 0), (1, 0), (2, 0), (3, 0)], [(0, 1), (1, 1)]]
    assert result.to_array().tolist()[1] == [[0, 1], [1, 1], [1, 1], [1, 1]]
    assert result.proof == {"kind": "distance", "agent": 0, "steps": 3}
    assert repr(result) == f"<FleetResult optimal makespan=3 lower_bound=3: {result.reason}>"


def test_results_without_a_plan_say_why() -> None:
    cut_off = bothways.solve(Instance.parse("a#A"))
    assert (cut_off.status, cut_off.lower_bound, cut_off.paths) == ("unsolvable", None, None)
    with pytest.raises(ValueError, match="no plan"):
        cut_off.to_array()
    short = bothways.solve(Instance.parse("a..A"), max_steps=2)
    assert (short.status, short.lower_bound, short.stopped_by) == ("unknown", 3, "max_steps")


def test_keywords_change_the_rules() -> None:
    train = Instance("....", [(0, 0), (1, 0)], [(2, 0), (3, 0)])
    assert bothways.solve(train, memory_limit="1G", threads=1, time_limit=None).makespan == 2
    assert bothways.solve(train, no_following=True, engine="bfs").makespan == 3
    shared = Instance("...", [(0, 0), (2, 0)], [(1, 0), (1, 0)])
    assert bothways.solve(shared, vanish=True).makespan == 2
    with pytest.raises(ValueError, match=r"goals: agents 0 and 1 share .* vanish=True"):
        bothways.solve(shared)


def test_hop_takes_its_rules() -> None:
    assert bothways.hop(LEAPFROG).length == 2
    assert bothways.hop(LEAPFROG, chains=True).moves == [[(0, 0), (2, 0), (4, 0)]]
    diagonal = Puzzle.parse("o.\n..\n\n..\n.o")
    assert [
        bothways.hop(diagonal, directions=6).length,
        bothways.hop(diagonal, directions=8).length,
    ] == [2, 1]


def test_check_measures_a_valid_plan_and_locates_a_fault() -> None:
    slow = bothways.check(Instance.parse("aA"), [[(0, 0), (0, 0), (1, 0)]])
    assert (slow.status, slow.makespan, slow.lower_bound) == ("feasible", 2, 1)
    assert bothways.check(PASSING, bothways.solve(PASSING).to_array()).makespan == 4
    with pytest.raises(bothways.InvalidPlanError, match="left and right are both at") as caught:
        bothways.check(PASSING, [[(0, 0), (1, 0), (2, 0)], [(2, 0), (1, 0), (0, 0)]])
    fault = pickle.loads(pickle.dumps(caught.value))
    assert (fault.step, fault.agents, fault.cell) == (1, [0, 1], (1, 0))
    with pytest.raises(bothways.InvalidPlanError, match=r"leaves the map at \(-1, 0\)"):
        bothways.check(Instance.parse("aA"), [[(0, 0), (-1, 0)]])


def test_a_plan_may_be_any_array_of_whole_numbers() -> None:
    result = bothways.solve(PASSING)
    array = result.to_array()
    forms: list[Any] = [array.astype(code) for code in ("u1", ">i2", "i8", "u8")]
    for form in [*forms, np.asfortranarray(array)]:
        assert bothways.check(PASSING, form).paths == result.paths
    with pytest.raises(ValueError, match="agent 0 at step 0"):
        bothways.check(PASSING, array.astype("i8") + 2**32)
    with pytest.raises(TypeError, match="whole numbers"):
        bothways.check(PASSING, array.astype("f8"))


@pytest.mark.parametrize("extension", ["json", "yaml", "csv", "txt", "paths"])
def test_a_saved_plan_reads_back(tmp_path: Path, extension: str) -> None:
    result, file = bothways.solve(PASSING), tmp_path / f"plan.{extension}"
    result.save(file)
    assert bothways.check(PASSING, file).paths == result.paths


def test_pictures_are_saved_and_bad_places_refused(tmp_path: Path) -> None:
    result = bothways.hop(LEAPFROG)
    for name, start in {"a.html": b"<!doctype", "a.svg": b"<svg", "a.gif": b"GIF89a"}.items():
        result.save(tmp_path / name)
        assert (tmp_path / name).read_bytes().startswith(start)
    assert html.escape((tmp_path / "a.html").read_text("utf-8")) in result._repr_html_()
    with pytest.raises(ValueError, match="no fleet plan"):
        result.save(tmp_path / "a.csv")
    with pytest.raises(ValueError, match="extension"):
        result.save(tmp_path / "a.png")
    with pytest.raises(FileNotFoundError):
        result.save(tmp_path / "missing" / "a.json")


def test_a_loaded_result_is_checked(tmp_path: Path) -> None:
    result, file = bothways.solve(PASSING), tmp_path / "plan.json"
    result.save(file)
    assert bothways.load_result(file).to_json() == result.to_json()
    file.write_text(json.dumps(json.loads(result.to_json()) | {"makespan": 3}))
    with pytest.raises(ValueError, match="makespan"):
        bothways.load_result(file)


def test_a_loaded_result_is_optimal_only_if_verified(tmp_path: Path) -> None:
    there, back = [(0, 0), (1, 0), (2, 0)], [(2, 0), (1, 0), (0, 0)]
    dawdling = bothways.check(Instance.parse("a.A"), [there + back[1:] + there[1:]])
    forgery = {
        "status": "optimal",
        "lower_bound": 6,
        "proof": {"kind": "search", "agents": [0], "steps": 6},
    }
    file = tmp_path / "plan.json"
    file.write_text(json.dumps(json.loads(dawdling.to_json()) | forgery))
    with pytest.raises(ValueError, match="the proof fails"):
        bothways.load_result(file)
    with pytest.warns(UserWarning, match="not verified"):
        loaded = bothways.load_result(file, time_limit=0)
    assert (loaded.status, loaded.lower_bound, loaded.stopped_by) == ("feasible", 2, "time_limit")


def test_instances_and_results_pickle() -> None:
    fleet, hop = bothways.solve(PASSING, no_following=True), bothways.hop(LEAPFROG, chains=True)
    unknown = bothways.solve(PASSING, max_steps=1)
    instance, puzzle, *results = pickle.loads(
        pickle.dumps([PASSING, LEAPFROG, fleet, hop, unknown])
    )
    assert instance == results[0].instance == PASSING
    assert puzzle == results[1].puzzle == LEAPFROG
    assert [it.to_json() for it in results] == [it.to_json() for it in (fleet, hop, unknown)]


def test_the_package_installs_the_command(tmp_path: Path) -> None:
    (tmp_path / "maze.txt").write_text("a#A\n")
    command = ["bothways", "solve", "maze.txt", "--json"]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    assert (ended.returncode, json.loads(ended.stdout)["status"]) == (3, "unsolvable")
