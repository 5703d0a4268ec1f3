"""A shared app's address as a QR code, for phones: in the terminal, and on a page to project."""

from collections.abc import Mapping
from io import StringIO

import segno

from smt.display.templating import render

BLACK_BEHIND_WHITE, USUAL_COLOURS = "\x1b[40;97m", "\x1b[0m"


def code_as_text(url: str, in_colour: bool) -> str:
    """The blocks are the code's light squares. With colours it is right on a light terminal too."""
    drawn = StringIO()
    segno.make_qr(url).terminal(drawn, border=2, compact=True)
    before, after = (BLACK_BEHIND_WHITE, USUAL_COLOURS) if in_colour else ("", "")
    return "\n".join(f"  {before}{row}{after}" for row in drawn.getvalue().splitlines())


def invitation_html(urls: Mapping[str, str]) -> str:
    """`urls` gives each address the name of its network."""
    codes = {url: segno.make_qr(url).svg_data_uri(light="white") for url in urls}
    return render("invitation.html", urls=urls, codes=codes)
