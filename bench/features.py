"""Times each job through the command, Rust and Python, and beside a peer where there is one."""

import statistics
from collections.abc import Callable, Mapping
from pathlib import Path

import bothways
from bench.inputs import Inputs
from bench.jobs import Job
from bench.measure import (
    SEARCH_ENDED,
    BenchError,
    Settings,
    figure,
    milliseconds,
    naming,
    print_heading,
    print_row,
    run_call,
    run_program,
)
from bench.rows import rows

COLUMNS = ["Feature", "Input", "Answer", "Command, ms", "Rust, ms", "Python, ms"]


def run(settings: Settings, peers: Mapping[str, Path | None]) -> bool:
    """Prints the table, and says whether it has any rows."""
    wanted = [row for row in rows(Inputs(settings)) if settings.wants(f"{row[0]} {row[1]}")]
    has_peers = any(peers.values())
    if wanted:
        title = (
            f"Features: seed {settings.seed}, scale {settings.scale}, threads {settings.threads}"
        )
        print_heading(title, COLUMNS + ["Peer, ms", "Peer / command"] * has_peers)
    for feature, name, make_job in wanted:
        with naming(f"{feature}, {name}"):
            job = make_job()
            answers, times = time_ours(job, settings)
        cells = [f"`{feature}`", name, answers]
        cells += ["" if seconds is None else milliseconds(seconds) for seconds in times]
        if job.words[0] == "judge" and (peer := peers[str(job.words[1])]):
            cells += time_peer(peer, job, settings, ours=times[0])
        elif has_peers:
            cells += ["", ""]
        print_row(cells)
    return bool(wanted)


def time_ours(job: Job, settings: Settings) -> tuple[str, tuple[float, float, float | None]]:
    """What the checks found, and the times through the command, Rust and Python."""
    answers: list[str] = []

    def checked(way: str, timer: Callable[[Path], float]) -> float:
        output = settings.file(way, job.output or "printed.txt")
        output.unlink(missing_ok=True)
        seconds = timer(output)
        with naming(f"wrong answer in {output}"):
            answers.append(job.check(output))
        return seconds

    command = checked("command", lambda output: time_command(job, settings, output))
    rust = checked("rust", lambda output: time_rust(job, settings, output))
    call = job.python
    python = checked("python", lambda output: time_python(call, settings, output)) if call else None
    return "; ".join(dict.fromkeys(answers)), (command, rust, python)


def time_command(job: Job, settings: Settings, output: Path) -> float:
    words = [settings.command, *job.words, *settings.options(job.words[0])]

    def one_round() -> float:
        if job.output is None:
            return run_program(words, stdout=output)
        # A sweep would skip the rows of the round before.
        output.unlink(missing_ok=True)
        return run_program([*words, "-o", output], codes=SEARCH_ENDED)

    return settings.median(one_round)


def time_rust(job: Job, settings: Settings, output: Path) -> float:
    rounds = settings.file("rust", "rounds.txt")
    options = [settings.seed, settings.threads, settings.time_limit, settings.patience]
    run_program([settings.binaries / "bothways-bench", output, *options, *job.words], stdout=rounds)
    return statistics.median(map(float, rounds.read_text().split()))


def time_python(call: Callable[[Path], object], settings: Settings, output: Path) -> float:
    answer = None

    def one_round() -> float:
        nonlocal answer
        seconds, answer = run_call(lambda: call(output))
        return seconds

    seconds = settings.median(one_round)
    if isinstance(answer, str):
        output.write_text(answer)
    elif isinstance(answer, bothways.Result | bothways.Instance | bothways.Puzzle):
        answer.save(output)
    return seconds


def time_peer(peer: Path, job: Job, settings: Settings, ours: float) -> list[str]:
    """The peer's two cells. Its failure is reported there, and does not end the run."""
    cases, output = Path(str(job.words[2])), settings.file("peer", "printed.txt")
    try:
        seconds = settings.median(lambda: run_program([peer], stdin=cases, stdout=output))
    except BenchError:
        return ["failed", ""]
    try:
        job.check(output)
    except BenchError:
        return [milliseconds(seconds), "its answers differ"]
    return [milliseconds(seconds), figure(seconds / ours)]
