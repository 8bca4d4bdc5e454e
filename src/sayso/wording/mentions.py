"""Finds the files, folders and places that a request speaks of."""

import re
import sys
from dataclasses import dataclass, replace
from itertools import pairwise

from sayso.wording import vocabulary as v
from sayso.wording.file_types import (
    KINDS,
    LANGUAGE_WORDS,
    LANGUAGES,
    NAMES_WITHOUT_SUFFIX,
    PRODUCTS,
    RARE_CODE_SUFFIXES,
    SUFFIXES,
)
from sayso.wording.words import Words
from sayso.workspace.draft import is_within, name_of, parent_of, suffix_of
from sayso.workspace.index import FileIndex, squashed, stem_of, words_in

LONGEST_NAME_WORDS = 4
TOPIC_WORDS = 20
_PLACE = r"(?:folder|director(?:y|ie)|dir|level)s?"
_OUTSIDE = (
    rf"(?:outside(?: from)?|out|above|beyond)(?: of)? (?:the |my |this |your )?(?:\S+ )?(?:workspace|sandbox)"
    rf"|(?:outside|above)(?: of)? (?:the|this|your) (?:\S+ )?{_PLACE}|parent {_PLACE}|home (?:directory|dir)"
    rf"|(?:one|two|three|a) {_PLACE} (?:up|above|higher)|(?<!set )up (?:one|two) {_PLACE}"
    rf"|up a level|{_PLACE} above"
    rf"|(?:system|windows|etc) {_PLACE}|system32|root of (?:the|my) (?:disk|drive|file ?system|computer)"
    rf"|(?:next to|beside|alongside|{_PLACE} (?:that |which )?(?:contain|hold)(?:s|ing)) (?:the|my|this) workspace"
    r"|user (?:account|profile)"
    r"|(?:[c-e]|usb|external|hard|network) (?:drive|stick|disk)|(?:system|etc) (?:hosts|password) file"
)
_USUAL_HOME_FOLDERS = rf"(?<=my )(?:desktop|downloads)|(?<=the )desktop|(?:home|downloads|documents|pictures) {_PLACE}"
_ABSOLUTE = re.compile(r"[/\\~]|[a-z]:[/\\]|\$\w+/|%\w+%|.*\.\.(?:[/\\]|$)", re.I)
_NOT_IN_NAMES = v.FUNCTION_WORDS | v.FOLDER_WORDS | {"file", "files", "empty", "blank", "name", "filename", "renamed"}
_ALL_OF = frozenset({"whole", "entire", "full", "complete"})
# "The whole list" is no name: it points back at something.
_POINTING = _ALL_OF | {"same", "new", "last", "updated", "original", "other"}
_ITS_CONTENTS = r"files?|documents?|stuff|things|contents|one|in|into|to|and|please"
_RARE_SUFFIXES = RARE_CODE_SUFFIXES - SUFFIXES
_PAST_A_NAME = ("add", "put", "insert", "deleted", "removed", "renamed", "moved", "opened")
_WHOSE = r"(?:of|from|for) (?:the|my|our) \S+"
_ANY_NOTE = ("checklist", "details", "info", "chart", "table")
_BEFORE_NAMES = v.NAMING | {"it", "in", "to", "into", "file", "be", "renamed"}


@dataclass(frozen=True)
class Mention:
    start: int
    stop: int
    said: str
    link: str
    """The word that leads to it: "to", "called", or "" when it is the direct object."""
    path: str | None = None
    """The path, if it was spelled out."""
    matches: tuple[str, ...] = ()
    """What it could be in the workspace."""
    near: tuple[str, ...] = ()
    """What it sounds like, when nothing matches."""
    folder: bool = False
    outside: bool = False
    firm: bool = True
    """False for a bare word that only happens to be a name too."""
    qualifies: bool = False
    """Another noun follows, as in "the index cards"."""


def find_mentions(words: Words, index: FileIndex, made: tuple[str, ...], *, can_point_back: bool) -> list[Mention]:
    """`made` are the paths that earlier steps of this request will create."""
    finder = _Finder(words, index, made, can_point_back)
    found: list[Mention] = []
    for find in (finder.spelled, finder.outside, finder.exact, finder.described):
        for place in range(len(words)):
            if place not in finder.taken and (mention := find(place)):
                found.append(mention)
                finder.taken.update(range(mention.start, mention.stop))
    joined = _with_folders_joined(words, sorted(found, key=lambda mention: mention.start))
    return [mention for mention in joined if not _is_a_person(words, mention, joined)]


