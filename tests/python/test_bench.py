"""The benchmark runs and checks its answers. These runs are too short for their times to count."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

ROOT = Path(__file__).parents[2]
BINARIES = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "debug"
QUICK_ROWS = [
    "10 cases",
    "hard maze",
    "solve --vanish 100 agents",
    "solve --no-rotations 100 agents",
    "30 agents",
    "lanes and jobs",
    "goal lists",
    "packed",
    "unsolvable",
    "solve --cell-size 100 agents",
    "solve --initial 100 agents",
    "view -o .deps.json 100 agents",
    "hop 4 pieces",
    "check .json 100 agents",
    "check .txt 100 agents",
    "view -o .csv 100 agents",
    "view -o .html 100 agents",
    "sweep 10 counts up to 100 agents",
    "generate map 32",
    "generate scenario 100 agents",
]

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the benchmark needs a Unix-like system")


def python(*words: str | Path) -> str:
    command = [sys.executable, *words]
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True).stdout


def bench(*words: str | Path) -> str:
    return python("-m", "bench", "--binaries", BINARIES, "--patience", "0", *words)


@pytest.fixture
def movingai(tmp_path: Path) -> Path:
    shutil.copy(ROOT / "examples/warehouse.map", tmp_path)
    rows = (ROOT / "examples/warehouse.scen").read_text().splitlines(keepends=True)
    for number in 1, 2, 3:
        (tmp_path / f"warehouse-random-{number}.scen").write_text("".join(rows[:17]))
    return tmp_path


def test_every_feature_has_a_row() -> None:
    table = bench(*(f"--only={row}" for row in QUICK_ROWS))
    features = {row.split("`")[1].split()[0] for row in table.splitlines() if "`" in row}
    assert features == {"judge", "solve", "hop", "check", "view", "sweep", "generate"}


def test_a_wrong_peer_gets_no_ratio() -> None:
    table = bench("--only=judge solitaire, 10 cases", f"--solitaire={shutil.which('cat')}")
    assert table.rstrip().endswith("| its answers differ |")


def test_a_movingai_folder_is_run_and_plotted(movingai: Path) -> None:
    table = bench("--only=movingai", "--movingai", movingai, "--plot", movingai / "plot.svg")
    assert "Bothways proved 3 of 3." in table
    assert "Bothways: 3" in ElementTree.parse(movingai / "plot.svg").getroot().itertext()


def test_the_plans_of_peers_are_checked(movingai: Path) -> None:
    solve = f'"{BINARIES}/bothways" solve --objective sum-of-costs'
    # Both are called with `-m MAP -i|-a SCENARIO -N|-k AGENTS -t LIMIT -o|--outputPaths FILE`.
    peers = {
        "lacam3": f'{solve} "$2" "$4" -n $6 -o "${{10}}"',
        "lns2": 'echo "Agent 0:(0,0)->" > "${10}"',
    }
    for name, script in peers.items():
        (movingai / name).write_text(f"#!/bin/sh\n{script}\n")
        (movingai / name).chmod(0o755)
    table = bench(
        *("--movingai", movingai, "--objective=sum-of-costs", "--only=warehouse 4 agents"),
        *(f"--{name}={movingai / name}" for name in peers),
        f"--plot={movingai / 'plot.svg'}",
    )
    assert "Bothways planned 1 of 1, and proved 1." in table
    assert "LaCAM3 planned 1. It did better on 0, and worse on 0." in table
    assert "| invalid |" in table
    assert "warehouse, 4" in ElementTree.parse(movingai / "plot.svg").getroot().itertext()


def test_a_survey_counts_every_nth_scenario_by_map(movingai: Path) -> None:
    table = python("-m", "bench.survey", movingai, "--every=2", "--command", BINARIES / "bothways")
    assert "| warehouse | 2 | 2 | 2 | 1.00 |" in table
