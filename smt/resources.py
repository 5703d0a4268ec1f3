"""Where the files outside the package are: beside it in a clone, inside it in a wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

DATA = ROOT / "data"
ASSETS = ROOT / "assets"
APP_SCRIPT = ROOT / "streamlit_app.py"
DEFAULT_MODEL = DATA / "default.smt"
DEFAULT_NETWORK = DATA / "default.network"
