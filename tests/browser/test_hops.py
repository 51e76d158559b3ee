"""How a hop puzzle's board and moves are shown."""

import math
from xml.etree import ElementTree

import pytest
from viewer import COLOURS, GREY, Viewer

# The one shortest plan: a double jump, and then a step.
CHAIN = "oo.o.\n###.#\n\n.o..o\n###o#\n"


def test_each_jump_has_its_time_at_the_chosen_speed(viewer: Viewer) -> None:
    viewer.page.clock.install(time=0)
    viewer.page.clock.pause_at(1)
    viewer.solve(CHAIN, "hop --chains")
    viewer.page.select_option("#speed", "0.5")
    viewer.page.click("#forward")
    viewer.page.clock.run_for(800)
    assert viewer.colours("pieces", [(2, 0.3), (4, 0.3)]) == [COLOURS[0], None]
    viewer.page.clock.run_for(900)
    assert viewer.colours("pieces", [(2, 0.3), (4, 0.3)]) == [None, COLOURS[0]]


def test_at_rest_the_whole_move_is_drawn_and_told_and_no_other(viewer: Viewer) -> None:
    viewer.solve(CHAIN, "hop --chains")
    start, first_arc, landing, second_arc = (-0.216, 0), (1, -0.55), (2, 0.1), (3, -0.55)
    viewer.scrub(1)
    assert viewer.text("move") == "(0, 0) jumps to (2, 0), then (4, 0)"
    assert viewer.colours("pieces", [start, first_arc, landing, second_arc]) == [COLOURS[0]] * 4
    viewer.scrub(2)
    assert viewer.text("move") == "(3, 0) steps to (3, 1)"
    assert viewer.colours("pieces", [start, first_arc, landing, second_arc]) == [None] * 4


def test_goals_belong_to_no_one_piece(viewer: Viewer) -> None:
    viewer.solve(CHAIN, "hop --chains")
    assert viewer.colours("board", [(1.42, 0), (4.42, 0), (3.42, 1)]) == [GREY] * 3
    viewer.press("n")
    assert "Goal" not in viewer.table("trip")


def test_congestion_counts_moves(viewer: Viewer) -> None:
    viewer.solve(CHAIN, "hop --chains")
    viewer.page.check("#heat")
    assert viewer.links("busiest") == ["(3, 0): 2", "(0, 0): 1"]


def test_a_board_of_six_directions_is_hexagonal(viewer: Viewer) -> None:
    viewer.solve("#o.\n...\n..#\n\n#..\n...\n.o#\n", "hop --directions 6 -o still.svg -o play.gif")
    ring = [(2, 1), (1, 2), (0, 2), (0, 1), (1, 0), (2, 0)]
    for turn, cell in enumerate(ring):
        angle = turn * math.pi / 3
        viewer.page.mouse.move(*viewer.pixel((1.5 + math.cos(angle), 0.866 + math.sin(angle))))
        assert viewer.text("pointed").startswith(str(cell))
    assert viewer.colours("pieces", [(1, 0)]) == [COLOURS[0]]
    assert viewer.pixel((1.5, 0.866)) == pytest.approx(viewer.middle(), abs=1)

    tiles = ElementTree.parse(viewer.folder / "still.svg").findall("*[@id='lattice']/*")
    floor = [tile for tile in tiles if tile.attrib["fill"] == "#ffffff"]
    assert [len(tile.attrib["points"].split()) for tile in floor] == [6] * 7


def test_the_stills_border_lies_beneath_the_move_numbers(viewer: Viewer) -> None:
    viewer.solve(CHAIN, "hop --chains -o still.svg")
    still = ElementTree.parse(viewer.folder / "still.svg").getroot()
    layers = [layer.get("id") for layer in still if layer.find("{*}polyline") is not None]
    order = [layer.get("id") for layer in still]
    assert "edge" in layers
    assert all(order.index(layer) < order.index("moves") for layer in layers)
