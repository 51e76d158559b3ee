"""Opens pages that the command writes in a real browser, and watches them for misbehaviour."""

import os
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pytest
from playwright.sync_api import Browser, sync_playwright
from viewer import Viewer

# Keeps the browser from calling home, so that every request seen is the page's own.
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


@pytest.fixture(scope="module")
def browser() -> Iterator[Browser]:
    names = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        message = "the browser tests need Chromium on PATH, or its path in CHROMIUM"
        if os.environ.get("CI") == "true":
            pytest.fail(message, pytrace=False)
        pytest.skip(f"skipped: {message}")
    # Chromium refuses to start its sandbox as root.
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=QUIET, chromium_sandbox=not as_root
        )


@pytest.fixture
def screen() -> Mapping[str, Any]:
    return {"viewport": {"width": 1100, "height": 700}}


@pytest.fixture
def viewer(browser: Browser, screen: Mapping[str, Any], tmp_path: Path) -> Iterator[Viewer]:
    page = browser.new_page(**screen)
    problems: list[str] = []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", lambda error: problems.append(error.message))
    requests: list[str] = []
    page.on("request", lambda request: requests.append(request.url))
    yield Viewer(page, tmp_path)
    page.close()
    assert problems == []
    assert set(requests) == {(tmp_path / "page.html").as_uri()}
