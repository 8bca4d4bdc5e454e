"""The workspace's names, kept in memory so that finding one does not walk the disk."""

import heapq
import os
import re
import threading
import time
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import jellyfish
from rapidfuzz import fuzz, process

from sayso.errors import SaysoError
from sayso.workspace.draft import join, name_of

MOST_ENTRIES = 250_000
UNINDEXED = frozenset({"node_modules", "__pycache__", "venv", "site-packages"})
# Some file systems stamp times this coarsely, so a folder changed so recently may change again unnoticed.
TIMESTAMP_NS = 2 * 10**9
SHORT_NAME_LETTERS = 5
_WORD = re.compile(r"[A-Z]+(?![^\W\dA-Z_])|[^\W\d_][^\W\dA-Z_]*|\d+")


def words_in(name: str) -> list[str]:
    """ "meetingNotes_2" gives meeting, notes, 2."""
    return [word.casefold() for word in _WORD.findall(unicodedata.normalize("NFC", name))]


def stem_of(path: str) -> str:
    name = name_of(path)
    return name.rpartition(".")[0] or name


def squashed(name: str) -> str:
    """The same for every way of spelling a name that sounds the same aloud."""
    return "".join(words_in(name))


@dataclass(frozen=True)
class _Listing:
    modified_ns: int
    files: set[str]
    folders: set[str]


class FileIndex:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._lock = threading.RLock()
        self._listings: dict[str, _Listing] = {}
        self._by_stem: dict[str, list[str]] = {}
        self._by_word: defaultdict[str, set[str]] = defaultdict(set)

    def refresh(self) -> None:
        """Costs one `stat` a folder; only those that changed are read again."""
        with self._lock:
            queue, seen, count = [""], set(), 0
            while queue:
                folder = queue.pop()
                seen.add(folder)
                listing = self._listing(folder)
                queue.extend(listing.folders)
                count += len(listing.files) + len(listing.folders)
                self._check_size(count)
            for folder in self._listings.keys() - seen:
                self._replace(folder, _Listing(0, set(), set()))
                del self._listings[folder]

    def _add(self, paths: Iterable[str]) -> None:
        for path in paths:
            words = words_in(stem_of(path))
            self._by_stem.setdefault("".join(words), []).append(path)
            for key in _keys(path, words):
                self._by_word[key].add(path)

    def is_folder(self, path: str) -> bool:
        return path in self._listings

    def files(self) -> list[str]:
        with self._lock:
            return sorted(path for listing in self._listings.values() for path in listing.files)

    def files_in(self, folder: str) -> list[str]:
        return sorted(self._listings[folder].files)

    def entries_in(self, folder: str) -> list[str]:
        listing = self._listings.get(folder)
        return sorted(listing.files | listing.folders) if listing else []

    def named(self, name: str) -> list[str]:
        """Entries called `name`, leaving out suffix, case and separators."""
        return list(self._by_stem.get(squashed(name), []))

    def has_folder_named(self, name: str) -> bool:
        return any(map(self.is_folder, self.named(name)))

    def containing(self, words: Iterable[str]) -> set[str]:
        """Entries whose name has all these words. A suffix, with its dot, counts as one."""
        with self._lock:
            matches = sorted((self._by_word.get(word, set()) for word in words), key=len)
            return set.intersection(*matches) if matches else set()

    def sounding_like(self, name: str, suffix: str = "") -> list[str]:
        """Entries whose stem sounds like `name`. Failing that, those with `suffix` that rhyme with it."""
        wanted = squashed(name)
        with self._lock:
            near = process.extract(wanted, self._by_stem.keys(), scorer=fuzz.ratio, score_cutoff=55, limit=20)
            sound, digits = jellyfish.metaphone(wanted), re.findall(r"\d+", wanted)
            return [
                path
                for stem, score, _ in near
                if re.findall(r"\d+", stem) == digits
                and (score >= 80 or (len(sound) > 1 and jellyfish.metaphone(stem) == sound))
                for path in self._by_stem[stem]
            ] or sorted(self.containing([_rhyme(wanted, suffix)]))

    def likely_files(self, count: int) -> list[str]:
        """Those most likely to be spoken of: the recently changed ones near the top."""
        with self._lock:
            nearest = self._nearest_folders(200)
            paths = [
                path for folder in nearest for path, _ in zip(self._listings[folder].files, range(200), strict=False)
            ]
        stamped = ((_modified_ns(self.root / path), path) for path in paths[:400])
        return [path for _, path in heapq.nlargest(count, stamped)]

    def likely_folders(self, count: int) -> list[str]:
        with self._lock:
            return [name_of(folder) for folder in self._nearest_folders(count + 1) if folder]

    def _nearest_folders(self, count: int) -> list[str]:
        return heapq.nsmallest(count, self._listings, key=lambda folder: (folder.count("/"), folder))

    def _listing(self, folder: str) -> _Listing:
        place = f"{self.root}/{folder}"
        modified, known = _modified_ns(place), self._listings.get(folder)
        if known and known.modified_ns == modified:
            return known
        listing = _Listing(modified if time.time_ns() - modified > TIMESTAMP_NS else -1, set(), set())
        try:
            with os.scandir(place) as entries:
                for count, entry in enumerate(entries):
                    if count > MOST_ENTRIES:
                        self._check_size(count)
                    if not entry.is_dir(follow_symlinks=False):
                        listing.files.add(join(folder, entry.name))
                    elif not entry.name.startswith(".") and entry.name not in UNINDEXED:
                        listing.folders.add(join(folder, entry.name))
        except OSError:
            pass  # an unreadable folder hides its own entries, not the whole workspace
        self._replace(folder, listing)
        return listing

    def _replace(self, folder: str, listing: _Listing) -> None:
        known = self._listings.get(folder)
        before, after = known.files | known.folders if known else set(), listing.files | listing.folders
        for path in before - after:
            words = words_in(stem_of(path))
            stem = "".join(words)
            self._by_stem[stem].remove(path)
            if not self._by_stem[stem]:
                del self._by_stem[stem]
            for key in _keys(path, words):
                self._by_word[key].discard(path)
        self._add(after - before)
        self._listings[folder] = listing

    def _check_size(self, count: int) -> None:
        if count > MOST_ENTRIES:
            raise SaysoError(f"The workspace holds over {MOST_ENTRIES:,} files and folders; choose a smaller one.")


def _rhyme(stem: str, suffix: str) -> str:
    """The same for short names that differ only in easily confused consonants: "mat.py" and map.py.

    A longer name keeps enough of its letters to be found by them.
    """
    if not stem.isalpha() or len(stem) > SHORT_NAME_LETTERS:
        return ""
    # The first letter is heard best, and it alone tells many short names apart.
    first, rest = re.sub("[bd]", "b", stem[0]), stem[1:].replace("x", "ks")
    return f"~{first}{re.sub('[mn]+', 'n', re.sub('[bcdgkpt]+', 't', rest))}{suffix.lower()}"


def _keys(path: str, words: list[str]) -> list[str]:
    suffix = name_of(path)[len(stem_of(path)) :].lower()
    return [word for word in [*words, suffix, _rhyme("".join(words), suffix)] if word and not word.isdigit()]


def _modified_ns(path: str | Path) -> int:
    try:
        return os.stat(path).st_mtime_ns
    except OSError:
        return 0
