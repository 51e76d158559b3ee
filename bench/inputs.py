"""The generated inputs. Each is made when a job first asks for it."""

import math
import random
from collections.abc import Iterable
from pathlib import Path

import bothways
from bench.measure import Keywords, Settings, Words, run_program, switches

# The side of a room with its wall, as in MovingAI's middling rooms.
ROOM = 8
# Seconds at scale 1 to find a plan that other jobs read, which a short `--time-limit` may not cut.
PLAN_TIME = 30


class Inputs:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.made: set[Path] = set()

    def count(self, usual: int) -> int:
        return usual * self.settings.scale

    def side(self, usual: int) -> int:
        """The side of a square with `scale` times the cells."""
        return round(usual * math.sqrt(self.settings.scale))

    def make(self, name: str, words: Words) -> Path:
        """The file that `bothways WORDS -o NAME` writes."""
        file = self.settings.file("inputs", name)
        if file not in self.made:
            run_program([self.settings.command, *words, "-o", file])
            self.made.add(file)
        return file

    def generate(self, name: str, request: Words) -> Path:
        return self.make(name, ["generate", *request, *self.settings.options("generate")])

    def write(self, name: str, text: str) -> Path:
        file = self.settings.file("inputs", name)
        file.write_text(text)
        return file

    def save(self, name: str, instance: bothways.Instance) -> Path:
        file = self.settings.file("inputs", name)
        instance.save(file)
        return file

    def contest(self, request: Words) -> tuple[Path, Path]:
        """A judge's input, and its answers."""
        stem = "-".join(str(word).lstrip("-") for word in request)
        answers = self.settings.file("inputs", f"{stem}.out")
        return self.generate(f"{stem}.in", [*request, "--answers", answers]), answers

    def random_map(self, side: int) -> Path:
        return self.generate(f"random-{side}.map", ["map", "--size", side])

    def rooms_map(self, side: int) -> Path:
        """Square rooms, with one doorway in the wall between each two."""
        lines = range(ROOM - 1, side - 1, ROOM)
        rows = [
            ["#" if x in lines or y in lines else "." for x in range(side)] for y in range(side)
        ]
        chance = random.Random(self.settings.seed)
        for wall in lines:
            for first in range(0, side, ROOM):
                room = range(first, min(first + ROOM - 1, side))
                rows[wall][chance.choice(room)] = rows[chance.choice(room)][wall] = "."
        return self.write(f"rooms-{side}.map", map_text("".join(row) for row in rows))

    def result(self, scenario: Path, keywords: Keywords) -> Path:
        limits: Words = ["--threads", self.settings.threads, "--time-limit", self.count(PLAN_TIME)]
        name = "".join([scenario.stem, *switches(keywords), ".json"])
        return self.make(name, ["solve", scenario, *switches(keywords), *limits])

    def plan(self, result: Path, suffix: str) -> Path:
        return self.make(f"{result.stem}-plan{suffix}", ["view", result])

    def corners(self) -> Path:
        """Chinese Checkers for one: six pieces cross a 9 x 9 board, from corner to corner."""
        start = "\n".join(("o" * (3 - y)).ljust(9, ".") for y in range(9))
        return self.write("corners.txt", f"{start}\n\n{start[::-1]}\n")


def map_text(rows: Iterable[str]) -> str:
    """A MovingAI map of rows in which `#` is a wall."""
    lines = [row.replace("#", "@") + "\n" for row in rows]
    return f"type octile\nheight {len(lines)}\nwidth {len(lines[0]) - 1}\nmap\n" + "".join(lines)
