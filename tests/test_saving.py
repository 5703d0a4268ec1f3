"""Every file is written by `save`."""

import errno
import os
import subprocess
import sys

import pytest

from smt.errors import InputError
from smt.saving import save

DIES_IN_SAVING = """
import os, pathlib, sys
from smt.saving import save
os.fsync = lambda _: os._exit(9)
save(pathlib.Path(sys.argv[1]), b"new")
"""


def test_the_next_save_clears_up_after_a_killed_one(tmp_path, pytestconfig):
    killed, other = tmp_path / "own [1].smt", tmp_path / "other.smt"
    save(killed, b"old")
    subprocess.run([sys.executable, "-c", DIES_IN_SAVING, killed], cwd=pytestconfig.rootpath)
    assert len(list(tmp_path.glob(".*.partial"))) == 1
    save(other, b"other")
    assert set(tmp_path.iterdir()) == {killed, other}
    assert killed.read_bytes() == b"old"


@pytest.mark.parametrize(
    "name",
    [f".own.smt.{os.getppid()}.partial", ".own.smt.notes.partial", ".film.mp4.99999999.partial"],
)
def test_a_running_save_and_other_files_are_left_alone(tmp_path, name):
    (tmp_path / name).write_bytes(b"theirs")
    save(tmp_path / "own.smt", b"ours")
    assert (tmp_path / name).read_bytes() == b"theirs"


def test_a_full_disk_is_not_the_users_mistake_and_loses_nothing(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    save(path := tmp_path / "own.smt", b"old")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match=r"Cannot write .*own\.smt: No space left"):
        save(path, b"new")
    assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == b"old"


def test_a_bad_path_is_the_users_mistake(tmp_path):
    with pytest.raises(InputError, match="Cannot write"):
        save(tmp_path / "nowhere" / "own.smt", b"new")
