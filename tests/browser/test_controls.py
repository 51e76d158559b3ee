"""Playing, stepping, zooming and selecting, by mouse and by keyboard."""

import pytest
from playwright.sync_api import expect
from viewer import COLOURS, SELECTION, Viewer

MAZE = "#######\n#aB.Ab#\n###.###\n#c...C#\n#######\n"


def test_the_positions_shown_at_each_step_are_the_plans(viewer: Viewer) -> None:
    result = viewer.solve(MAZE)
    for step in range(result["makespan"] + 1):
        cells = [tuple(path[min(step, len(path) - 1)]) for path in result["paths"]]
        assert viewer.text("clock") == f"Step {step} / {result['makespan']}"
        assert viewer.pieces(7, 5) == dict(zip(cells, COLOURS, strict=False))
        viewer.page.click("#forward")
        viewer.settle()


def test_buttons_keys_and_the_slider_move_the_clock(viewer: Viewer) -> None:
    last = viewer.solve(MAZE)["makespan"]
    for key, step in [("End", last), ("ArrowRight", last), ("ArrowLeft", last - 1), ("Home", 0)]:
        viewer.press(key)
        assert viewer.text("clock") == f"Step {step} / {last}"
    viewer.scrub(3)
    viewer.page.click("#back")
    viewer.press("ArrowLeft")
    assert viewer.page.input_value("#scrub") == "1"


def test_playing_passes_between_cells_and_a_pause_ends_on_a_step(viewer: Viewer) -> None:
    viewer.page.clock.install(time=0)
    viewer.page.clock.pause_at(1)
    last = viewer.solve("a.......A\n")["makespan"]
    viewer.page.click("#play")
    viewer.page.clock.run_for(1000)
    assert viewer.colours("pieces", [(2.5, -0.26), (3, -0.26)]) == [COLOURS[0], None]
    viewer.press(" ")
    viewer.page.clock.run_for(1000)
    assert viewer.pieces(9, 1) == {(3, 0): COLOURS[0]}

    viewer.page.select_option("#speed", "0.5")
    viewer.press("]", "]", " ")
    assert viewer.page.input_value("#speed") == "2"
    viewer.page.clock.run_for(500)
    assert viewer.text("clock") == f"Step 6 / {last}"
    viewer.page.clock.run_for(1000)
    assert viewer.pieces(9, 1) == {(8, 0): COLOURS[0]}
    expect(viewer.page.locator("#play")).to_have_attribute("aria-label", "Play")


def test_the_wheel_zooms_about_the_pointer_and_a_drag_pans(viewer: Viewer) -> None:
    viewer.solve("a" + "." * 30 + "A\n" + ("." * 32 + "\n") * 20)
    mouse, (x, y), corner = viewer.page.mouse, viewer.pixel((9, 9)), viewer.pixel((0, 0))
    mouse.move(x, y)
    assert viewer.text("pointed") == "(9, 9)"
    mouse.wheel(0, -200)
    viewer.page.evaluate("() => new Promise(requestAnimationFrame)")
    assert viewer.pixel((9, 9)) == pytest.approx((x, y), abs=1)
    assert x - viewer.pixel((0, 0))[0] == pytest.approx(1.5 * (x - corner[0]), abs=1)

    mouse.down()
    mouse.move(x + 50, y + 30, steps=3)
    mouse.up()
    assert viewer.pixel((9, 9)) == pytest.approx((x + 50, y + 30), abs=2)
    viewer.press("Shift+ArrowRight")
    assert viewer.pixel((9, 9)) == pytest.approx((x - 30, y + 30), abs=2)
    viewer.page.click("#fit")
    assert viewer.pixel((0, 0)) == corner
    viewer.press("+")
    assert viewer.pixel((0, 0)) < corner
    viewer.press("-")
    assert viewer.pixel((0, 0)) == pytest.approx(corner)


def test_a_click_on_an_agent_shows_its_trip_and_waits(viewer: Viewer) -> None:
    plan = "Agent 0: (0,0)->(0,1)->(0,1)->(0,1)->(0,2)->(0,2)->(0,3)->\nAgent 1: (1,0)->(1,1)->\n"
    viewer.open("view maze.txt --plan plan.txt", {"maze.txt": "a..A\nbB..\n", "plan.txt": plan})
    viewer.press("f")
    assert viewer.colours("board", [(1.4, 0)]) == ["#ffffff"]
    viewer.page.mouse.click(*viewer.pixel((0, 0)))
    viewer.scrub(4)
    assert viewer.text("name") == "Agent a"
    assert viewer.table("trip") == {
        "Start": "(0, 0)",
        "Goal": "(3, 0)",
        "Now": "(2, 0)",
        "Last move": "6",
        "Waits": "3",
    }
    assert viewer.links("waits") == ["2\N{EN DASH}3", "5"]
    assert SELECTION in viewer.colours("board", [(1.4, 0), (1.5, 0), (1.6, 0)])
    viewer.press("n")
    assert viewer.text("name") == "Agent b"
    viewer.press("Escape")
    expect(viewer.page.locator("#agent")).to_be_hidden()


def test_the_heat_map_is_hottest_where_most_time_is_spent(viewer: Viewer) -> None:
    plan = "Agent 0: (0,0)->(0,1)->(0,1)->(0,1)->(0,2)->\n"
    viewer.open("view maze.txt --plan plan.txt", {"maze.txt": "a.A.\n", "plan.txt": plan})
    viewer.page.check("#heat")
    assert viewer.text("hottest") == "3"
    shades = viewer.colours("board", [(x, -0.4) for x in (0, 1, 3)])
    assert shades == ["#fde9a9", "#1b0c42", "#ffffff"]


def test_the_theme_follows_the_system_and_the_button(viewer: Viewer) -> None:
    viewer.page.emulate_media(color_scheme="dark")
    viewer.solve(MAZE)
    assert viewer.colours("board", [(0.2, 0.2)]) == ["#394353"]
    viewer.page.click("#theme")
    assert viewer.colours("board", [(0.2, 0.2)]) == ["#c3cad5"]


def test_everything_fits_a_narrow_window(viewer: Viewer) -> None:
    viewer.page.set_viewport_size({"width": 320, "height": 600})
    viewer.solve(MAZE)
    assert viewer.page.evaluate("document.documentElement.scrollWidth") == 320
    for name in ["play", "scrub", "speed", "stage", "status"]:
        expect(viewer.page.locator(f"#{name}")).to_be_in_viewport(ratio=0.99)
    assert len(viewer.pieces(7, 5)) == 3
