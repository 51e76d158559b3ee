"""The page on a telephone."""

from collections.abc import Mapping, Sequence
from typing import Any

import pytest
from playwright.sync_api import expect
from viewer import Viewer

FLOOR = "a......A\n" + "........\n" * 6 + "B......b\n"


@pytest.fixture
def screen() -> Mapping[str, Any]:
    return {"viewport": {"width": 390, "height": 720}, "has_touch": True}


def touch(viewer: Viewer, *moments: Sequence[tuple[float, float]]) -> None:
    """Puts fingers down, moves and lifts them. Their places count from the middle of the stage."""
    session, (x, y) = viewer.page.context.new_cdp_session(viewer.page), viewer.middle()
    kinds = ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"]
    for kind, fingers in zip(kinds, [*moments, []], strict=True):
        points = [{"x": x + dx, "y": y + dy} for dx, dy in fingers]
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def swipe_up(viewer: Viewer) -> None:
    touch(viewer, *([(0, -rise)] for rise in (0, 40, 80, 120)))


def test_a_tapped_agents_details_are_on_the_screen(viewer: Viewer) -> None:
    viewer.solve(FLOOR)
    viewer.page.touchscreen.tap(*viewer.pixel((7, 7)))
    assert viewer.text("name") == "Agent b"
    for name in ["stage", "agent"]:
        expect(viewer.page.locator(f"#{name}")).to_be_in_viewport(ratio=0.99)


def test_a_swipe_over_the_fitted_board_scrolls(viewer: Viewer) -> None:
    viewer.solve(FLOOR)
    swipe_up(viewer)
    expect(viewer.page.locator("header")).not_to_be_in_viewport()
    assert viewer.page.evaluate("viewer.camera.fitted")


def test_a_swipe_over_a_zoomed_board_drags_it(viewer: Viewer) -> None:
    viewer.solve(FLOOR)
    viewer.page.click("#zoom-in")
    x, y = viewer.pixel((3, 3))
    swipe_up(viewer)
    assert viewer.pixel((3, 3)) == pytest.approx((x, y - 120), abs=1)
    assert viewer.page.evaluate("scrollY") == 0


def test_a_pinch_zooms_the_fitted_board(viewer: Viewer) -> None:
    viewer.solve(FLOOR)
    scale = viewer.page.evaluate("viewer.camera.scale")
    touch(viewer, *([(0, -reach), (0, reach)] for reach in (40, 60, 80)))
    assert viewer.page.evaluate("viewer.camera.scale") == pytest.approx(2 * scale, rel=0.05)


def test_show_on_the_map_scrolls_to_the_map(viewer: Viewer) -> None:
    viewer.solve(FLOOR)
    viewer.page.evaluate("document.getElementById('locate').scrollIntoView()")
    expect(viewer.page.locator("#stage")).not_to_be_in_viewport(ratio=0.9)
    viewer.page.click("#locate")
    expect(viewer.page.locator("#stage")).to_be_in_viewport(ratio=0.99)


def test_a_long_title_is_shown_whole(viewer: Viewer) -> None:
    file = "warehouse_with_a_very_long_name_" * 3 + ".txt"
    viewer.open(f"solve {file}", {file: FLOOR})
    assert viewer.text("title") == file
    title = viewer.page.locator("#title")
    assert title.evaluate("(title) => title.scrollWidth <= title.clientWidth")
    expect(title).to_be_in_viewport(ratio=0.99)


def test_controls_that_need_a_plan_are_hidden_without_one(viewer: Viewer) -> None:
    viewer.solve("a.#A\n")
    viewer.press("n", "c", "p")
    viewer.page.get_by_text("Mouse and keys").click()
    for name in ["transport", "paths", "heat", "legend", "follow", "bounds"]:
        expect(viewer.page.locator(f"#{name}")).to_be_hidden()
    expect(viewer.page.get_by_text("Clear the selection")).to_be_visible()
    expect(viewer.page.get_by_text("Play or pause")).to_be_hidden()