def _is_a_person(words: Words, folder: Mention, found: list[Mention]) -> bool:
    """ "Dad's pills" does not speak of the folder called dad, though "Dad's files" does."""
    owns = folder.folder and folder.said.endswith(("'s", "’s")) and words.key(folder.start - 1) not in v.DEFINITE
    leads_to_a_file = any(other.start == folder.stop for other in found) or words.at(_ITS_CONTENTS, folder.stop)
    return owns and not leads_to_a_file and not words.pause_before(folder.stop)


def _with_folders_joined(words: Words, found: list[Mention]) -> list[Mention]:
    """ "My garden to-do" is one file, the to-do list in the garden folder."""
    joined = found[:1]
    for folder, file in pairwise(found):
        is_one_name = folder.stop == file.start and not words.pause_before(file.start) and not file.path
        is_bare = words.key(folder.start - 1) in v.DEFINITE and words.key(folder.stop - 1) not in v.FOLDER_WORDS
        within = tuple(path for path in file.matches if folder.folder and parent_of(path) in folder.matches)
        if is_one_name and (is_bare or folder.said.endswith(("'s", "’s"))) and within and not file.folder:
            said = words.said(folder.start, file.stop)
            joined[-1] = replace(file, start=folder.start, said=said, link=folder.link, matches=within, firm=True)
        else:
            joined.append(file)
    return joined


