"""Where the programs and the workunits are, and how the tests run them."""

import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("STARSIEVE_BUILD", ROOT / "build")).resolve()
TEST_WUS = ROOT / "testWUs"
SMALL_CASES = sorted(wu for wu in TEST_WUS.glob("*.wu") if not wu.name.startswith("large_"))
# A folder of further cases (quick/, short/, full/, other/), which a clone does not have.
MORE_CASES = Path(os.environ.get("STARSIEVE_CASES", ROOT / "no-further-cases")).resolve()


def run(program, *args, status=0, **options):
    """Runs a built program and checks its exit status, unless that is None."""
    done = subprocess.run(
        [BUILD / program, *map(str, args)],
        capture_output=True,
        text=True,
        errors="replace",
        check=False,
        **options,
    )
    assert status is None or done.returncode == status, (done.returncode, done.stdout, done.stderr)
    return done
