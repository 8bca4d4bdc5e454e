"""Keeps every path inside the workspace."""

import os
import re
from pathlib import Path

from sayso.errors import Refused, SaysoError

STAGING_PREFIX = ".sayso-staging"
LONGEST_NAME_BYTES = 240
_ELSEWHERE = re.compile(r"~(/|$|\w+/)|[A-Za-z]:|\$\w+/|%\w+%")
_NOT_IN_NAMES = re.compile(r'[<>:"|?*]')


def confine(root: Path, path: str, *, follow: bool = True) -> str:
    """`path` relative to the workspace with links resolved, "" being the workspace itself.

    With `follow` off, a link in the last place stays the link, to be moved or deleted as one.
    """
    if not path.isprintable():
        raise SaysoError(f"{path!r} holds an invisible character; choose another name.")
    plain = path.replace("\\", "/")
    if any(len(name.encode()) > LONGEST_NAME_BYTES for name in plain.split("/")):
        raise SaysoError("That name is too long for a file; choose a shorter one.")
    real_root, asked = Path(os.path.realpath(root)), root / plain
    target = Path(os.path.realpath(asked))
    if not follow and asked.is_symlink() and target.is_relative_to(real_root):
        target = Path(os.path.realpath(asked.parent), asked.name)
    if _ELSEWHERE.match(plain) or not target.is_relative_to(real_root):
        raise Refused(f"{path} is outside the workspace, and Sayso only works inside {root}.")
    parts = target.relative_to(real_root).parts
    # At a loop of links realpath gives up and leaves the rest unresolved.
    places = [target, *target.parents][0 if follow else 1 : len(parts)]
    if any(place.is_symlink() for place in places):
        raise Refused(f"{path} leads through a loop of links, so Sayso cannot tell where it is.")
    if any(name.lower() == ".git" or name.startswith(STAGING_PREFIX) for name in parts):
        raise Refused(f"{path} is in a folder that git or Sayso keeps for itself, so Sayso leaves it alone.")
    if _NOT_IN_NAMES.search(plain) and not os.path.lexists(target):
        raise SaysoError(f'A name cannot hold any of < > : " | ? *, as {path} does; choose another.')
    return "/".join(parts)
