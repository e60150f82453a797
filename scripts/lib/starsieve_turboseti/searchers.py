"""The two programs, behind one call."""

import contextlib
import csv
import io
import logging
import math
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import scipy.fft
import setigen
from turbo_seti.find_doppler.find_doppler import FindDoppler
from turbo_seti.find_event.find_event import read_dat

from .recordings import CENTRE, SECONDS, Recording, Tone

MAX_DRIFT = 20  # Hz/s


@dataclass
class Starsieve:
    program: Path
    depth: str
    false_alarms: float = 1

    def search(self, recording: Recording) -> list[Tone]:
        output = recording.path.with_name("found")
        shutil.rmtree(output, ignore_errors=True)
        flags = (
            f"--format ci8 --rate {recording.rate} --freq {CENTRE} --time 2026-01-01T00:00:00Z "
            f"--depth {self.depth} --max-drift {MAX_DRIFT} --false-alarms {self.false_alarms} "
            "--backend cpu --threads 1 --quiet"
        )
        subprocess.run([self.program, recording.path, "-o", output, *flags.split()], check=True)
        with (output / "sources.csv").open(newline="") as table:
            return [
                Tone(float(row["freq_hz"]), float(row["drift_hz_per_s"]), float(row["snr"]))
                for row in csv.DictReader(table)
            ]


@dataclass
class TurboSeti:
    """It searches a filterbank file, which is made here. A hit's snr is on its own scale."""

    bin_hertz: float
    rows: int
    threshold: float = 10

    def write_filterbank(self, recording: Recording) -> Path:
        length = 2 ** round(math.log2(recording.rate / self.bin_hertz))
        spectra = int(round(recording.rate * SECONDS) / length / self.rows)  # in each row
        power = np.empty((self.rows, length), np.float32)
        with recording.path.open("rb") as file:
            for row in power:
                parts = np.frombuffer(file.read(2 * spectra * length), np.int8)
                samples = parts.astype(np.float32).view(np.complex64).reshape(spectra, length)
                row[:] = np.fft.fftshift((np.abs(scipy.fft.fft(samples)) ** 2).sum(0))
        width = recording.rate / length
        top = CENTRE + recording.rate / 2 - width
        path = recording.path.with_suffix(".h5")
        setigen.Frame.from_data(width, spectra / width, top, False, power).save_hdf5(str(path))
        return path

    def search(self, recording: Recording) -> list[Tone]:
        logging.disable(logging.WARNING)
        with contextlib.redirect_stdout(io.StringIO()):
            path = self.write_filterbank(recording)
            FindDoppler(
                str(path),
                max_drift=MAX_DRIFT,
                snr=self.threshold,
                out_dir=str(path.parent),
                n_coarse_chan=1,
            ).search()
        hits = read_dat(str(path.with_suffix(".dat"))).itertuples()
        return [Tone(1e6 * hit.Freq, hit.DriftRate, hit.SNR) for hit in hits]


def usual_turboseti() -> TurboSeti:
    """Near the resolution of Breakthrough Listen's files: 16 rows of bins a few hertz wide."""
    return TurboSeti(bin_hertz=2.4, rows=16)


def turboseti_for(drift: float) -> TurboSeti:
    """With single spectra, in each of which a tone of that drift moves by about a bin."""
    rows = 2 ** round(math.log2(SECONDS * math.sqrt(drift)))
    return TurboSeti(bin_hertz=rows / SECONDS, rows=rows)


Searcher = Starsieve | TurboSeti
