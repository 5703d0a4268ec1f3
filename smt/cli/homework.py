"""`smt homework`: the notebooks, written into a folder. A file that is there already is kept."""

from argparse import Namespace
from pathlib import Path

from smt.cli.notes import note
from smt.errors import InputError
from smt.homework.notebooks import NAMES, notebook
from smt.saving import save


def run(options: Namespace) -> None:
    folders = {False: options.folder.expanduser()}
    if options.solutions:
        folders[True] = folders[False] / "solutions"
    for solved, folder in folders.items():
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except FileExistsError, NotADirectoryError:
            raise InputError(f"Cannot make the folder {folder}: a file is in the way.") from None
        for name in NAMES:
            _write_new(folder / f"{name}.ipynb", notebook(name, solved))
    note("Open them in Jupyter, with this same Python: pip install notebook, then jupyter notebook")


def _write_new(path: Path, text: str) -> None:
    if path.exists():
        note(f"Kept {path}, which is there already. For a new copy, rename it first.")
    else:
        save(path, text.encode())
        print(path)
