"""The search at a glance: every pass, every change of order, and every experiment."""

from markupsafe import Markup

from smt.decoding.moves import SHIFT, SWAP
from smt.display.templating import macros
from smt.display.timeline import Fate, Moment
from smt.display.wording import Wording

EXCHANGES = (SWAP.name, SHIFT.name)  # Other moves may also carry a phrase somewhere else.


def passes_html(wording: Wording, moments: list[Moment], now: Moment) -> Markup:
    """A lost experiment is one shape, unless the search is inside it."""
    shown = [moment for moment in moments[1:-1] if _is_open(moment, now) or _opens(moment)]
    return macros("history.html").passes(wording, shown, now)


def swaps_html(wording: Wording, moments: list[Moment], now: Moment) -> Markup:
    """Every step that changed the order, and each rejected exchange the first time it is tried."""
    rows, tried = [], set()
    for moment in moments:
        step = moment.step
        if step is None or not _is_open(moment, now):
            continue
        if step.kept:
            if step.move in EXCHANGES or step.offers[0].moved:
                rows.append(moment)
        elif step.move in EXCHANGES:
            exchange = step.current.changed, step.offers[0].changed
            if moment is now or exchange not in tried:
                rows.append(moment)
            tried.add(exchange)
    return macros("history.html").swaps(wording, rows, now, EXCHANGES)


def experiments_html(wording: Wording, moments: list[Moment], now: Moment) -> Markup:
    """Each experiment's story: what was put in, what it led to, and whether it won."""
    stories = []
    for experiment in wording.sentence.experiments:
        opening, *rest = moments[experiment.first : experiment.last + 1]
        repairs = [moment for moment in rest if moment.fate in (Fate.KEPT, Fate.UNDONE)]
        stories.append((experiment, opening, repairs))
    return macros("history.html").experiments(wording, stories, now)


def _is_open(moment: Moment, now: Moment) -> bool:
    return not moment.is_in_lost_experiment or moment.experiment is now.experiment


def _opens(moment: Moment) -> bool:
    return moment.experiment is not None and moment.number == moment.experiment.first
