"""The fleets of the benchmark, and their files."""

import random
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import bothways
from bench.inputs import Inputs
from bench.measure import Words

# How many agents share a list of as many goals.
LIST = 10
# The side of a cell in an image: half a metre at the usual 5 cm a pixel.
CELL_PIXELS = 10


@dataclass(frozen=True)
class Fleet:
    """Agents on a square floor."""

    kind: Literal["random", "rooms", "lanes and jobs", "goal lists", "packed", "unsolvable"]
    side: int
    agents: int

    def __str__(self) -> str:
        return f"{self.agents:,} agents, {self.kind} {self.side} x {self.side}"

    @property
    def stem(self) -> str:
        return f"{self.kind}-{self.side}-{self.agents}".replace(" ", "-")

    def board(self, inputs: Inputs) -> Path:
        return (inputs.rooms_map if self.kind == "rooms" else inputs.random_map)(self.side)

    def scenario(self, inputs: Inputs) -> Path:
        request: Words = ["scenario", self.board(inputs), "-n", self.agents]
        return inputs.generate(f"{self.stem}.scen", request)

    def file(self, inputs: Inputs) -> Path:
        match self.kind:
            case "lanes and jobs":
                return inputs.generate(f"{self.stem}.yaml", self.warehouse())
            case "goal lists":
                return inputs.save(f"{self.stem}.yaml", self.with_lists(inputs))
            case "packed" | "unsolvable":
                return inputs.save(f"{self.stem}.yaml", self.sliding_tiles(inputs.settings.seed))
        return self.scenario(inputs)

    def warehouse(self) -> Words:
        """Pickers with one stop each, and a tenth of the fleet idle."""
        return ["floor", "--size", self.side, "-n", self.agents, "--idle", self.agents // 10]

    def with_lists(self, inputs: Inputs) -> bothways.Instance:
        plain = bothways.load(self.scenario(inputs))
        goals = [goal for goal in plain.goals if goal]
        lists = [goals[agent // LIST * LIST :][:LIST] for agent in range(self.agents)]
        return bothways.Instance(plain.grid, plain.starts, None, potential_goals=lists)

    def sliding_tiles(self, seed: int) -> bothways.Instance:
        """Shuffled; or with two exchanged, which one free cell and no rotations cannot undo."""
        starts = [(cell % self.side, cell // self.side) for cell in range(self.agents)]
        shuffled = random.Random(seed).sample(starts, self.agents)
        goals = shuffled if self.kind == "packed" else [starts[1], starts[0], *starts[2:]]
        return bothways.Instance(["." * self.side] * self.side, starts, goals)

    def with_changed_goals(self, inputs: Inputs) -> Path:
        """The first twentieth of the agents pass their goals round."""
        plain, changed = bothways.load(self.scenario(inputs)), self.agents // 20
        goals = plain.goals[1:changed] + plain.goals[:1] + plain.goals[changed:]
        later = bothways.Instance(plain.grid, plain.starts, goals)
        return inputs.save(f"{self.stem}-changed.yaml", later)

    def image(self, inputs: Inputs) -> Path:
        """The board as a PGM."""
        rows, side = bothways.load(self.scenario(inputs)).grid, self.side * CELL_PIXELS
        lines = (bytes(255 * (it == ".") for it in row for _ in range(CELL_PIXELS)) for row in rows)
        pixels = b"".join(line * CELL_PIXELS for line in lines)
        file = self.board(inputs).with_suffix(".pgm")
        file.write_bytes(b"P5 %d %d 255\n" % (side, side) + pixels)
        return file
