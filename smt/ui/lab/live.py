"""Showing a job as it fills in, with a way to cancel it."""

from collections.abc import Callable, Sequence

import streamlit as st

from smt.display.numbers import counted
from smt.evaluation.sentences import Sentence
from smt.jobs.translations import Job
from smt.settings import Settings
from smt.ui import state
from smt.ui.downloads import download_button
from smt.ui.markup import plain

FIRST_WAIT, REDRAW_EVERY = 0.3, 0.5  # seconds


def job_for(slot: str, plan: Sequence[Settings], sentences: Sequence[Sentence]) -> Job:
    """The visitor's job in this slot, which is begun afresh only if something has changed.

    A new job is waited for a moment, so that a small one shows whole and a large one has begun.
    """
    model, jobs = state.current_model(), st.session_state.setdefault("jobs", {})
    job = jobs.get(slot)
    if job is None or (job.model, job.plan, job.sentences) != (model, (*plan,), (*sentences,)):
        for other in jobs.values():
            other.rest()
        jobs[slot] = job = Job(model, plan, sentences)
        job.attend(FIRST_WAIT)
    return job


def follow(job: Job, show: Callable[[], object]) -> None:
    """Call `show` now, and again and again for as long as the job runs."""
    was_running = job.running
    # The more visitors are waiting, the less there is to see each time.
    pause = REDRAW_EVERY * min(4, 1 + job.others // 4)

    @st.fragment(run_every=pause if was_running else None)
    def redraw() -> None:
        job.attend()
        show()
        if job.running != was_running:
            st.rerun()  # Only a run of the whole page starts or stops the timer.

    redraw()


def progress(job: Job, key: str) -> bool:
    """Say how far an unfinished job has got. Returns whether it is finished."""
    if job.progress == 1:
        return True
    share = f"{int(100 * job.progress)}%"
    others = f", taking turns with {counted(job.others, 'other job')}" if job.others else ""
    if job.error:
        st.error(plain(job.error))
    with st.container(horizontal=True, vertical_alignment="center"):
        if job.running:
            st.progress(job.progress, f"Translating: {share}{others}")
            st.button("Cancel", key=f"cancel_{key}", on_click=job.cancel, icon=":material/stop:")
        else:
            st.progress(job.progress, f"Stopped at {share}")
            st.button("Go on", key=f"on_{key}", on_click=job.resume, icon=":material/play_arrow:")
    return False


def download(make_csv: Callable[[], bytes], name: str) -> None:
    download_button("Download CSV", make_csv, name, "text/csv", icon=":material/download:")
