"""The `bothways` command."""

import signal
import sys

from bothways._core import run_command


def main() -> int:
    """Runs the command with this process's arguments, and returns its exit code."""
    # Python's own handler would put Ctrl-C off until the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_command(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
