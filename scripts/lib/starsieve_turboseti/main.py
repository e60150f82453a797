"""Prints the snr at which each program finds half of all tones, and the time that it takes."""

import argparse
import itertools
import math
import os
import random
import tempfile
from collections.abc import Sequence
from pathlib import Path

from .recordings import CENTRE, SECONDS, Recording, Tone, record
from .searchers import Searcher, Starsieve, TurboSeti, turboseti_for, usual_turboseti

RATE = 9765.625
DRIFTS = (0.1, 1, 4, 20)
# turboSETI keeps one hit in 4.3 kHz at this range of drifts, so a recording holds two tones.
PLACES = (-2400, 2400)  # Hz from the centre, half way through
LOWEST_SNR = 0.25
RUNG = 2**0.25
NOISE_RECORDINGS = 8


def set_one_false_alarm(searcher: TurboSeti, path: Path) -> None:
    searcher.threshold = 4
    noise = (record(path, RATE, [], (0, trial)) for trial in range(NOISE_RECORDINGS))
    hits = sorted((hit.snr for one in noise for hit in searcher.search(one)), reverse=True)
    searcher.threshold = hits[NOISE_RECORDINGS - 1]


def is_found(tone: Tone, hits: list[Tone]) -> bool:
    """Generously: a tone that is smeared over many bins is placed roughly."""
    return any(
        abs(hit.freq - tone.freq) < 10 + 10 * abs(tone.drift)
        and abs(hit.drift - tone.drift) < 0.2 + 0.15 * abs(tone.drift)
        for hit in hits
    )


def misses_edges(searcher: Searcher) -> bool:
    """With so many rows, turboSETI misses tones that drift outwards in this narrow a band."""
    return isinstance(searcher, TurboSeti) and searcher.rows > 256


def share_found(searcher: Searcher, path: Path, drift: float, rung: int, trials: int) -> float:
    found = 0
    for trial in range(trials):
        seed = (1 + DRIFTS.index(drift), rung, trial)
        chance = random.Random(str(seed))
        rate = drift * chance.uniform(0.9, 1) * chance.choice((-1, 1))
        tones = []
        for place in PLACES:
            own = -math.copysign(rate, place) if misses_edges(searcher) else rate
            start = CENTRE + place + chance.uniform(-100, 100) - own * SECONDS / 2
            tones.append(Tone(start, own, LOWEST_SNR * RUNG**rung))
        hits = searcher.search(record(path, RATE, tones, seed))
        found += sum(is_found(tone, hits) for tone in tones)
    return found / (trials * len(PLACES))


def half_found_at(searcher: Searcher, path: Path, drift: float, trials: int) -> str:
    """Spearman and Kärber's estimate, on a ladder that spans from none found to all."""
    glance = next(r for r in itertools.count(0, 4) if share_found(searcher, path, drift, r, 1) > 0)
    shares: dict[int, float] = {}
    for step, end in ((1, 1), (-1, 0)):
        rung = glance if step > 0 else glance - 1
        while rung >= 0 and not shares.get(rung - step) == shares.get(rung - 2 * step) == end:
            shares[rung] = share_found(searcher, path, drift, rung, trials)
            rung += step
    snr = LOWEST_SNR * RUNG ** (max(shares) + 0.5 - sum(shares.values()))
    variance = sum(p * (1 - p) for p in shares.values()) / (trials * len(PLACES) - 1)
    return f"{snr:.2f} ± {snr * math.log(RUNG) * math.sqrt(variance):.2f}"


def report_sensitivity(
    name: str, searchers: dict[float, Searcher], path: Path, trials: int
) -> None:
    for searcher in {id(one): one for one in searchers.values()}.values():
        if isinstance(searcher, TurboSeti):
            set_one_false_alarm(searcher, path)
    for drift, searcher in searchers.items():
        print(f"{name}, {drift} Hz/s: {half_found_at(searcher, path, drift, trials)}", flush=True)


def report_time(name: str, searcher: Searcher, recording: Recording, tone: Tone) -> None:
    before = sum(os.times()[:4])
    hits = searcher.search(recording)
    seconds = sum(os.times()[:4]) - before
    print(
        f"{name}: {seconds:.1f} s of CPU time, {seconds / SECONDS:.2f} times the length of "
        f"{recording.rate / 1e6:g} MHz; {len(hits)} found, "
        f"{'with' if is_found(tone, hits) else 'WITHOUT'} the tone",
        flush=True,
    )


def main() -> None:
    names = ("quick", "deep", "usual", "matched")
    parser = argparse.ArgumentParser("scripts/compare-turboseti", description=__doc__)
    parser.add_argument("--survey", type=Path, required=True, help="the program starsieve-survey")
    parser.add_argument(
        "--searches",
        nargs="+",
        choices=names,
        default=("quick", "usual", "matched"),
        help="Starsieve at either depth; turboSETI at its usual resolution, or at one matched to "
        "each drift, which is timed at 1 Hz/s (default: all but deep)",
    )
    parser.add_argument(
        "--drifts", nargs="+", type=float, choices=DRIFTS, default=DRIFTS, help="default: all"
    )
    parser.add_argument("--trials", type=int, default=3, help="recordings at each snr (3); 0: none")
    parser.add_argument(
        "--timed-rate", type=float, default=32 * RATE, help="in Hz (312500); 0: none"
    )
    options = parser.parse_args()

    searches: dict[str, Sequence[Searcher]] = {
        "quick": len(DRIFTS) * [Starsieve(options.survey, "quick")],
        "deep": len(DRIFTS) * [Starsieve(options.survey, "deep")],
        "usual": len(DRIFTS) * [usual_turboseti()],
        "matched": [turboseti_for(drift) for drift in DRIFTS],
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "sky.iq"
        for name in options.searches if options.trials > 0 else ():
            chosen = {drift: searches[name][DRIFTS.index(drift)] for drift in options.drifts}
            report_sensitivity(name, chosen, path, options.trials)
        if options.timed_rate > 0:
            usual_turboseti().search(record(path, RATE, [], (0, 0)))  # numba compiles meanwhile
            tone = Tone(CENTRE + options.timed_rate / 7, -1, 100)
            recording = record(path, options.timed_rate, [tone], (0, 0))
            for name in options.searches:
                searcher = searches[name][DRIFTS.index(1)]
                if isinstance(searcher, TurboSeti):
                    searcher.threshold = 10
                else:
                    searcher.false_alarms = 0.1
                report_time(name, searcher, recording, tone)


if __name__ == "__main__":
    main()
