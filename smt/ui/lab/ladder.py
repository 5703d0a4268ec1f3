"""Every method on these sentences, beside the figures for the public test sets."""

import streamlit as st

from smt.decoding.settings import METHODS, Settings
from smt.evaluation.bootstrap import MIN_SENTENCES, Estimate, estimate
from smt.evaluation.outcomes import counts_of
from smt.evaluation.published import published
from smt.ui import state
from smt.ui.charts.method_ladder import method_ladder
from smt.ui.lab import live
from smt.ui.lab.sources import Source
from smt.ui.markup import counted, plain


def show_ladder(source: Source, metric: str) -> None:
    scored = [sentence for sentence in source.sentences if sentence.reference]
    job = live.job_for("ladder", [Settings(method) for method in METHODS], scored)
    sets = published()["sets"].values()
    public = [{n: Estimate(*s[metric]) for n, s in one["systems"].items()} for one in sets]
    titles = [(source.name, len(scored)), *((one["name"], one["sentences"]) for one in sets)]
    systems = list(dict.fromkeys([*METHODS, *public[0]]))

    def show() -> None:
        own = {one.method: estimate(counts_of(run))[metric] for one, run in job.runs.items()}
        if len(scored) < MIN_SENTENCES:
            own = {method: Estimate(*[one.value] * 3) for method, one in own.items()}
        panels = [own, *public]
        top = max(one.high for panel in panels for one in panel.values())
        for at, column in enumerate(st.columns(len(panels))):
            name, size = titles[at]
            with column:
                st.markdown(f"**{plain(name)}** · {counted(size, 'sentence')}")
                method_ladder(panels[at], systems, top)
        live.progress(job, "ladder")

    live.follow(job, show)
    whose = " They are the built-in model's, not your own." if state.own_model() else ""
    st.caption(
        "Every method at its default settings, with 95% intervals. The two public sets have "
        f"people's translations as references, and were scored beforehand.{whose} Moses, the "
        "classic phrase-based toolkit, was trained on Tatoeba's pairs alone, and run on those two "
        "sets only."
    )
