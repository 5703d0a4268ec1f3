"""The Compare page: two methods or settings on the same sentences."""

from functools import partial

import streamlit as st

from smt.evaluation.spreadsheet import comparison_csv
from smt.resources import ASSETS
from smt.ui.lab import live
from smt.ui.lab.breakdowns import show_details
from smt.ui.lab.choices import choose
from smt.ui.lab.sides import choose_sides, restore_side_b
from smt.ui.lab.sources import OWN_SETS, built_in_sets, set_source
from smt.ui.lab.summary import compared, show_summary
from smt.ui.sidebar import settings_sidebar

st.html(ASSETS / "lab.css")
restore_side_b()
st.sidebar.html('<div class="heading"><b class="tag b">B</b> Settings of side B</div>')
settings_sidebar()
toolbar = st.container(horizontal=True, vertical_alignment="bottom")
with toolbar:
    kind = choose(st.selectbox, "Sentences", "set", built_in_sets() | OWN_SETS)
    sides = choose_sides()
source = set_source(kind)
job = live.job_for("compare", sides.settings, source.sentences, wait=2)
if job.progress < 1:
    live.follow(job, partial(live.progress, job, "compare"))
else:
    comparison = compared(job)
    with toolbar:
        live.download(partial(comparison_csv, comparison, sides.names, source.name), "compare.csv")
    show_summary(comparison, sides, source)
    show_details(comparison, sides, source)
