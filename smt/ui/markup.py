"""Text on its way to the screen. Whatever a visitor typed stays text."""

import re


def plain(text: str) -> str:
    """For wherever Streamlit reads Markdown: labels, captions, alerts and tables."""
    # Streamlit looks for :emoji:, arrows and addresses after it has undone the backslashes, so a
    # word joiner, which has no width, parts each mark from its neighbour.
    return re.sub(r"[!-/:-@\[-`{-~]", _inert, text)


def _inert(mark: re.Match[str]) -> str:
    after_www = mark.string[max(0, mark.start() - 3) : mark.start()].lower() == "www"
    before = "\u2060" if after_www else ""
    after = "\u2060" if mark[0] in ":<-@" else ""
    return f"{before}\\{mark[0]}{after}"
