"""The one exception that is the user's to fix."""


class InputError(ValueError):
    """Bad text, a bad setting or a bad file. The message is one line and names the cause."""
