"""The one exception that is the user's to fix."""

import traceback


class InputError(ValueError):
    """Bad text, a bad setting or a bad file. The message is one line and names the cause."""

    def _render_traceback_(self) -> list[str]:
        """What Jupyter shows: the user's own lines and the message, without this package's."""
        frames = [frame for error in (self, self.__cause__) if error for frame in _frames(error)]
        return [*map(str.rstrip, traceback.format_list(frames)), f"InputError: {self}"]


def _frames(error: BaseException) -> traceback.StackSummary:
    walk = traceback.walk_tb(error.__traceback__)
    return traceback.StackSummary.extract(
        (frame, line) for frame, line in walk if frame.f_globals.get("__name__") == "__main__"
    )
