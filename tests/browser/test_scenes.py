"""What the page says and shows for each kind of result."""

import json
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect
from viewer import ALARM, COLOURS, GREY, Viewer, fleet

import bothways


def test_an_optimal_plan_has_equal_bounds_and_its_critical_trip_marked(viewer: Viewer) -> None:
    viewer.solve("bB...\na...A\n")
    assert [viewer.text(name) for name in ("status", "lower", "upper")] == ["Optimal", "4", "4"]
    assert viewer.text("reason") == "Agent a needs 4 steps alone."
    assert viewer.colours("board", [(2.2, 1), (0.4, 0)]) == [COLOURS[0], "#ffffff"]
    viewer.page.uncheck("#focus")
    assert viewer.colours("board", [(2.2, 1)]) == ["#ffffff"]


def test_a_bottleneck_is_ringed(viewer: Viewer) -> None:
    result = viewer.solve("#b#\na.A\n#B#\n")
    bound = result["makespan"]
    result["proof"] = {"kind": "bottleneck", "cells": [[1, 1]], "agents": [0, 1], "steps": bound}
    viewer.open("view ringed.json", {"ringed.json": json.dumps(result)})
    assert viewer.colours("pieces", [(1.8, 1), (1, 0.2)]) == [ALARM, ALARM]


def test_a_longer_plan_of_another_tool_has_two_bounds(viewer: Viewer) -> None:
    plan = "0:(0,0),\n1:(0,0),\n2:(1,0),\n3:(2,0),\n"
    viewer.open("view maze.txt --plan plan.txt", {"maze.txt": "a.A\n", "plan.txt": plan})
    assert [viewer.text(name) for name in ("status", "lower", "upper")] == ["Feasible", "2", "3"]
    assert viewer.text("headline") == "3 steps, not proven shortest; 50.0% above the bound of 2"


def test_an_invalid_plan_opens_at_its_first_collision(viewer: Viewer) -> None:
    plan = "".join(f"{step}:({step},0),({4 - step},0),\n" for step in range(4))
    viewer.open("view maze.txt --plan plan.txt", {"maze.txt": "aB.Ab\n", "plan.txt": plan})
    assert [viewer.text(name) for name in ("status", "clock")] == ["Invalid", "Step 2 / 3"]
    assert viewer.text("reason") == "At step 2: agents a and b are both at (2, 0)."
    assert viewer.colours("pieces", [(2.8, 0)]) == [ALARM]


def test_a_plan_that_leaves_the_map_is_still_drawn(viewer: Viewer) -> None:
    plan = "0:(0,0),\n1:(900000000,7),\n2:(2,0),\n"
    command = "view maze.txt --plan plan.txt -o plan.gif -o plan.svg"
    viewer.open(command, {"maze.txt": "a.A\n", "plan.txt": plan})
    assert "leaves the map" in viewer.text("reason")
    viewer.press("c", "p", "0", "c", "End")
    assert viewer.pieces(3, 1) == {(2, 0): COLOURS[0]}


def test_without_a_plan_the_instance_and_the_reason_are_shown(viewer: Viewer) -> None:
    viewer.solve("a.#A\n")
    assert viewer.text("status") == "Unsolvable"
    assert viewer.text("reason") == "Walls cut agent a off from its goal."
    expect(viewer.page.locator("#transport")).to_be_hidden()
    viewer.press(" ", "End", "n")
    assert viewer.pieces(4, 1) == {(0, 0): COLOURS[0]}
    assert viewer.table("trip") == {"Start": "(0, 0)", "Goal": "(3, 0)"}


def test_an_agent_vanishes_after_the_step_of_its_arrival(viewer: Viewer) -> None:
    viewer.solve("aA..\nb..B\n", "solve --vanish")
    viewer.scrub(1)
    assert viewer.pieces(4, 2) == {(1, 0): COLOURS[0], (1, 1): COLOURS[1]}
    viewer.scrub(2)
    assert viewer.pieces(4, 2) == {(2, 1): COLOURS[1]}


