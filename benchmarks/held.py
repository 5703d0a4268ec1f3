"""`smt app`, but each line on its input is a word to look for in all that it and its workers hold.

It answers with a line of JSON. Only objects that Python can still reach are looked at.
"""

import gc
import json
import sys
import threading
from collections.abc import Iterator

from google.protobuf.message import Message

from smt.cli import main
from smt.jobs.scheduler import in_every_worker
from smt.model.model import Model
from smt.resources import DEFAULT_MODEL


def held(code_points: list[int]) -> list[str]:
    """What has this word in it, and any model but the built-in one. As a string, the word itself
    would be found."""
    word = "".join(map(chr, code_points))
    encoded, found, models = word.encode(), [], set()
    for holder, one in _objects():
        kind = type(one)
        if one is word or one is encoded:
            continue
        if (issubclass(kind, str) and word in one) or (kind is bytes and encoded in one):
            found.append(f"a {kind.__name__} in a {type(holder).__name__}")
        elif issubclass(kind, Message) and encoded in one.SerializePartialToString():
            found.append(f"a message, {kind.__name__}")
        elif kind is Model and one.name != str(DEFAULT_MODEL):
            models.add(one)
    return found + ["a model"] * len(models)


def _objects() -> Iterator[tuple[object, object]]:
    """Each with what holds it. The collector lists no strings, nor a tuple or dict of only them."""
    waiting, seen = gc.get_objects(), set()
    while waiting:
        holder = waiting.pop()
        keys = list(holder) if type(holder) is dict else []
        for one in gc.get_referents(holder) + keys:
            yield holder, one
            if type(one) in (tuple, dict) and not gc.is_tracked(one) and id(one) not in seen:
                seen.add(id(one))
                waiting.append(one)


def _answer() -> None:
    from benchmarks.held import held  # by the name that a worker can import

    for line in sys.stdin:
        word = json.loads(line)
        workers = [one for future in in_every_worker(held, word) for one in future.result()]
        print(json.dumps({"server": held(word), "workers": workers}), flush=True)


if __name__ == "__main__":
    threading.Thread(target=_answer, daemon=True).start()
    raise SystemExit(main(["app"]))
