"""scripts/check-includes keeps the dependencies pointing one way."""

import pytest
from programs import ROOT, run

CHECK = ROOT / "scripts/check-includes"


def test_the_tree_has_no_wrong_include():
    assert "all point the right way" in run(CHECK).stdout


@pytest.mark.parametrize(
    ("source", "include", "status"),
    [
        ("engine/judge/a.cpp", '"engine/base/signal.h"', 0),
        ("engine/base/a.h", '"engine/judge/judge.h"', 1),
        ("engine/search/a.cpp", '"formats/text.h"', 1),
        ("cuda/a.cpp", '"client/job.h"', 1),
        ("cuda/plan/a.cpp", "<cuda/runtime/runtime.h>", 1),
        ("recordings/a.cpp", '"tools/wu/commands.h"', 1),
        ("formats/a.cpp", '"../client/job.h"', 1),
        ("formats/a.cpp", '"tests/formats/files.h"', 1),
        ("client/a.cpp", "<boinc_api.h>", 1),
        ("elsewhere/a.cpp", "<vector>", 1),
    ],
)
def test_an_include_is_judged_by_its_direction(tmp_path, source, include, status):
    (tmp_path / source).parent.mkdir(parents=True)
    (tmp_path / source).write_text(f"#include {include}\n")
    assert (source in run(CHECK, tmp_path, status=status).stdout) == bool(status)
