"""Failures that the user is told about."""

import errno
import logging
import traceback


class SaysoError(Exception):
    """Its message is a plain sentence that names the cause and what to do."""


class Refused(SaysoError):
    """Sayso understood the request and will not carry it out."""


def explain(error: Exception) -> str:
    """The sentence to show for any failure."""
    if isinstance(error, SaysoError):
        return str(error)
    if isinstance(error, OSError) and error.errno:
        if error.errno in (errno.ENOSPC, errno.EDQUOT):
            return "The disk is full, so nothing was changed; free some space and try again."
        place = error.filename or "that file"
        if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
            return f"Sayso is not allowed to use {place}; check its permissions and try again."
        return f"Sayso could not use {place} ({error.strerror}); check it and try again."
    # An exception's message may quote a transcript or a file, so only its place is logged.
    name = type(error).__name__
    logging.getLogger("sayso").error("%s\n%s", name, "".join(traceback.format_tb(error.__traceback__)))
    return f"Sayso hit an unexpected {name}; try again, and run `sayso doctor` if it keeps happening."
