"""Draws the layers of a search from one end and from both, for a case of each contest problem."""

import argparse
import re
import subprocess
import sys

from bench.plot import COLOURS, text

WIDTH, HEIGHT = 720, 270
PANEL, MARGIN, TOP, BOTTOM = 360, 20, 84, 226
GREY = "#c4c4c4"


def layers(problem: str, file: str, engine: str) -> tuple[list[int], list[int], int]:
    """The sizes of the layers from the start and from the goal, and the length of the plan."""
    command = [sys.executable, "-m", "bothways", "judge", problem, file, "--stats"]
    ended = subprocess.run([*command, "--engine", engine], capture_output=True, check=True)
    lines = dict(line.split(": ") for line in ended.stderr.decode().splitlines())
    forward, backward, met = (
        [int(number) for number in re.findall(r"\d+", lines.get(key, ""))]
        for key in ("layers from the start", "layers from the goal", "met")
    )
    return forward, backward, sum(met)


def panel(left: int, problem: str, file: str) -> list[str]:
    one_way, _, length = layers(problem, file, "bfs")
    forward, backward, _ = layers(problem, file, "bidirectional")
    width, most = (PANEL - 2 * MARGIN) / (length + 1), max(one_way + forward + backward)
    series = [
        ("One way", GREY, list(enumerate(one_way))),
        ("Both ways, from the start", COLOURS[0], list(enumerate(forward))),
        ("Both ways, from the goal", COLOURS[1], [(length - i, n) for i, n in enumerate(backward)]),
    ]
    parts = [text(left, 20, f"{problem.title()}: states in each layer", 'font-weight="bold"')]
    for row, (name, colour, bars) in enumerate(series):
        y, total = 40 + 16 * row, sum(size for _, size in bars)
        parts.append(f'<rect x="{left}" y="{y - 10}" width="10" height="10" fill="{colour}"/>')
        parts.append(text(left + 16, y, f"{name}: {total:,}", ""))
        for depth, size in bars:
            # A layer of a few states still shows as a line.
            height = max(1, size / most * (BOTTOM - TOP))
            shape = f"M{left + depth * width:.1f} {BOTTOM}v{-height:.1f}h{width * 0.9:.1f}V{BOTTOM}"
            parts.append(f'<path d="{shape}" fill="{colour}"/>')
    for depth in (0, length // 2, length):
        x = round(left + (depth + 0.45) * width)
        parts.append(text(x, BOTTOM + 16, str(depth), 'text-anchor="middle"'))
    middle = left + PANEL / 2 - MARGIN
    return [*parts, text(middle, BOTTOM + 34, "Distance from the start", 'text-anchor="middle"')]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("halloween", help="an input of one maze that has a plan")
    parser.add_argument("solitaire", help="an input of one game whose answer is YES")
    files = vars(parser.parse_args())
    head = f'viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}" font-family="sans-serif" font-size="13"'
    print(f'<svg xmlns="http://www.w3.org/2000/svg" {head}>')
    print(f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>')
    for index, (problem, file) in enumerate(files.items()):
        print(*panel(MARGIN + index * PANEL, problem, file), sep="\n")
    print("</svg>")


if __name__ == "__main__":
    main()
