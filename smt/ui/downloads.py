"""A download is a link, and its file is made when the browser fetches it.

Streamlit's own button makes the file first, and deletes it at the second click of any visitor,
which in a full room can be before the browser has come for it.
"""

from collections.abc import Callable
from typing import Any

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from smt.ui import visitors
from smt.ui.visitors import File

GONE = "This file is no longer here. Open the page again, and download it from there."


def download_button(
    label: str, make: Callable[[], str | bytes], name: str, media_type: str, **look: Any
) -> None:
    """`make` is called outside the page's script, so it cannot read the session's state."""
    if not visitors.is_served():
        st.download_button(label, make, name, media_type, on_click="ignore", **look)
        return
    visitor = visitors.visitor()
    visitor.files[name] = File(name, media_type, make)
    st.link_button(label, f"download/{visitor.token}/{name}", **look)


async def _send(request: Request) -> Response:
    visitor = visitors.with_token(request.path_params["token"])
    file = visitor.files.get(request.path_params["name"]) if visitor else None
    if visitor is None or file is None:
        return PlainTextResponse(GONE, status_code=404)
    headers = {
        "Content-Disposition": f'attachment; filename="{file.name}"',
        "Cache-Control": "no-store",  # The same address gives whatever is now on the page.
    }
    async with visitor.making_a_file:  # A long trace takes seconds, and they may click many times.
        content = await run_in_threadpool(file.make)
    return Response(content, media_type=file.media_type, headers=headers)


DOWNLOADS = Route("/download/{token}/{name}", _send)
