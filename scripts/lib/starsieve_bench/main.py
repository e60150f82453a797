"""Runs every case, and turns what happened into an exit status."""

import sys

from . import UsageError
from .cases import find_cases
from .measure import kept_path, measure
from .options import Options, parse_options
from .report import Table, print_summary, to_json
from .stock import estimate_stock


def bench(options: Options) -> bool:
    cases = find_cases(options.paths)
    references = {case.reference.resolve() for case in cases if case.reference}
    if options.keep and any(kept_path(options.keep, c).resolve() in references for c in cases):
        raise UsageError(f"--keep {options.keep} would replace the reference results")
    yardstick, stock_seconds = estimate_stock(options, cases)
    table = Table(options, cases)
    outcomes = []
    try:
        for case in cases:
            outcomes.append(measure(options, case, stock_seconds.get(case)))
            table.add(outcomes[-1])
    finally:  # a long benchmark that is stopped keeps what it has measured
        if outcomes:
            if options.json:
                options.json.write_text(to_json(options, outcomes, yardstick), encoding="utf-8")
            print_summary(outcomes, yardstick)
    return not any(outcome.problems for outcome in outcomes)


def main() -> int:
    try:
        return 0 if bench(parse_options()) else 1
    except (UsageError, OSError) as error:
        print(f"scripts/bench: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
