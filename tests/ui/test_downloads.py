"""Files that are made when they are fetched."""

import asyncio
import time

from starlette.requests import Request

from smt.ui import visitors
from smt.ui.downloads import DOWNLOADS


def test_a_visitors_files_are_made_one_at_a_time(monkeypatch):
    events, visitor = [], visitors.Visitor("")

    def make():
        events.append("begun")
        time.sleep(0.02)
        events.append("made")
        return "text"

    async def click_three_times():
        request = Request({"type": "http", "path_params": {"token": "secret", "name": "a.txt"}})
        return await asyncio.gather(*(DOWNLOADS.endpoint(request) for _ in range(3)))

    visitor.files["a.txt"] = visitors.File("a.txt", "text/plain", make)
    monkeypatch.setitem(visitors._visitors, "secret", visitor)
    assert [response.body for response in asyncio.run(click_three_times())] == [b"text"] * 3
    assert events == ["begun", "made"] * 3
