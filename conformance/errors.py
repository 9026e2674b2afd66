"""The error that users can mend themselves."""


class SetupError(Exception):
    """Bad input or an unusable environment. Its message is shown without a traceback."""
