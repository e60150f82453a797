"""starsieve-wu split on GUPPI RAW, against the format's definition, baseband and setigen."""

import os
import subprocess
from datetime import datetime, timezone

import numpy as np
import pytest
from programs import run
from recording_files import (
    CENTRE,
    EXAMPLES,
    START,
    Split,
    guppi_blocks,
    guppi_cards,
    guppi_header,
    likeness,
    noise,
    refusal,
    strongest,
    tone,
    write,
)

RATE = 12_000  # so a coarse channel is one workunit, sample for sample
FRESH = 1024
SIZE = 8 * FRESH
TONE = CENTRE + RATE + 2345


def sky(polarisations=2, overlap=0):
    """Three channels, with a tone in the last polarisation of the highest."""
    voltages = noise(3, SIZE + overlap, polarisations)
    voltages[2, :, -1] += tone(SIZE + overlap, RATE, 2345, 300)
    return voltages


def blocks(**cards):
    return guppi_blocks(sky(overlap=cards.get("OVERLAP", 0)), RATE, FRESH, **cards)


def scan(folder, parts, number=0):
    return write(folder / f"scan.{number:04}.raw", b"".join(parts))


def polarisation_of(workunit):
    return int(workunit.path.stem.endswith("pol1"))


def test_the_example(tmp_path):
    split = Split(tmp_path, EXAMPLES / "signals/lower_sideband.0000.raw")
    assert not split.said
    loud = [wu for wu in split.workunits if strongest(wu)[1] > 30]
    assert {polarisation_of(wu) for wu in loud} == {1}
    for wu in loud:
        assert strongest(wu)[0] == pytest.approx(1419.987e6, abs=wu.rate / wu.size)


@pytest.mark.parametrize("bits, least_likeness", [(2, 0.92), (4, 0.98), (8, 0.999), (16, 0.999)])
@pytest.mark.parametrize("polarisations", [1, 2])
@pytest.mark.parametrize(
    "layout",
    [
        {},
        {"lower_sideband": True, "OVERLAP": 66, "DIRECTIO": "'1'"},
        {"PKTFMT": "'SIMPLE'", "OVERLAP": 2, "lower_sideband": True},
    ],
    ids=["plain", "mirrored", "time first"],
)
def test_every_sample_comes_back(tmp_path, bits, least_likeness, polarisations, layout):
    voltages = sky(polarisations, layout.get("OVERLAP", 0))
    path = scan(tmp_path, guppi_blocks(voltages, RATE, FRESH, NBITS=bits, **layout))
    split = Split(tmp_path, path, "--bits", 16)
    assert not split.said
    assert len(split.workunits) == 3 * polarisations
    for workunit in split.workunits:
        channel = round((workunit.base - CENTRE) / RATE) + 1
        given = voltages[channel, :SIZE, polarisation_of(workunit)]
        assert likeness(workunit.samples().conj(), given) > least_likeness
        assert abs((workunit.start - START).total_seconds()) < 1e-4

    with subprocess.Popen(["cat", path], stdout=subprocess.PIPE) as pipe:
        piped = Split(tmp_path, "-", "--bits", 16, stdin=pipe.stdout)
    assert sorted(piped.contents()) == sorted(split.contents())


def test_any_of_its_files_stands_for_the_recording(tmp_path):
    parts = blocks(OVERLAP=64)
    whole = Split(tmp_path, write(tmp_path / "whole.raw", b"".join(parts))).contents()
    files = [scan(tmp_path, parts[3 * i : 3 * i + 3], i) for i in range(3)]
    write(tmp_path / "scan2.0003.raw", parts[0])
    for given in [files[:1], files[2:], [tmp_path / "scan"], files]:
        split = Split(tmp_path, *given)
        assert "3 files" in split.said
        assert sorted(split.contents()) == sorted(whole)
    assert "one at a time" in Split(tmp_path, files[0], tmp_path / "whole.raw", status=2).said


