"""Finding, selecting and following one agent, and reading the marks around it."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect
from viewer import COLOURS, SELECTION, Viewer, fleet

CROSSING = "a...A\n.....\nB...b\n"


def open_long_trips(viewer: Viewer) -> None:
    """Forty agents, each along its own row of a board too wide to watch."""
    agents = [{"name": f"robot{700 + y}", "start": [0, y], "goal": [399, y]} for y in range(40)]
    viewer.open("solve fleet.yaml", {"fleet.yaml": fleet(400, 40, agents)})


def test_an_agent_is_found_by_name_or_number_and_followed(viewer: Viewer) -> None:
    open_long_trips(viewer)
    for typed, name in [("Robot705", "robot705"), ("agent 712", "robot712"), ("731", "robot731")]:
        viewer.press("/")
        viewer.page.keyboard.type(typed)
        viewer.press("Enter")
        assert viewer.text("name") == f"Agent {name}"
    # The letters and digits were no shortcuts.
    expect(viewer.page.locator("#goals")).to_be_checked()
    expect(viewer.page.locator("#follow")).to_be_checked()
    for step in (0, 200, 399):
        viewer.scrub(step)
        assert viewer.pixel((step, 31)) == pytest.approx(viewer.middle(), abs=1)
    assert viewer.pixel((1, 0))[0] - viewer.pixel((0, 0))[0] >= 16

    viewer.page.uncheck("#follow")
    viewer.scrub(0)
    assert viewer.pixel((399, 31)) == pytest.approx(viewer.middle(), abs=1)
    viewer.press("l", "Shift+ArrowRight")
    expect(viewer.page.locator("#follow")).not_to_be_checked()

    viewer.page.fill("#search", "nobody")
    expect(viewer.page.locator("#unfound")).to_be_visible()
    expect(viewer.page.locator("#agent")).to_be_hidden()


def test_a_selection_by_key_comes_into_view(viewer: Viewer) -> None:
    open_long_trips(viewer)
    viewer.press("+", "+", "+", "n")
    assert viewer.pixel((0, 0)) == pytest.approx(viewer.middle(), abs=1)


def test_the_selection_is_drawn_unlike_the_proofs_agent(viewer: Viewer) -> None:
    viewer.solve("a.....A\n.......\nb...B..\n")
    viewer.page.mouse.click(*viewer.pixel((0, 2)))
    along = [1 + part / 20 for part in range(20)]
    assert set(viewer.colours("board", [(x, 0) for x in along])) == {COLOURS[0]}
    dashes = viewer.colours("board", [(x, 2) for x in along])
    assert SELECTION in dashes
    assert COLOURS[1] not in dashes
    corners = viewer.colours("pieces", [(0.48, y + 0.4) for y in (0, 2)])
    assert corners == [None, SELECTION]


def test_a_press_selects_a_piece_or_its_goal_and_a_drag_does_not(viewer: Viewer) -> None:
    viewer.solve(CROSSING)
    mouse = viewer.page.mouse
    mouse.move(*viewer.pixel((0, 0)))
    mouse.down()
    assert viewer.text("name") == "Agent a"
    viewer.press("ArrowRight", "ArrowRight")
    viewer.settle()
    mouse.up()
    expect(viewer.page.locator("#agent")).to_be_visible()

    mouse.click(*viewer.pixel((0, 2)))
    assert viewer.text("name") == "Agent b"
    mouse.move(*viewer.pixel((4, 0)))
    mouse.down()
    mouse.move(*viewer.pixel((4, 0.5)))
    mouse.up()
    assert viewer.text("name") == "Agent b"
    mouse.click(*viewer.pixel((2, 1)))
    expect(viewer.page.locator("#agent")).to_be_hidden()


def test_the_hover_label_keeps_up_with_the_step_and_the_view(viewer: Viewer) -> None:
    viewer.solve(CROSSING)
    viewer.page.mouse.move(*viewer.pixel((4, 0)))
    assert viewer.text("pointed") == "(4, 0) · goal of a"
    viewer.press("End")
    assert viewer.text("pointed") == "(4, 0) · Agent a · goal of a"
    viewer.press("Shift+ArrowLeft", "Shift+ArrowLeft")
    assert viewer.text("pointed") == "(3, 0)"


def test_labels_agree_with_the_names_in_the_page_and_the_still(viewer: Viewer) -> None:
    names = ["robot1", "robot2", "robot3", "2"]
    agents = [{"name": name, "start": [0, y], "goal": [2, y]} for y, name in enumerate(names)]
    viewer.open("solve fleet.yaml -o still.svg", {"fleet.yaml": fleet(3, 4, agents)})
    labels = viewer.page.evaluate("viewer.scene.tracks.map((track) => track.label)")
    assert labels == ["1", "r2", "3", "2"]
    texts = ElementTree.parse(viewer.folder / "still.svg").findall("*[@id='pieces']/{*}text")
    texts.sort(key=lambda text: float(text.attrib["y"]))
    assert [text.text for text in texts] == labels


def test_two_agents_on_one_cell_are_both_seen_and_selected(viewer: Viewer) -> None:
    plan = "".join(f"{step}:({step},0),({4 - step},0),\n" for step in range(4))
    files = {"maze.txt": "aB.Ab\n", "plan.txt": plan}
    viewer.open("view maze.txt --plan plan.txt -o still.svg", files)
    assert viewer.colours("pieces", [(1.755, 0.16), (2.245, 0.16)]) == COLOURS[:2]
    for x, name in [(1.8, "a"), (2.2, "b")]:
        viewer.page.mouse.click(*viewer.pixel((x, 0)))
        assert viewer.text("name") == f"Agent {name}"
    texts = ElementTree.parse(viewer.folder / "still.svg").findall("*[@id='pieces']/{*}text")
    assert len({text.attrib["x"] for text in texts}) == 2


def test_the_key_explains_the_marks_that_are_on_the_page(viewer: Viewer) -> None:
    viewer.solve(CROSSING)
    assert "An agent of the proof" in viewer.text("key")
    assert "fault" not in viewer.text("key")
    viewer.solve("o.\n\n.o\n", "hop")
    assert "A goal, for any piece" in viewer.text("key")
    assert "agent" not in viewer.text("key")


def test_congestion_has_numbers_and_hides_nothing(viewer: Viewer) -> None:
    plan = "Agent 0: (0,0)->(0,1)->(0,1)->(0,1)->(0,2)->\n"
    viewer.open("view maze.txt --plan plan.txt", {"maze.txt": "a.A.\n", "plan.txt": plan})
    viewer.page.check("#heat")
    expect(viewer.page.locator("#focus")).to_be_checked()
    assert viewer.colours("pieces", [(0.22, 0)]) == [COLOURS[0]]
    assert viewer.links("busiest") == ["(1, 0): 3", "(0, 0): 1"]
    viewer.page.mouse.move(*viewer.pixel((1, 0)))
    assert viewer.text("pointed") == "(1, 0) · congestion 3"
    viewer.press("f", "c")
    expect(viewer.page.locator("#focus")).not_to_be_checked()


def test_every_wait_is_listed_and_leads_to_its_step(viewer: Viewer) -> None:
    plan = "".join(f"{step}:({step // 2},0),\n" for step in range(41))
    viewer.open("view maze.txt --plan plan.txt", {"maze.txt": f"a{'.' * 19}A\n", "plan.txt": plan})
    viewer.press("n")
    assert viewer.links("waits") == [str(step) for step in range(1, 40, 2)]
    viewer.page.locator("#waits button").last.click()
    assert viewer.text("clock") == "Step 39 / 40"
    assert "not proven" in viewer.text("headline")
