"""The page as a test sees it: words, and colours at cells."""

import json
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

# The first six agents' colours, and that of the ring around a fault or bottleneck.
COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00"]
ALARM = "#c4320a"
# The colours of the selection, and of what belongs to no one piece.
SELECTION, GREY = "#7a1fe0", "#6b7686"

READ_COLOURS = """([layer, points]) => {
    viewer.draw();
    const canvas = document.getElementById(layer);
    const copy = new OffscreenCanvas(canvas.width, canvas.height);
    const context = copy.getContext("2d", { willReadFrequently: true });
    context.drawImage(canvas, 0, 0);
    return points.map((point) => {
        const [x, y] = viewer.camera.toScreen(point);
        return [...context.getImageData(x, y, 1, 1).data];
    });
}"""


def fleet(width: int, height: int, agents: list[dict[str, Any]]) -> str:
    """A YAML instance on an empty floor."""
    return json.dumps({"map": {"dimensions": [width, height], "obstacles": []}, "agents": agents})


@dataclass
class Viewer:
    page: Page
    folder: Path

    def open(self, command: str, files: dict[str, str]) -> None:
        """Runs a command on some input files, and opens the page that it writes."""
        for name, text in files.items():
            (self.folder / name).write_text(text, encoding="utf-8")
        (self.folder / "page.html").unlink(missing_ok=True)
        arguments = [sys.executable, "-m", "bothways", *command.split(), "-o", "page.html"]
        ended = subprocess.run(arguments, cwd=self.folder, capture_output=True, check=False)
        assert (self.folder / "page.html").exists(), ended.stderr
        self.page.goto((self.folder / "page.html").as_uri())

    def solve(self, text: str, command: str = "solve") -> dict[str, Any]:
        """Opens the page of a drawn problem, and returns its JSON result."""
        self.open(f"{command} input.txt -o result.json", {"input.txt": text})
        result: dict[str, Any] = json.loads((self.folder / "result.json").read_bytes())
        return result

    def text(self, name: str) -> str:
        return self.page.inner_text(f"#{name}")

    def table(self, name: str) -> dict[str, str]:
        cells = self.page.locator(f"#{name} > *").all_inner_texts()
        return dict(zip(cells[::2], cells[1::2], strict=True))

    def links(self, name: str) -> list[str]:
        return self.page.locator(f"#{name} button").all_inner_texts()

    def press(self, *keys: str) -> None:
        for key in keys:
            self.page.keyboard.press(key)

    def scrub(self, step: int) -> None:
        self.page.fill("#scrub", str(step))

    def settle(self) -> None:
        """Waits for all motion to end."""
        self.page.evaluate(
            "async () => { while (viewer.player.moving) await new Promise(requestAnimationFrame) }"
        )

    def pixel(self, cell: Sequence[float]) -> tuple[float, float]:
        """Where a cell's centre is in the window."""
        locate = "(cell) => (viewer.draw(), viewer.camera.toScreen(cell))"
        x, y = self.page.evaluate(locate, list(cell))
        stage = self.page.locator("#stage").bounding_box()
        assert stage is not None
        return stage["x"] + x, stage["y"] + y

    def middle(self) -> tuple[float, float]:
        """Where the middle of the stage is in the window."""
        return self.pixel(self.page.evaluate("viewer.draw(), viewer.camera.centre"))

    def colours(self, layer: str, points: Sequence[Sequence[float]]) -> list[str | None]:
        """The colours drawn at points of the board, or None where the layer is not opaque."""
        pixels = self.page.evaluate(READ_COLOURS, [layer, [list(point) for point in points]])
        return [f"#{bytes(rgb).hex()}" if alpha == 255 else None for *rgb, alpha in pixels]

    def pieces(self, width: int, height: int) -> dict[tuple[int, int], str]:
        """The colour of every piece on show, read above its label."""
        cells = [(x, y) for y in range(height) for x in range(width)]
        colours = self.colours("pieces", [(x, y - 0.26) for x, y in cells])
        return {cell: colour for cell, colour in zip(cells, colours, strict=True) if colour}