@pytest.mark.parametrize("cards", [{}, {"PKTIDX": None}], ids=["counted", "uncounted"])
def test_a_missing_file_earns_a_warning(tmp_path, cards):
    parts = blocks(**cards)
    scan(tmp_path, parts[6:], 2)
    said = Split(tmp_path, scan(tmp_path, parts[:3])).said
    assert "a file is missing before scan.0002.raw" in said
    assert ("3 block(s) were lost" in said) == (not cards)


@pytest.mark.parametrize("lost", [[3], [1], [2, 3, 4], [1, 3, 4, 6]])
def test_lost_blocks_leave_what_follows_at_its_time(tmp_path, lost):
    kept = [part for i, part in enumerate(blocks(OVERLAP=64)) if i not in lost]
    split = Split(tmp_path, scan(tmp_path, kept), "--depth", "quick")
    assert f"{len(lost)} block(s) were lost" in split.said
    stored = split.owner(TONE).samples(1).conj()[:SIZE].reshape(8, FRESH)
    given = sky(overlap=64)[2, :SIZE, 1].reshape(8, FRESH)
    for index in range(8):
        if index in lost:
            assert not stored[index, 64:].any()
        else:
            assert likeness(stored[index], given[index]) > 0.999


def test_a_long_gap_begins_a_new_stretch(tmp_path):
    later = guppi_blocks(sky(), RATE, SIZE // 8)
    later = [part.replace(b"   7", b"1507", 1) for part in later]  # 100,000 blocks on
    split = Split(tmp_path, scan(tmp_path, blocks() + later))
    starts = sorted({(wu.start - START).total_seconds() for wu in split.workunits})
    assert starts == pytest.approx([0, 100_000 * FRESH / RATE], abs=1e-4)


@pytest.mark.parametrize("cut", [100, 3 * 4 * FRESH + 100], ids=["in the samples", "in a header"])
def test_a_file_cut_short_keeps_its_whole_blocks(tmp_path, cut):
    split = Split(tmp_path, scan(tmp_path, [b"".join(blocks()[:5])[:-cut]]))
    assert "cut short" in split.said
    assert {wu.size for wu in split.workunits} == {4 * FRESH}


def test_pointing_beam_and_names_come_from_the_header_unless_flags_give_them(tmp_path):
    cards = {"RA_STR": "'05:34:31.776'", "DEC_STR": "'-00:30:36'", "BMAJ": "'0.0149'"}
    path = scan(
        tmp_path, blocks(SRC_NAME="'../M1 <&>'", TELESCOP="'GBT  '", STT_OFFS=0.25, **cards)
    )
    workunit = Split(tmp_path, path).workunits[0]
    facts = [workunit.number(name) for name in ["start_ra", "start_dec", "beam_width"]]
    assert facts == pytest.approx([5.575493333, -0.51, 0.0149])
    assert (workunit.start - START).total_seconds() == pytest.approx(0.25, abs=1e-4)
    shown = run("starsieve-wu", "info", workunit.path).stdout
    assert "Telescope   GBT\n" in shown and "M1 <&>" in shown
    assert Split(tmp_path, path, "--dec", 12).workunits[0].number("start_dec") == 12


@pytest.mark.parametrize("cards", [{}, {"RA_STR": "'00:00:00.0'", "DEC_STR": "'+00:00:00.0'"}])
def test_a_pointing_that_is_not_given_is_unknown(tmp_path, cards):
    path = scan(tmp_path, blocks(BMAJ=0, **cards))
    for flags, pointing in [([], "unknown"), (["--ra", 0, "--dec", 0], "RA 0.0000 h")]:
        workunit = Split(tmp_path, path, *flags).workunits[0]
        assert f"Pointing    {pointing}" in run("starsieve-wu", "info", workunit.path).stdout


@pytest.mark.parametrize("lower_sideband", [False, True])
def test_a_band_reads_only_its_coarse_channel(tmp_path, lower_sideband):
    """The other channels are holes, 200 GB of them."""
    channels, part, fresh = 60_001, 1 << 15, 1 << 13
    voltages = noise(1, 100 * fresh, 2)
    voltages[0, :, 0] += tone(100 * fresh, RATE, 2345, 30)
    cards = guppi_cards(channels, 2, channels * part, RATE)
    cards["OBSBW"] *= -1 if lower_sideband else 1
    before = channels // 2 + (-1 if lower_sideband else 1)
    with open(tmp_path / "scan.0000.raw", "wb") as file:
        for index, block in enumerate(guppi_blocks(voltages, RATE, fresh, lower_sideband)):
            file.write(guppi_header(cards | {"PKTIDX": index}))
            file.seek(before * part, os.SEEK_CUR)
            file.write(block[-part:])
            file.seek((channels - before - 1) * part, os.SEEK_CUR)
        file.truncate()
    split = Split(tmp_path, tmp_path / "scan", "--band", f"{TONE}:{TONE + 1}", "--depth", "quick")
    (tmp_path / "scan.0000.raw").unlink()
    assert not split.said
    assert strongest(split.owner(TONE))[0] == pytest.approx(TONE, abs=0.1)


@pytest.mark.parametrize(
    "cards, message",
    [
        ({"NANTS": 3}, "several antennas"),
        ({"NPOL": 3}, "NPOL"),
        ({"OBSNCHAN": 7}, "contradicts"),
        ({"OBSNCHAN": "'many'"}, "OBSNCHAN"),
        ({"OBSBW": 0}, "OBSBW"),
        ({"OBSFREQ": None}, "--frequency"),
        ({"STT_IMJD": None}, "--time"),
        ({"BLOCSIZE": None}, "BLOCSIZE"),
    ],
    ids=str,
)
def test_a_bad_header_is_refused_by_its_card(tmp_path, cards, message):
    assert message in refusal(tmp_path, scan(tmp_path, blocks(**cards)))


@pytest.mark.parametrize("start", [b"\xef\xbb\xbf", bytes(80), b"BACKEND = 'GUPPI'\r\n"])
def test_a_damaged_start_is_not_taken_for_raw_samples(tmp_path, start):
    said = refusal(tmp_path, scan(tmp_path, [start, *blocks()]))
    assert "GUPPI cards" in said and "--format" not in said


def test_blocks_of_two_recordings_are_refused(tmp_path):
    assert "PKTIDX falls" in refusal(tmp_path, scan(tmp_path, 2 * blocks()))
    assert "differs" in refusal(tmp_path, scan(tmp_path, blocks()[:4] + blocks(OBSFREQ=1500)[4:]))


def test_a_recording_from_arecibo_is_read_as_baseband_reads_it(tmp_path):
    from baseband import data, guppi

    with guppi.open(data.SAMPLE_PUPPI, "rb") as file:
        frames = [file.read_frame() for _ in range(4)]
        start = frames[0].header.time.to_datetime(timezone.utc)
        voltages = np.concatenate([frames[0].data] + [frame.data[64:] for frame in frames[1:]])
    workunits = Split(tmp_path, data.SAMPLE_PUPPI, "--depth", "quick").workunits[:4]
    for channel, workunit in enumerate(workunits):
        assert workunit.base == pytest.approx(356.6875e6 + 250 * (channel - 1.5), abs=1e-3)
        assert abs((workunit.start - start).total_seconds()) < 1e-4
        for polarisation in range(2):
            given = voltages[: workunit.size, polarisation, channel]
            assert likeness(workunit.samples(polarisation).conj()[: len(given)], given) > 0.999


@pytest.mark.parametrize(
    "name, samples, tone_at, pointing, start",
    [
        ("BLC", 1 << 19, 11467.28515625e6, (5.575493, 22.0176), datetime(2024, 11, 17, 2, 0, 22)),
        ("VEGAS", 1_032_704, 1551.5625e6, (9.637002, 23.54674), datetime(2021, 4, 28, 22, 15, 37)),
    ],
)
def test_headers_from_green_bank(tmp_path, name, samples, tone_at, pointing, start):
    """baseband has only their start, so a tone is put into the first channel above the middle."""
    from baseband import data, guppi

    with open(getattr(data, f"SAMPLE_{name}"), "rb") as file:
        header = guppi.GUPPIHeader.fromfile(file)
        file.seek(0)
        cards = file.read(header.nbytes)
    spacing, channels = float(header["CHAN_BW"]), int(header["OBSNCHAN"])
    voltages = noise(1, samples, 2) + tone(samples, abs(spacing) * 1e6, 500e3, 1e4)[:, None]
    (block,) = guppi_blocks(voltages, 1, samples, lower_sideband=spacing < 0)
    with open(tmp_path / "scan.raw", "wb") as file:
        file.write(cards)
        file.seek(4 * samples * (channels // 2 - (spacing < 0)), os.SEEK_CUR)
        file.write(block[-4 * samples :])
        file.truncate(len(cards) + header.payload_nbytes)
    tone_at += abs(spacing) * 1e6 / 2 + 500e3
    split = Split(tmp_path, tmp_path / "scan.raw", "--band", f"{tone_at - 1}:{tone_at + 1}")
    workunit = split.owner(tone_at)
    assert strongest(workunit)[0] == pytest.approx(tone_at, abs=workunit.rate / workunit.size)
    assert (workunit.number("start_ra"), workunit.number("start_dec")) == pytest.approx(pointing)
    assert abs((workunit.start - start.replace(tzinfo=timezone.utc)).total_seconds()) < 1e-4


def test_a_header_that_is_padded_without_need(tmp_path):
    """As setigen does when the cards fill their last 512 bytes."""
    cards = {f"SPARE{i}": 0 for i in range(21)} | {"DIRECTIO": 1}
    parts = blocks(**cards)
    assert parts[0][2560 - 80 :].startswith(b"END")
    clean = Split(tmp_path, scan(tmp_path, parts)).contents()
    padded = Split(tmp_path, scan(tmp_path, [p[:2560] + bytes(512) + p[2560:] for p in parts]))
    assert not padded.said
    assert sorted(padded.contents()) == sorted(clean)


@pytest.mark.full
@pytest.mark.parametrize("bits", [4, 8])
@pytest.mark.parametrize("polarisations", [1, 2])
@pytest.mark.parametrize("ascending", [True, False])
def test_a_tone_that_setigen_wrote(tmp_path, bits, polarisations, ascending):
    from setigen import voltage

    rate, drift = 48_000, -3.0
    tone_at = CENTRE + (2 * rate + 5432.1) * (1 if ascending else -1)
    antenna = voltage.Antenna(16 * rate, CENTRE, ascending, polarisations, seed=1)
    for stream in antenna.streams:
        stream.add_noise(v_mean=0, v_std=1)
        stream.add_constant_signal(f_start=tone_at, drift_rate=drift, level=0.05)
    voltage.RawVoltageBackend(
        antenna,
        digitizer=voltage.RealQuantizer(),
        filterbank=voltage.PolyphaseFilterbank(num_taps=8, num_branches=16),
        requantizer=voltage.ComplexQuantizer(target_fwhm=32 if bits == 8 else 5, num_bits=bits),
        start_chan=1,
        num_chans=3,
        block_size=3 * polarisations * 20_480 * bits // 4,
        blocks_per_file=3,
        num_subblocks=1,
    ).record(
        str(tmp_path / "scan"),
        num_blocks=4,
        length_mode="num_blocks",
        header_dict={"STT_IMJD": 61042, "DIRECTIO": 1},
        load_template=False,
        verbose=False,
    )
    split = Split(tmp_path, tmp_path / "scan.0000.raw")
    assert "2 files" in split.said and "warning" not in split.said
    owners = [wu for wu in split.workunits if wu.owns(tone_at)]
    assert len(owners) == polarisations
    for workunit in owners:
        found, power = strongest(workunit, drift=drift)
        assert found == pytest.approx(tone_at, abs=workunit.rate / workunit.size)
        assert power > 100
