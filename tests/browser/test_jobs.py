"""How lanes, jobs and the objective are shown."""

import json

from viewer import COLOURS, GREY, SELECTION, Viewer

FLOOR = """
map:
  rows: ["..>....", ".......", "...^..."]
agents:
  - {name: picker, start: [0, 0], via: [[6, 0]], goal: [0, 2]}
  - {name: thirsty, start: [5, 1], potentialGoals: [[6, 1], [4, 2]]}
  - {name: idle, start: [1, 2], goal: null}
  - {name: broken, start: [5, 2], fixed: true}
"""


def test_lanes_have_arrows(viewer: Viewer) -> None:
    viewer.open("solve floor.yaml", {"floor.yaml": FLOOR})
    viewer.press("f")
    tips_and_tails = [(2.08, 0), (1.92, 0), (3, 1.92), (3, 2.08)]
    assert viewer.colours("board", tips_and_tails) == [GREY, "#ffffff"] * 2
    assert "A one-way cell" in viewer.text("key")


def test_via_cells_and_lists_of_goals_are_marked_and_named(viewer: Viewer) -> None:
    viewer.open("solve floor.yaml", {"floor.yaml": FLOOR})
    assert viewer.colours("board", [(6.165, -0.165), (4.42, 2)]) == [COLOURS[0], GREY]
    viewer.page.mouse.click(*viewer.pixel((6, 0)))
    assert viewer.text("pointed") == "(6, 0) · via cell of picker"
    assert viewer.table("trip")["Via"] == "(6, 0)"
    viewer.page.mouse.click(*viewer.pixel((4, 2)))
    assert viewer.table("trip")["Goal"] == "(6, 1) or (4, 2)"
    assert viewer.colours("board", [(6.42, 1), (4.42, 2)]) == [SELECTION] * 2


def test_an_idle_agent_is_a_ring_and_a_fixed_one_a_square(viewer: Viewer) -> None:
    viewer.open("solve floor.yaml", {"floor.yaml": FLOOR})
    colours = viewer.colours("pieces", [(1.32, 2), (1, 2.22), (5.3, 2.3)])
    assert colours == [COLOURS[2], "#ffffff", GREY]
    for cell, goal in [((1, 2), "anywhere"), ((5, 2), "none: it is fixed")]:
        viewer.page.mouse.click(*viewer.pixel(cell))
        assert viewer.table("trip")["Goal"] == goal


def test_a_least_sum_of_costs_has_its_own_words_and_its_priced_cells(viewer: Viewer) -> None:
    result = viewer.solve("#b#\na.A\n#B#\n", "solve --objective sum-of-costs")
    table = {"unit": 2, "cells": [[1, 1]], "prices": [[[1, 2]]], "routes": [6, 6]}
    result["proof"] = {"kind": "prices", "steps": 5, **table}
    viewer.open("view priced.json", {"priced.json": json.dumps(result)})
    assert viewer.text("headline") == "Sum of costs 5, and no plan costs less"
    assert [viewer.text(name) for name in ("lower", "upper", "clock")] == ["5", "5", "Step 0 / 3"]
    viewer.page.mouse.move(*viewer.pixel((1, 1)))
    assert viewer.text("pointed") == "(1, 1) · priced at 1.0 steps"
    assert viewer.colours("board", [(1, 1)]) != ["#ffffff"]
    viewer.page.uncheck("#focus")
    assert viewer.colours("board", [(1, 1)]) == ["#ffffff"]
