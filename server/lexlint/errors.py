"""The one exception that users see."""


class LexlintError(Exception):
    """The job cannot be done. The message is one line: the file, the cause and what to do."""
