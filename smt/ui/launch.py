"""`smt app`: Streamlit's own `run`, on the entry script wherever it was installed."""

from streamlit.web import cli

from smt.errors import InputError
from smt.resources import APP_SCRIPT


def launch(port: int | None = None) -> None:
    """Serve the app until interrupted. Streamlit reads the .streamlit/ beside the script."""
    if port is not None and not 0 < port < 2**16:
        raise InputError(f"The port must be from 1 to 65535, not {port}.")
    options = [] if port is None else [f"--server.port={port}"]
    cli.main(["run", str(APP_SCRIPT), *options], "streamlit", standalone_mode=False)
