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


def bench(*words: str | Path) -> str:
    command = [sys.executable, "-m", "bench", "--binaries", BINARIES, "--patience", "0", *words]
    return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=True).stdout


def test_every_feature_has_a_row() -> None:
    table = bench(*(f"--only={row}" for row in QUICK_ROWS))
    features = {row.split("`")[1].split()[0] for row in table.splitlines() if "`" in row}
    assert features == {"judge", "solve", "hop", "check", "view", "sweep", "generate"}


def test_a_wrong_peer_gets_no_ratio() -> None:
    table = bench("--only=judge solitaire, 10 cases", f"--solitaire={shutil.which('cat')}")
    assert table.rstrip().endswith("| its answers differ |")


def test_a_movingai_folder_is_run_and_plotted(tmp_path: Path) -> None:
    shutil.copy(ROOT / "examples/warehouse.map", tmp_path)
    rows = (ROOT / "examples/warehouse.scen").read_text().splitlines(keepends=True)
    (tmp_path / "warehouse-random-1.scen").write_text("".join(rows[:17]))
    table = bench("--only=movingai", "--movingai", tmp_path, "--plot", tmp_path / "plot.svg")
    assert "Bothways proved 3 of 3." in table
    assert "Bothways: 3" in ElementTree.parse(tmp_path / "plot.svg").getroot().itertext()
