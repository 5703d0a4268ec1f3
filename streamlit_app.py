"""The app's entry: page set-up and navigation. Each page is a script in smt/ui/pages/."""

import streamlit as st

from smt.display.words import reading_switch_html
from smt.errors import InputError
from smt.jobs.scheduler import warm_up_soon
from smt.resources import ASSETS
from smt.ui import state, visitors
from smt.ui.markup import plain
from smt.ui.scripts import send_scripts

PAGES = [
    st.Page(state.FIRST_PAGE, title="Translate", icon=":material/translate:", default=True),
    st.Page(state.PAGES / "compare.py", title="Compare", icon=":material/compare_arrows:"),
    st.Page(state.PAGES / "explore.py", title="Explore", icon=":material/grid_on:"),
    st.Page(state.PAGES / "syntax.py", title="Syntax", icon=":material/account_tree:"),
    st.Page(state.PAGES / "learn.py", title="Learn", icon=":material/school:"),
    st.Page(state.PAGES / "own_data.py", title="Own data", icon=":material/upload_file:"),
]

st.set_page_config(page_title="SMT Lab", page_icon=ASSETS / "icon.svg", layout="wide")
st.logo(ASSETS / "logo.svg", size="large", icon_image=ASSETS / "icon.svg")
st.html(ASSETS / "style.css")
st.html(ASSETS / "words.css")
page = st.navigation(PAGES, position="top")
visitors.visitor()  # From now on their leaving is noticed.
try:
    state.open_page(page.url_path)
    if "training" in st.session_state and page.title != "Own data":
        from smt.ui.own.training import await_training  # Only a visitor who trains pays for it.

        await_training()
    st.html(reading_switch_html(state.current_view().phonetics, state.current_view().glosses))
    send_scripts()
    page.run()
    if visitors.is_served():
        warm_up_soon()  # only now, so that the first page does not wait for it
except InputError as error:
    st.error(plain(str(error)))
