"""What the first page costs its server: the first load, a slider move, a new sentence and a step.

    python benchmarks/page.py

It starts the real app on loopback and talks to it as a browser does. Each time runs from a request
to the end of the script's run. Processor time, which other programs do not disturb, needs Linux.
"""

import os
import socket
import statistics
import subprocess
import sys
import time
from pathlib import Path

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import connect

from smt.resources import DATA, ROOT

REPEATS = 40


class Visitor:
    def __init__(self, connection):
        self.connection = connection
        self.query = ""
        self.widgets = {}  # by key: the widget's id, and its fragment's

    def request(self, key=None, **value):
        """Run the page as if the widget with this key had been given this value."""
        request = BackMsg()
        request.rerun_script.query_string = self.query
        if key:
            widget, request.rerun_script.fragment_id = self.widgets[key]
            request.rerun_script.widget_states.widgets.add(id=widget, **value)
        request.rerun_script.SetInParent()
        self.connection.send(request.SerializeToString())
        while (reply := ForwardMsg.FromString(self.connection.recv())).WhichOneof(
            "type"
        ) != "script_finished":
            if reply.HasField("page_info_changed"):
                self.query = reply.page_info_changed.query_string
            if kind := reply.delta.new_element.WhichOneof("type"):
                element = getattr(reply.delta.new_element, kind)
                assert kind != "exception", element.message
                if widget := getattr(element, "id", ""):
                    self.widgets[widget.split("-", 2)[2]] = (widget, reply.delta.fragment_id)


def processor_seconds(pid):
    status = Path(f"/proc/{pid}/stat")
    if not status.exists():
        return float("nan")
    return sum(map(int, status.read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")


def report(name, visitor, pid, requests):
    waits, before = [], processor_seconds(pid)
    for key, value in requests:
        began = time.perf_counter()
        visitor.request(key, **value)
        waits.append(1000 * (time.perf_counter() - began))
    processor = 1000 * (processor_seconds(pid) - before) / len(waits)
    print(f"{name:24}{statistics.median(waits):10.0f}{max(waits):10.0f}{processor:16.0f}")


def measure(port, pid, launched):
    with connect(f"ws://127.0.0.1:{port}/_stcore/stream", max_size=None, proxy=None) as connection:
        visitor = Visitor(connection)
        visitor.request()
        print(
            f"From launch to the first page: {time.perf_counter() - launched:.1f} s "
            f"({processor_seconds(pid):.1f} s of processor)"
        )
        print(f"{'ms':24}{'median':>10}{'slowest':>10}{'mean processor':>16}")
        for name in ("empty", "usage"):
            moves = [{"double_array_value": {"data": [n / REPEATS]}} for n in range(REPEATS)]
            report(f"{name} slider", visitor, pid, [(f"shown_{name}", move) for move in moves])
        visitor.query = "text=" + visitor.query.split("&")[0][5:] + "&step=0&walk=all"
        visitor.request()
        report("step", visitor, pid, [("next", {"trigger_value": True})] * REPEATS)
        rows = (DATA / "everyday.tsv").read_text(encoding="utf-8").splitlines()[::7][:REPEATS]
        typed = [("shown_text", {"string_value": row.split("\t")[0]}) for row in rows]
        report("new sentence", visitor, pid, typed)


def main():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    launched = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-u", "-m", "smt", "app", "--port", str(port)],
        cwd=ROOT,
        env=os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"},
        stdout=subprocess.PIPE,
        text=True,
    ) as server:
        try:
            assert any("URL" in line for line in server.stdout), "the app did not start"
            measure(port, server.pid, launched)
        finally:
            server.kill()


if __name__ == "__main__":
    main()