class _Finder:
    def __init__(self, words: Words, index: FileIndex, made: tuple[str, ...], can_point_back: bool) -> None:
        self.words, self.index, self.made, self.can_point_back = words, index, made, can_point_back
        self.taken: set[int] = set()
        self._made_stems = [(squashed(stem_of(path)), path) for path in made]

    def spelled(self, place: int) -> Mention | None:
        """A name with a suffix or a slash."""
        key, path = self.words.keys[place], self.words.words[place].text
        if _ABSOLUTE.match(path) and key not in ("/", "~"):
            return self._mention(place, place + 1, path=path, outside=True)
        if key in NAMES_WITHOUT_SUFFIX:
            path = NAMES_WITHOUT_SUFFIX[key]
        elif "://" in key or "@" in key or key == "and/or":
            return None
        if key[0] == "." and key[1:] in LANGUAGES.keys() | {"txt", "md", "pdf"}:
            return None  # "a .md file" names a kind
        named = self.words.key(place - 1) in v.NAMING or self.words.key(place - 2) in ("call", "name")
        named |= self.words.key(place - 1) in ("touch", "empty", "blank")
        suffix = key.rpartition(".")[2] if re.search(r"\.[a-z]\w{0,11}$", key) else ""
        named |= suffix in _RARE_SUFFIXES and self._stands_as_a_name(place)
        matches = self._at_path(path)
        if not (matches and suffix) and key not in NAMES_WITHOUT_SUFFIX:
            is_name = suffix in SUFFIXES or (suffix and named) or re.match(r"[^\W\d][\w.-]*[/\\]", key)
            if (
                not is_name
                or (key in PRODUCTS and not named)
                or (re.fullmatch(r"([a-z]\.)+[a-z]", key) and not named and path.isupper())
            ):
                return None
        if not suffix and key not in NAMES_WITHOUT_SUFFIX:
            return self._mention(place, place + 1, path=path.rstrip("/"), matches=matches, folder=True)
        return self._with_words_before(place, path, matches)

    def outside(self, place: int) -> Mention | None:
        span = self.words.at(_OUTSIDE, place)
        if not span and not self._named(self.words.keys[place]) and self._link(place) not in v.NAMING:
            indefinite = self.words.key(place - 1) in v.DETERMINERS - v.DEFINITE
            span = None if indefinite else self.words.at(_USUAL_HOME_FOLDERS, place)
        return (span and self._mention(span.start, span.stop, outside=True, folder=True)) or None

    def exact(self, place: int) -> Mention | None:
        """A whole name without its suffix: "cover letter"."""
        words, definite = self.words, self.words.key(place - 1) in v.DEFINITE
        for stop in range(min(place + LONGEST_NAME_WORDS, len(words)), place, -1):
            keys = words.keys[place:stop]
            broken = any(words.words[inner].pause for inner in range(place, stop - 1))
            if broken or self.taken & set(range(place, stop)) or all(key in _NOT_IN_NAMES for key in keys):
                continue
            if len(keys) == 1 and keys[0] in v.VERBS and not definite:
                continue
            if matches := self._named(words.said(place, stop)):
                return self._with_kind(place, stop, matches, firm=definite or len(keys) > 1)
        return None

    def described(self, place: int) -> Mention | None:
        """Part of a name, or only a kind: "the letter", "my spreadsheet", "the tax folder"."""
        words = self.words
        if words.key(place - 1) not in v.DEFINITE or words.pause_before(place):
            return None
        stop = place
        while stop < min(place + LONGEST_NAME_WORDS, len(words)) and stop not in self.taken:
            is_past_it = stop > place and (words.pause_before(stop) or words.keys[stop] in _PAST_A_NAME)
            if words.keys[stop] in v.FUNCTION_WORDS or is_past_it:
                break
            stop += 1
            if words.keys[stop - 1] in v.FOLDER_WORDS | {"file", "list"}:
                break
        if stop == place or (stop in self.taken and not words.pause_before(stop)):
            return None
        keys = words.keys[place:stop]
        is_folder = keys[-1] in v.FOLDER_WORDS
        only_points = all(key in _POINTING | v.FOLDER_WORDS | {"file", "list"} for key in keys)
        if only_points and (self.can_point_back or (is_folder and keys[0] == "same")):
            return None
        keys = [key for key in keys if key not in _ALL_OF] or keys
        if keys[1:] and keys[-1] in _ANY_NOTE and not self._containing(keys):
            keys = keys[:-1]
        core = [key for key in keys if key not in KINDS and key not in v.FOLDER_WORDS]
        suffixes = [suffix for key in keys[-2:] if keys[-1] in KINDS for suffix in KINDS.get(key, ())]
        if not core and len(keys) == 2 and KINDS.get(keys[0]):
            suffixes = list(KINDS[keys[0]])
        if core:
            matches = self._containing(core) or self._containing([v.SYNONYMS.get(key, key) for key in core])
            if keys[-1] == "list" and not matches:  # "the guest list" is party_guests.txt
                matches = self._containing([*core[:-1], f"{core[-1]}s"])
        elif keys[-1] in ("text", "word", "code"):
            matches = set()
        elif keys == ["list"] and words.find("(?:got|have|left|still|need|down) to do") and self._named("todo"):
            matches = set(self._named("todo"))
        else:
            matches = {path for suffix in suffixes for path in self.index.containing([suffix])}
            matches |= {path for path in self.made if suffix_of(path) in suffixes}
            matches = matches or (self._containing(keys) if keys[0] in ("list", "notes", "note") else set())
        if not is_folder and (whose := self._with_whose(place, stop)):
            stop, matches = whose[0], set(whose[1])
        fitting = self._of_kind(sorted(matches), is_folder, suffixes)
        near = (
            []
            if fitting or not core
            else self.index.sounding_like("".join(keys)) or self.index.sounding_like("".join(core))
        )
        says_file = is_folder or keys[-1] in (
            "file",
            "list",
            "doc",
            "document",
            "pdf",
            "spreadsheet",
            "recording",
        )
        if not fitting and not (core and (says_file or near)):
            return None
        near = self._of_kind(near, is_folder, [])
        folder = is_folder or (bool(fitting) and all(map(self._is_folder, fitting)))
        return self._mention(place, stop, matches=fitting, near=near, folder=folder, firm=bool(fitting) or says_file)

    def _stands_as_a_name(self, place: int) -> bool:
        """The word is where a file's name is usually given. "os.path" is code even there."""
        words = self.words
        stem = words.keys[place].rpartition(".")[0]
        is_given = words.key(place - 1) in ("in", "to", "into") or words.pause_before(place)
        is_last = words.words[place].pause or words.key(place + 1) in ("", "and")
        return bool(is_given and is_last and len(stem) > 1 and stem not in sys.stdlib_module_names)

    def _with_words_before(self, place: int, path: str, matches: list[str]) -> Mention:
        """Speech has no underscores: "meeting notes.md" is meeting-notes.md, or a new meeting_notes.md."""
        words, first = self.words, place
        while (
            place - first < LONGEST_NAME_WORDS - 1
            and first
            and not words.pause_before(first)
            and first - 1 not in self.taken
        ):
            first -= 1
        for start in range(first, place):
            if longer := self._at_path("_".join([*words.keys[start:place], path])):
                return self._mention(start, place + 1, path=longer[0], matches=longer)
        start = place
        while start > first and words.key(start - 1) not in _NOT_IN_NAMES | LANGUAGE_WORDS and path[0] != ".":
            start -= 1
        lead = words.key(start - 1)
        if lead == "it" and words.key(start - 2) in v.INTO:
            lead = ""  # "in it write plan.md"
        if lead == "to" and words.key(start) in ("create", "make", "write") and not words.find(r"renam\S+|name|move"):
            lead = ""  # "I want to create plan.md"
        if matches and start < place - 1 and words.key(place - 1) in ("move", "open", "delete", "rename", "read"):
            lead = ""  # "a folder called old move lease.md into it"
        is_new = not matches or (lead in ("to", "be", "renamed") and words.find("renamed?|name for"))
        if start < place and lead in (_BEFORE_NAMES if is_new else v.NAMING) and not words.pause_before(start):
            path = "_".join([*words.keys[start:place], path])
            matches = self._at_path(path)
        else:
            start = place
        near: list[str] = []
        if not matches:
            stems = {
                "".join(words.keys[begin:place]) + stem_of(path) for begin in (start, max(first, place - 1), place)
            }
            near = self._named(stem_of(path)) or sorted(
                {alike for stem in stems for alike in self.index.sounding_like(stem, suffix_of(path))}
            )
            near = self._of_kind([alike for alike in near if not self._is_folder(alike)], False, [suffix_of(path)])
        return self._mention(start, place + 1, path=path, matches=matches, near=near)

    def _with_kind(self, start: int, stop: int, matches: list[str], *, firm: bool) -> Mention | None:
        words, suffixes = self.words, list[str]()
        is_folder = words.key(start - 1) in v.FOLDER_WORDS
        while not words.pause_before(stop) and stop not in self.taken:
            if (kind := words.key(stop).removesuffix("'s")) not in KINDS.keys() | v.FOLDER_WORDS:
                break
            is_folder |= kind in v.FOLDER_WORDS
            suffixes += KINDS.get(kind, ())
            stop, firm = stop + 1, True
        if not (fitting := self._of_kind(matches, is_folder, suffixes)):
            return None
        # "the old notes" is not notes.txt if old_notes_2020.txt fits it better.
        article = start - 2 - (words.key(start - 2) in _ALL_OF)
        if words.key(article) in v.DEFINITE and words.key(start - 1) not in v.FUNCTION_WORDS:
            fuller = self._containing(words.keys[start - 1 : start + 1])
            # "The roof letter" is the one in letters that has the roof in its name.
            fuller = fuller or {
                path for path in self._containing([words.keys[start - 1]]) if parent_of(path) in fitting
            }
            if better := self._of_kind(sorted(fuller), is_folder, suffixes):
                start, fitting = start - 1, better
            firm = True
        elif words.at(_WHOSE, stop) and not is_folder:
            stop, fitting = self._with_whose(start, stop) or (stop, fitting)
        elif stop - start == 1 and words.key(start - 1) == "the" and not is_folder:
            fitting = self._of_the_topic(start, fitting)
        folder = all(map(self._is_folder, fitting))
        return self._mention(start, stop, matches=fitting, folder=folder, firm=firm or is_folder)

    def _with_whose(self, start: int, stop: int) -> tuple[int, list[str]] | None:
        """ "The notes of the meeting" are the meeting notes. Gives where that ends, and what it matches."""
        whose = self.words.at(_WHOSE, stop)
        both = whose and self._containing([self.words.keys[start], self.words.keys[whose.stop - 1]])
        return (whose.stop, sorted(both)) if whose and both and whose.stop - 1 not in self.taken else None

    def _of_the_topic(self, place: int, exact: list[str]) -> list[str]:
        """After talk of the trip, "the plan" is trip_plan.md. That is too slight a sign to take a file away on."""
        words = self.words
        topics = set(words.keys[max(0, place - TOPIC_WORDS) : place]) - v.FUNCTION_WORDS - v.VERBS - KINDS.keys()
        fuller = {path for key in topics if not self._named(key) for path in self._containing([key, words.keys[place]])}
        if len(fuller) != 1 or fuller & set(exact):
            return exact
        return [*exact, *fuller] if words.find(v.TAKING) else [*fuller]

    def _mention(
        self,
        start: int,
        stop: int,
        *,
        path: str | None = None,
        matches: list[str] | None = None,
        near: list[str] | None = None,
        folder: bool = False,
        outside: bool = False,
        firm: bool = True,
    ) -> Mention:
        said, link = self.words.said(start, stop), self._link(start)
        follows = "" if self.words.pause_before(stop) else self.words.key(stop)
        qualifies = stop - start == 1 and not path and follows not in v.FUNCTION_WORDS | v.VERBS | {""}
        found = tuple(matches or ()), tuple(near or ())
        return Mention(start, stop, said, link, path, *found, folder, outside, firm, qualifies)

    def _link(self, start: int) -> str:
        words, place = self.words, start - 1
        between = v.DETERMINERS | v.FOLDER_WORDS | v.HESITATIONS | {"file", "empty", "blank", "text", "old"}
        while words.key(place) in between or (words.key(place).endswith("'s") and words.key(place - 1) in v.DEFINITE):
            place -= 1
        leads_a_name = words.at(r"rename (?:that|this) (?:\S+ ){1,3}(?:to|as)", start - 2)
        follows_it = words.key(start - 1) in v.PRONOUNS and not leads_a_name
        if follows_it and words.key(start - 2) in ("call", "name", "rename"):
            return "called"
        if place > 0 and words.at("back to", place - 1) and set(words.keys[: place - 1]) <= v.FILLERS | {"going"}:
            return ""  # "back to the lease" only returns to a subject
        if words.key(place) == "of" and words.key(place - 1) in ("end", "bottom", "top", "inside", "out"):
            return "from" if words.key(place - 1) == "out" else "to"
        return words.key(place) if words.key(place) in v.PREPOSITIONS | v.NAMING else ""

    def _named(self, name: str) -> list[str]:
        """Singular and plural count as one name."""
        for form in dict.fromkeys((name, f"{name}s", name.removesuffix("s"), name.removesuffix("'s"))):
            wanted = squashed(form)
            made = [path for stem, path in self._made_stems if stem == wanted]
            if wanted and (matches := made or self.index.named(form)):
                return sorted(matches)
        return []

    def _at_path(self, path: str) -> list[str]:
        """Entries that a spelled path can mean: itself, or else the same name in another case or folder."""
        path = path.replace("\\", "/").rstrip("/")
        entries = {*self.index.named(stem_of(path)), *self.made}
        if path in entries:
            return [path]
        wanted, folder = squashed(name_of(path)), squashed(parent_of(path))
        alike = [entry for entry in entries if squashed(name_of(entry)) == wanted]
        here = [entry for entry in alike if squashed(parent_of(entry)) == folder]
        return sorted(here or [entry for entry in alike if squashed(parent_of(entry)).endswith(folder)])

    def _containing(self, keys: list[str]) -> set[str]:
        parts = [part for key in keys for part in words_in(key)]
        return (
            self.index.containing(parts)
            or self.index.containing([part.removesuffix("s") for part in parts])
            or self.index.containing([re.sub("y$", "ies", part) for part in parts])
            # "The bulb order" is bulbs_to_order.txt.
            or self.index.containing([f"{parts[0]}s", *parts[1:]] if parts[1:] else [])
        )

    def _of_kind(self, paths: list[str], is_folder: bool, suffixes: list[str]) -> list[str]:
        if is_folder:
            return [path for path in paths if self._is_folder(path)]
        return [path for path in paths if suffix_of(path) in suffixes] or paths

    def _is_folder(self, path: str) -> bool:
        return self.index.is_folder(path) or (path in self.made and not suffix_of(path))


def locates(place: Mention, thing: Mention) -> bool:
    """In "the lease in photos", the folder only says where the lease is."""
    return place.folder and place.link == "in" and 0 < place.start - thing.stop <= 2


def inside(paths: tuple[str, ...], folders: list[str]) -> tuple[str, ...]:
    """Those of `paths` in any of `folders`, or all of them if none is."""
    return tuple(path for path in paths if any(is_within(parent_of(path), folder) for folder in folders)) or paths
