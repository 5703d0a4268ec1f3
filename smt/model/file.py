"""The model file: NumPy's `.npz`, a zip of plain arrays named `section/array`, with no pickle.

`about` holds JSON: the format version, the tuned weights and what the model was trained on.
The same model always gives the same bytes.
"""

import io
import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile, ZipInfo

import numpy as np

from smt.arrays import Arrays
from smt.errors import InputError
from smt.model.checks import check_about, check_array
from smt.resources import DEFAULT_MODEL
from smt.saving import check_folder, save

FORMAT, VERSION = "smt-lab", 2
READABLE = (1, 2)  # Format 2 adds arrays, and each reader does without those that are not there.


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Report whatever goes wrong in reading a model as damage to that file."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:  # Bad bytes fail in zipfile, zlib, NumPy and json in many ways.
        raise InputError(f"{name} is damaged, or is not an SMT Lab model.") from error


class Archive(Mapping[str, Arrays]):
    """The sections in a model file. Each is unpacked only when it is asked for.

    `source` is the file's bytes, or its path if nothing will change it.
    """

    def __init__(self, source: bytes | Path, name: str, most_unpacked: int | None = None) -> None:
        self._source = source
        with reading(name), self._open() as arrays:
            self.unpacked_size = sum(member.file_size for member in arrays.zip.infolist())
            if most_unpacked is not None and self.unpacked_size > most_unpacked:
                raise InputError(f"{name} is too large: it unpacks to more than the limit.")
            self.about: dict[str, Any] = json.loads(arrays["about"].tobytes())
            if (version := self.about.pop(FORMAT)) not in READABLE:
                raise InputError(
                    f"{name} has model format {version!r}, and this SMT Lab reads formats up "
                    f"to {VERSION}. Upgrade SMT Lab to open it."
                )
            # Under NumPy 2.0 and 2.1, version 0.2.0 saved a stray `allow_pickle`, in no section.
            self._members = [member.partition("/")[::2] for member in arrays if "/" in member]
            check_about(self.about)

    def __getitem__(self, section: str) -> Arrays:
        with self._open() as arrays:
            found = {n: arrays[f"{s}/{n}"] for s, n in self._members if s == section}
        if not found:
            raise KeyError(section)
        for name, array in found.items():
            check_array(name, array)
        return found

    def __contains__(self, section: object) -> bool:
        return any(name == section for name, _ in self._members)

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(section for section, _ in self._members))

    def __len__(self) -> int:
        return len(set(self))

    def to_bytes(self) -> bytes:
        with self._file() as file:
            return file.read()

    @contextmanager
    def _open(self) -> Iterator[Any]:
        with self._file() as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as arrays:
            yield arrays

    def _file(self) -> IO[bytes]:
        source = self._source
        return source.open("rb") if isinstance(source, Path) else io.BytesIO(source)


def to_bytes(about: Mapping[str, Any], sections: Mapping[str, Arrays]) -> bytes:
    header = json.dumps({FORMAT: VERSION, **about}, ensure_ascii=False, sort_keys=True)
    members: dict[str, Any] = {"about": np.frombuffer(header.encode(), np.uint8)}
    for section in sorted(set(sections) - {"beneath"}):
        members |= {f"{section}/{name}": array for name, array in sections[section].items()}
    data = io.BytesIO()
    np.savez_compressed(data, **members)
    if "beneath" in sections:  # It is compressed already, and doing so again would take seconds.
        with (
            ZipFile(data, "a") as archive,
            archive.open(ZipInfo("beneath/file.npy"), "w") as member,
        ):
            np.save(member, sections["beneath"]["file"], allow_pickle=False)
    return data.getvalue()


def read(path: Path) -> Archive:
    """A user may overwrite their model while it is open, so only the built-in stays on disk."""
    try:
        stays = path == DEFAULT_MODEL and path.is_file()
        return Archive(path if stays else path.read_bytes(), str(path))
    except OSError as error:
        raise InputError(f"Cannot read the model {path}: {error.strerror}.") from None


def check_writable(path: Path) -> None:
    """Refuse a path that cannot be written, or that holds anything but a model."""
    check_folder(path)
    if path.exists() and not (path.is_file() and path.stat().st_size == 0):
        try:
            read(path)
        except InputError:
            raise InputError(f"{path} exists and is not a model, so it was left alone.") from None


def write(path: Path, data: bytes) -> None:
    check_writable(path)
    save(path, data)
