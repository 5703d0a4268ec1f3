"""pyproject.toml names all that the package needs, with a bound that `make test-oldest` can try."""

import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from smt.resources import ROOT
from tests.test_layers import IMPORTS

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
COME_WITH_OTHERS = {"markupsafe"}  # It is Jinja2's own.


def plain(name):
    return re.match(r"[\w-]+", name)[0].lower().replace("_", "-")


def test_every_library_that_is_imported_is_declared():
    declared = set(map(plain, PROJECT["dependencies"] + PROJECT["optional-dependencies"]["neural"]))
    imported = {name.split(".")[0] for names in IMPORTS.values() for name in names}
    libraries = imported - sys.stdlib_module_names - COME_WITH_OTHERS - {"smt"}
    owners = packages_distributions()
    assert "numpy" in libraries
    assert {plain(owners.get(name, [name])[0]) for name in libraries} <= declared


def test_every_dependency_has_a_lower_bound():
    needed = PROJECT["dependencies"] + PROJECT["optional-dependencies"]["test"]
    assert [one for one in needed if ">=" not in one] == []
