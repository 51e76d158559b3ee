"""The Python examples of the manual and of the docstrings run as they stand."""

import doctest
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import bothways

ROOT = Path(__file__).parents[2]
EXAMPLES = {
    f"{page.name}-{number}": code
    for page in [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]
    for number, code in enumerate(
        re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL), 1
    )
}


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_runs_and_prints_what_it_says(name: str, tmp_path: Path) -> None:
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    (tmp_path / "example.py").write_text(EXAMPLES[name], "utf-8")
    command = [sys.executable, "example.py"]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert ended.returncode == 0, ended.stderr
    for promised in re.findall(r"^ *print\(.*\)  # (.*)$", EXAMPLES[name], re.MULTILINE):
        assert promised in ended.stdout.splitlines()


def test_the_docstring_example_holds() -> None:
    failed, attempted = doctest.testmod(bothways)
    assert (failed, attempted > 0) == (0, True)
