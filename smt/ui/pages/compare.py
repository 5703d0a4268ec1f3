"""The Compare page: two methods or settings on the same sentences."""

from functools import partial

import streamlit as st

from smt.display.lab import summary_html
from smt.evaluation.spreadsheet import comparison_csv
from smt.methods import METHODS
from smt.resources import ASSETS
from smt.ui.choices import choose
from smt.ui.lab import live
from smt.ui.lab.compare import compared, show_details
from smt.ui.lab.sides import choose_sides, restore_side_b, side_b, side_b_sidebar
from smt.ui.lab.sources import OWN_SETS, built_in_sets, set_source, with_chinese

FIRST_FROM_CHINESE = 60  # sentences, since those methods are slow

st.html(ASSETS / "lab.css")
restore_side_b()
side_b_sidebar()
into_english = METHODS[side_b().method].from_chinese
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
    st.html(summary_html(comparison, sides, source.description))
    show_details(comparison, sides, source)
