"""The one exception that users see."""


class LexlintError(Exception):
    """The job cannot be done. The message is one line: the file, the cause and what to do."""


class NotADictionary(LexlintError):
    """An error for a file that was named, and nothing to speak of for one that was come across."""
