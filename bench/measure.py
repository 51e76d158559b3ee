"""CPU time of programs and calls, and the tables that show it."""

import os
import resource
import statistics
import subprocess
import time
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from pathlib import Path

# Seconds for which a job is repeated: enough for a steady median of the shortest.
PATIENCE = 0.2

# The command's exit codes for a plan, and for none within the limits.
SEARCH_ENDED = (0, 4)

Words = Sequence[str | int | float | Path]


class BenchError(Exception):
    """A wrong answer, a program that failed, or a request that cannot be run."""


@dataclass(frozen=True)
class Settings:
    binaries: Path
    folder: Path
    seed: int
    scale: int
    threads: int
    time_limit: int
    only: Sequence[str]

    @property
    def command(self) -> Path:
        return self.binaries / "bothways"

    def wants(self, row: str) -> bool:
        return any(text in row for text in self.only)

    def options(self, subcommand: object) -> Words:
        """Those of the settings that a subcommand takes."""
        match subcommand:
            case "solve" | "hop" | "sweep":
                return [
                    "--seed",
                    self.seed,
                    "--threads",
                    self.threads,
                    "--time-limit",
                    self.time_limit,
                ]
            case "generate":
                return ["--seed", self.seed]
            case "judge":
                return ["--threads", self.threads]
        return []

    def file(self, part: str, name: str) -> Path:
        (self.folder / part).mkdir(parents=True, exist_ok=True)
        return self.folder / part / name


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise BenchError(otherwise)


def run_program(
    words: Words,
    *,
    stdin: Path | None = None,
    stdout: Path | None = None,
    codes: Container[int] = (0,),
    timeout: float | None = None,
) -> float:
    """Runs a program to its end, and returns the CPU seconds of the whole process."""
    line = [str(word) for word in words]
    with (
        (stdin or Path(os.devnull)).open() as source,
        (stdout or Path(os.devnull)).open("w") as sink,
    ):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        ended = subprocess.run(
            line,
            stdin=source,
            stdout=sink,
            stderr=subprocess.PIPE,
            text=True,
            timeout=timeout,
            check=False,
        )
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
    failure = f"`{' '.join(line)}` ended with code {ended.returncode}: {ended.stderr.strip()}"
    require(ended.returncode in codes, failure)
    return after.ru_utime - before.ru_utime + after.ru_stime - before.ru_stime


def run_call(call: Callable[[], object]) -> tuple[float, object]:
    """The CPU seconds of a call, and what it returned."""
    began = time.process_time()
    answer = call()
    return time.process_time() - began, answer


def median(one_round: Callable[[], float]) -> float:
    rounds, total = [], 0.0
    while total < PATIENCE:
        rounds.append(one_round())
        total += rounds[-1]
    return statistics.median(rounds)


def figure(value: float) -> str:
    """Three significant digits, or a whole number."""
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"


def milliseconds(seconds: float) -> str:
    return figure(seconds * 1000)


def print_heading(title: str, columns: Sequence[str]) -> None:
    print(f"\n## {title}\n")
    print_row(columns)
    print_row(["---"] * len(columns))


def print_row(cells: Sequence[str]) -> None:
    print("|", " | ".join(cells), "|", flush=True)