def test_a_chain_of_jumps_is_one_move(viewer: Viewer) -> None:
    result = viewer.solve("oo.o..\n......\n\n...oo.\n.o....\n", "hop --chains")
    assert any(len(move) > 2 for move in result["moves"])
    cells = {(0, 0), (1, 0), (3, 0)}
    for number, move in enumerate(result["moves"], 1):
        cells ^= {tuple(move[0]), tuple(move[-1])}
        viewer.press("ArrowRight")
        viewer.settle()
        assert viewer.text("clock") == f"Move {number} / {result['length']}"
        assert set(viewer.pieces(6, 2)) == cells


def test_names_stay_text_in_the_page_and_the_still(viewer: Viewer) -> None:
    name, file = "</script><b><!-- script -->&amp;\"'\N{SNOWMAN}", "<b>&lt;<!--script.yaml"
    agent = {"name": name, "start": [0, 0], "goal": [2, 0]}
    instance = fleet(3, 1, [agent])
    viewer.open(f"solve {file} -o still.svg", {file: instance})
    viewer.press("n")
    assert [viewer.text("title"), viewer.text("name")] == [file, f"Agent {name}"]
    assert name in viewer.text("reason")
    expect(viewer.page.locator("b")).to_have_count(0)

    still = ElementTree.parse(viewer.folder / "still.svg")
    assert [title.text for title in still.findall(".//{*}title")] == [file, name]
    assert still.findall(".//{*}b") == []


def test_a_notebook_shows_a_working_viewer(viewer: Viewer) -> None:
    result = bothways.solve(bothways.Instance.parse("a..A"))
    (viewer.folder / "page.html").write_text(result._repr_html_(), "utf-8")
    viewer.page.goto((viewer.folder / "page.html").as_uri())
    frame = viewer.page.frame_locator("iframe")
    frame.locator("#forward").click()
    expect(frame.locator("#clock")).to_have_text("Step 1 / 3")


def test_a_puzzle_and_a_floor_are_drawn_before_they_are_solved(viewer: Viewer) -> None:
    viewer.open("view puzzle.txt --directions 8", {"puzzle.txt": "o..\n\n..o\n"})
    assert [viewer.text("status"), viewer.table("facts")["Directions"]] == ["Not solved", "8"]
    assert viewer.pieces(3, 1) == {(0, 0): COLOURS[0]}
    assert viewer.colours("board", [(2.42, 0)]) == [GREY]
    expect(viewer.page.locator("#transport")).to_be_hidden()

    trips = "".join(f"0\tfloor.map\t3\t2\t0\t{y}\t2\t{y}\t2\n" for y in range(2))
    floor = "type octile\nheight 2\nwidth 3\nmap\n...\n...\n"
    files = {"floor.map": floor, "trips.scen": f"version 1\n{trips}", "maze.txt": "o.O\n"}
    for command in ["view floor.map trips.scen -n 1", "view trips.scen -n 1", "view maze.txt"]:
        viewer.open(command, files)
        assert [viewer.text("status"), viewer.table("facts")["Agents"]] == ["Not solved", "1"]


def test_a_result_is_known_by_its_content(viewer: Viewer) -> None:
    viewer.open("view saved.txt", {"saved.txt": json.dumps(viewer.solve("a.A\n"))})
    assert viewer.text("status") == "Optimal"


@pytest.mark.parametrize(
    ("command", "text"),
    [("solve", "aB.Ab\n##.##\n"), ("hop --chains", "oo.o..\n......\n\n...oo.\n.o....\n")],
)
def test_python_has_the_pages_congestion(viewer: Viewer, command: str, text: str) -> None:
    viewer.solve(text, command)
    rows = bothways.load_result(viewer.folder / "result.json").congestion()
    counts = viewer.page.evaluate("[...viewer.congestion.counts]")
    assert [count for row in rows for count in row] == counts
    assert len(rows) == 2
    assert sum(counts) > 0
