"""The MovingAI instances, and our runs of them on one thread."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import bothways
from bench import checks
from bench.checks import Bounds
from bench.measure import SEARCH_ENDED, Keywords, Settings, Words, require, run_program, switches

SUFFIX = "-random-1.scen"
# Seconds past its limit after which a peer is stopped. It checks and writes its plan in that time.
GRACE = 120


@dataclass(frozen=True)
class Task:
    board: Path
    scenario: Path
    agents: int

    def __str__(self) -> str:
        return f"{self.board.stem} {self.agents} agents"

    def load(self) -> bothways.Instance:
        return bothways.load(self.board, self.scenario, self.agents)

    def solve(
        self, keywords: Keywords, bounds: Bounds, settings: Settings
    ) -> tuple[float, bothways.FleetResult]:
        """The CPU seconds of the command, and its checked result."""
        output = settings.file("command", "result.json")
        words: Words = [settings.command, "solve", self.board, self.scenario, "-n", self.agents]
        limits: Words = ["--threads", 1, "--time-limit", settings.time_limit]
        words = [*words, *switches(keywords), *limits, "-o", output]
        seconds = settings.median(lambda: run_program(words, codes=SEARCH_ENDED))
        return seconds, checks.fleet_answer(output, self.load(), keywords, bounds)


def find_tasks(folder: Path, counts: Sequence[int] | None, settings: Settings) -> list[Task]:
    """So many agents of each map's first random scenario; or a quarter, half and all of them."""
    boards = {board.stem: board for board in folder.rglob("*.map")}
    scenarios = {file.name.removesuffix(SUFFIX): file for file in folder.rglob(f"*{SUFFIX}")}
    names = sorted(boards.keys() & scenarios.keys())
    require(names, f"{folder} holds no NAME.map with a NAME{SUFFIX}")
    tasks = []
    for name in names:
        most = len(bothways.load(boards[name], scenarios[name]).starts)
        wanted = counts or [max(most // part, 1) for part in (4, 2, 1)]
        tasks += [Task(boards[name], scenarios[name], count) for count in wanted if count <= most]
    return [task for task in tasks if settings.wants(f"movingai {task}")]
