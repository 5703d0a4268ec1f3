"""Who is here, and forgetting those who have left.

Streamlit keeps a lost connection's session for `server.disconnectedSessionTTL`, so that it can come
back, but then drops it only when another connection is lost. So it is closed from here, just
before that time is up. This needs Streamlit's `Runtime`, which is why its version is bounded.
"""

import asyncio
import gc
import math
import secrets
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import NamedTuple
from weakref import WeakSet

import streamlit as st
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.runtime import Runtime, SessionClient
from streamlit.runtime.scriptrunner import get_script_run_ctx

from smt.jobs import questions, scheduler, worker
from smt.jobs.caches import empty_caches

LOOK_EVERY = 1  # seconds
WORK_RESTS_AFTER = 10  # seconds away, which is more than a stumble of the Wi-Fi
QUIET_AFTER = 30  # seconds away, by when all their work has stopped
LET_GO_AFTER = 5  # seconds, by when a page has been drawn again
CLOSED_EARLY = 12  # seconds. Once its time is up, Streamlit holds a session that nobody can close

_visitors: dict[str, Visitor] = {}  # by token
_is_served = False
_collect_at = math.inf


class File(NamedTuple):
    name: str
    media_type: str
    make: Callable[[], str | bytes]


class Visitor:
    def __init__(self, session: str) -> None:
        self.session, self.token = session, secrets.token_urlsafe()
        self.seen_at = time.monotonic()
        self.files: dict[str, File] = {}  # what they can download
        self.making_a_file = asyncio.Lock()
        self.work: WeakSet[scheduler.Work] = WeakSet()  # what runs for as long as they are here
        if _is_served:
            _visitors[self.token] = self


def visitor() -> Visitor:
    """The one whose page is being drawn."""
    if "visitor" not in st.session_state:
        context = get_script_run_ctx()
        st.session_state["visitor"] = Visitor(context.session_id if context else "")
    found: Visitor = st.session_state["visitor"]
    return found


def with_token(token: str) -> Visitor | None:
    return _visitors.get(token)


def is_served() -> bool:
    """Whether `smt app` is running the pages, and not a test or `streamlit run`."""
    return _is_served


def collect_garbage_soon() -> None:
    """For something large whose parts refer to each other, once the page has let go of it."""
    global _collect_at
    _collect_at = time.monotonic() + LET_GO_AFTER


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    """Goes round the server's whole life."""
    global _is_served
    _is_served, watching = True, asyncio.create_task(_watch())
    try:
        yield
    finally:
        watching.cancel()
        scheduler.close()


async def _watch() -> None:
    """It runs in the server's own thread, as closing a session must."""
    global _collect_at
    emptied_at = -math.inf
    while True:
        await asyncio.sleep(LOOK_EVERY)
        if left_at := _close_sessions():
            await _Nobody().visit()
            # All share the caches, so they are emptied no more often than the promise needs.
            if emptied_at < max(left_at) + QUIET_AFTER:
                emptied_at = time.monotonic()
                questions.forget_shared()
                scheduler.in_every_worker(worker.forget)
                empty_caches()
            gc.collect()  # A session's parts refer to each other.
            collect_garbage_soon()  # A page that was still being drawn held on to them.
        if time.monotonic() > _collect_at:
            _collect_at = math.inf
            gc.collect()


class _Nobody(SessionClient):
    """Streamlit's main loop holds the last session that it wrote to, so it is given a blank one."""

    def __init__(self) -> None:
        self._written_to = asyncio.Event()

    def write_forward_msg(self, msg: object) -> None:
        self._written_to.set()

    async def visit(self) -> None:
        runtime = Runtime.instance()
        session = runtime.connect_session(self, {})
        runtime.handle_backmsg(session, BackMsg(app_heartbeat=True))
        await self._written_to.wait()
        runtime.close_session(session)


def _close_sessions() -> list[float]:
    """When each of those who are now forgotten had left."""
    runtime, now, left_at = Runtime.instance(), time.monotonic(), []
    kept_for = st.get_option("server.disconnectedSessionTTL") - CLOSED_EARLY
    for one in list(_visitors.values()):
        if runtime.is_active_session(one.session):
            one.seen_at = now
            continue
        if now - one.seen_at > min(WORK_RESTS_AFTER, kept_for):
            for work in list(one.work):
                work.rest()
        if now - one.seen_at > kept_for:
            del _visitors[one.token]
            runtime.close_session(one.session)
            left_at.append(one.seen_at)
    return left_at
