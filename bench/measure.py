"""CPU time of programs and calls, and the tables that show it."""

import os
import resource
import statistics
import subprocess
import textwrap
import time
from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

# The command's exit codes for a plan, for a proof that there is none, and for neither.
SEARCH_ENDED = (0, 3, 4)

Words = Sequence[str | int | float | Path]
# Arguments of `bothways.solve`, which mirror the command's options.
Keywords = Mapping[str, Any]

SUM_OF_COSTS: Keywords = {"objective": "sum-of-costs"}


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
    patience: float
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
                return switches(self.keywords())
            case "generate":
                return ["--seed", self.seed]
            case "judge":
                return ["--threads", self.threads]
        return []

    def keywords(self) -> Keywords:
        """Those that a search takes."""
        return {"seed": self.seed, "threads": self.threads, "time_limit": self.time_limit}

    def median(self, one_round: Callable[[], float]) -> float:
        """Repeats a round until they have taken `patience` in all."""
        rounds = [one_round()]
        while sum(rounds) < self.patience:
            rounds.append(one_round())
        return statistics.median(rounds)

    def file(self, part: str, name: str) -> Path:
        (self.folder / part).mkdir(parents=True, exist_ok=True)
        return self.folder / part / name


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise BenchError(otherwise)


@contextmanager
def naming(subject: object) -> Iterator[None]:
    """Says what an error is about."""
    try:
        yield
    except (BenchError, ValueError) as error:
        raise BenchError(f"{subject}: {error}") from error


def switches(keywords: Keywords) -> list[str]:
    """The command's options for these keywords."""
    words = []
    for name, value in keywords.items():
        words += ["--" + name.replace("_", "-")] + ([] if value is True else [str(value)])
    return words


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
    # A survey's line names thousands of files.
    shown = textwrap.shorten(" ".join(line), 500, placeholder=" ...")
    failure = f"`{shown}` ended with code {ended.returncode}: {ended.stderr.strip()}"
    require(ended.returncode in codes, failure)
    return after.ru_utime - before.ru_utime + after.ru_stime - before.ru_stime


def run_call(call: Callable[[], object]) -> tuple[float, object]:
    """The CPU seconds of a call, and what it returned."""
    began = time.process_time()
    answer = call()
    return time.process_time() - began, answer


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
