"""`smt app`."""

from argparse import Namespace

from smt.ui.launch import launch


def run(options: Namespace) -> None:
    launch(options.port, options.share, options.host_name)
