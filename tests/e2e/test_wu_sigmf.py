"""starsieve-wu split on SigMF archives as tar and zip make them, and on SigMF's rarer fields."""

import os
import subprocess
import zipfile

import numpy as np
import pytest
from recording_files import Split, noise, refusal, sigmf_metadata, write, write_sigmf

RATE = 12_000
PAIR = "sky.sigmf-meta sky.sigmf-data"


@pytest.fixture
def unpacked(tmp_path):
    """Its data file has a hole in the middle, and one at the end."""
    iq = noise(1 << 15) * np.repeat([1, 0, 1, 0], 1 << 13)
    contents = Split(tmp_path, write_sigmf(tmp_path, iq, RATE)).contents()
    with open(tmp_path / "sky.sigmf-data", "wb") as file:
        for quarter in iq.astype("<c8").reshape(4, -1):
            file.write(quarter) if quarter.any() else file.seek(quarter.nbytes, os.SEEK_CUR)
        file.truncate()
    write(tmp_path / "other.sigmf-data", noise(1 << 15, seed=2).tobytes())
    write(tmp_path / "._sky.sigmf-meta", b"\0\5\26\7")
    return contents


def tar(folder, name, arguments):
    subprocess.run(["tar", "-cf", name, *arguments.split()], cwd=folder, check=True)
    return folder / name


@pytest.mark.parametrize(
    "name, arguments",
    [
        ("a.sigmf", "sky.sigmf-data sky.sigmf-meta"),
        ("a.sigmf", f"other.sigmf-data {PAIR}"),
        ("a.sigmf", f"{PAIR} other.sigmf-data ._sky.sigmf-meta"),
        ("a.sigmf", "./sky.sigmf-meta sky.sigmf-data"),
        ("a.sigmf", f"--format=v7 {PAIR}"),
        ("a.sigmf", f"--sparse --format=gnu {PAIR}"),
        ("a.sigmf", f"--sparse --format=pax {PAIR}"),
        ("a.sigmf", f"--sparse --format=pax --sparse-version=0.1 {PAIR}"),
        ("a.sigmf", f"--format=gnu --transform=s,^,{'long' * 40}/, {PAIR}"),
        ("a.sigmf", f"--format=pax --transform=s,sky,небо, {PAIR} other.sigmf-data"),
        ("a.sigmf.gz", f"--gzip --sparse {PAIR}"),
        ("a.sigmf.xz", f"--xz {PAIR}"),
        ("a.tgz", f"--gzip {PAIR}"),
    ],
    ids=range(13),
)
def test_a_tar_file_gives_what_its_files_do(tmp_path, unpacked, name, arguments):
    split = Split(tmp_path, tar(tmp_path, name, arguments))
    assert not split.said
    assert split.contents() == unpacked


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
@pytest.mark.parametrize("stem", ["sky", "夜/небо"])
def test_a_zip_file_gives_what_its_files_do(tmp_path, unpacked, method, stem):
    with zipfile.ZipFile(tmp_path / "a.sigmf.zip", "w", method) as archive:
        archive.write(tmp_path / "other.sigmf-data", "другой.sigmf-data")
        for ending in ["data", "meta"]:
            archive.write(tmp_path / f"sky.sigmf-{ending}", f"{stem}.sigmf-{ending}")
    assert Split(tmp_path, tmp_path / "a.sigmf.zip").contents() == unpacked


def test_an_archive_without_its_recording_is_refused(tmp_path, unpacked):
    write(tmp_path / "other.sigmf-meta", sigmf_metadata(RATE))
    for members, message in [
        ("sky.sigmf-meta other.sigmf-data", "sky.sigmf-data"),
        ("sky.sigmf-data", "no .sigmf-meta"),
        (f"{PAIR} other.sigmf-meta other.sigmf-data", "several recordings"),
    ]:
        assert message in refusal(tmp_path, tar(tmp_path, "a.sigmf", members))


@pytest.mark.parametrize("packing", ["", "--gzip", "--xz"])
def test_an_archive_cut_short_earns_a_warning(tmp_path, packing):
    write_sigmf(tmp_path, noise(1 << 15), RATE)
    path = tar(tmp_path, "a.sigmf", f"{packing} {PAIR}")
    os.truncate(path, path.stat().st_size * 3 // 4)
    split = Split(tmp_path, path)
    assert "cut short" in split.said
    assert split.workunits


@pytest.mark.parametrize("before_version_1", [False, True])
def test_only_an_optional_extension_may_be_unknown(tmp_path, before_version_1):
    def recording(optional):
        extensions = [{"name": "scrambled", "version": "1.0.0", "optional": optional}]
        if before_version_1:
            extensions = {"scrambled": "optional" if optional else "v1.0.0"}
        return write_sigmf(tmp_path, noise(1024), RATE, fields={"core:extensions": extensions})

    assert not Split(tmp_path, recording(True)).said
    assert "scrambled" in refusal(tmp_path, recording(False))


@pytest.mark.parametrize(
    "start, count, is_short",
    [(100_000, 4096, False), (0, 4096, False), (50_000, 51_000, False), (104_000, 97, True)],
)
def test_annotations_count_from_before_the_offset(tmp_path, start, count, is_short):
    notes = [{"core:sample_start": start, "core:sample_count": count}]
    fields = {"core:offset": 100_000}
    path = write_sigmf(tmp_path, noise(4096), RATE, fields=fields, annotations=notes)
    assert ("cut short" in Split(tmp_path, path).said) == is_short
