"""What the benchmark's two command lines share."""

import argparse
from pathlib import Path

RELEASE = Path(__file__).parent.parent / "target" / "release"


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def existing(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return Path(text).absolute()
