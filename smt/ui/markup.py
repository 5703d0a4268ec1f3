"""Text on its way to the screen. Whatever a visitor typed stays text."""

import re
from html import escape

from smt.model.glossary import Glossary, Word


def plain(text: str) -> str:
    """For wherever Streamlit reads Markdown: labels, captions, alerts and tables."""
    # Streamlit looks for :emoji:, arrows and addresses after it has undone the backslashes, so a
    # word joiner, which has no width, parts each mark from its neighbour.
    return re.sub(r"[!-/:-@\[-`{-~]", _inert, text)


def _inert(mark: re.Match[str]) -> str:
    after_www = mark.string[max(0, mark.start() - 3) : mark.start()].lower() == "www"
    return "\u2060" * after_www + f"\\{mark[0]}" + "\u2060" * (mark[0] in ":<-@")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("es" if noun.endswith("s") else "s") * (count != 1)


def word_html(word: Word, marked: str = "") -> str:
    """`marked` is HTML to show in place of the word's bare characters."""
    kind = "word stop" if word.text in ("。", "？", "！") else "word"
    return (
        f'<span class="{kind}"><span class="pinyin">{escape(word.pinyin)}</span>'
        f'<span class="characters" lang="zh-Hant-TW">{marked or escape(word.text)}</span>'
        f'<span class="gloss">{escape(word.gloss)}</span></span>'
    )


def words_html(glossary: Glossary, chinese: str) -> str:
    return "".join(map(word_html, glossary.explain(chinese)))


def chinese_html(glossary: Glossary, chinese: str, small: bool = False) -> str:
    """A sentence for `st.html`, with pinyin above each word and its meaning below."""
    return f'<div class="chinese{" small" * small}">{words_html(glossary, chinese)}</div>'
