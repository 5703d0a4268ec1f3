"""The Compare page: two methods or settings on the same sentences."""

from functools import partial

import streamlit as st

from smt.display.lab import settings_columns, summary_html
from smt.evaluation.spreadsheet import comparison_csv
from smt.methods import METHODS
from smt.resources import ASSETS
from smt.ui import state
from smt.ui.choices import choose
from smt.ui.lab import live
from smt.ui.lab.compare import compared, show_details
from smt.ui.lab.outside import outside_translations
from smt.ui.lab.sides import chosen_sides, side_b, sides_sidebar
from smt.ui.lab.sources import OWN_SETS, built_in_sets, set_source, with_chinese
from smt.ui.view import CompareView

FIRST_FROM_CHINESE = 60  # sentences, since those methods are slow
FEW = 30  # as many as a chatbot or a class will translate at one go

st.html(ASSETS / "lab.css")
sides_sidebar()
into_english = METHODS[side_b().method].from_chinese
toolbar = st.container(horizontal=True, vertical_alignment="bottom")
with toolbar:
    sets = built_in_sets(FIRST_FROM_CHINESE) if into_english else built_in_sets()
    sets |= built_in_sets(FEW)
    kind = choose(st.selectbox, "Sentences", "set", sets | OWN_SETS)
source = with_chinese(set_source(kind)) if into_english else set_source(kind)
a_from = state.current(CompareView).a_from
sides = chosen_sides(outside_translations(a_from, source, into_english) if a_from else None)
job = live.job_for("compare", sides.ours, source.sentences)
if job.progress < 1:
    live.follow(job, partial(live.progress, job, "compare"))
else:
    comparison = compared(job, sides)
    with toolbar:
        about = sides.names, source.name, into_english, settings_columns(sides)
        live.download(partial(comparison_csv, comparison, *about), "compare.csv")
    st.html(summary_html(comparison, sides, source.description))
    show_details(comparison, sides, source)
