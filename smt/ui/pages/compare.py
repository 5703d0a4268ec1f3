"""The Compare page: two methods or settings on the same sentences."""

from functools import partial

import streamlit as st

from smt.evaluation.spreadsheet import comparison_csv
from smt.methods import FROM_CHINESE
from smt.resources import ASSETS
from smt.ui.choices import choose
from smt.ui.lab import live
from smt.ui.lab.breakdowns import show_details
from smt.ui.lab.side_b import side_b, side_b_sidebar
from smt.ui.lab.sides import choose_sides, restore_side_b
from smt.ui.lab.sources import OWN_SETS, built_in_sets, set_source, with_chinese
from smt.ui.lab.summary import compared, show_summary

FIRST_FROM_CHINESE = 60  # sentences, since those methods are slow

st.html(ASSETS / "lab.css")
restore_side_b()
side_b_sidebar()
into_english = side_b().method in FROM_CHINESE
toolbar = st.container(horizontal=True, vertical_alignment="bottom")
with toolbar:
    sets = built_in_sets(FIRST_FROM_CHINESE) if into_english else built_in_sets()
    kind = choose(st.selectbox, "Sentences", "set", sets | OWN_SETS)
    sides = choose_sides()
source = with_chinese(set_source(kind)) if into_english else set_source(kind)
job = live.job_for("compare", sides.settings, source.sentences, wait=2)
if job.progress < 1:
    live.follow(job, partial(live.progress, job, "compare"))
else:
    comparison = compared(job)
    with toolbar:
        as_csv = partial(comparison_csv, comparison, sides.names, source.name, into_english)
        live.download(as_csv, "compare.csv")
    show_summary(comparison, sides, source)
    show_details(comparison, sides, source)
