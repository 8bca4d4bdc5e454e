"""Mends file names that Whisper nearly got, or ran into the words before them."""

import mimetypes
import re

from rapidfuzz.distance import Levenshtein

from sayso.wording import vocabulary as v
from sayso.wording.file_types import LANGUAGE_WORDS, LANGUAGES, RARE_CODE_SUFFIXES, SUFFIXES, WEB_DOMAINS
from sayso.wording.spelling import likeness
from sayso.workspace.draft import name_of, parent_of, suffix_of
from sayso.workspace.index import FileIndex, squashed, stem_of

SPOKEN_SUFFIXES = {
    "md": "emdee", "txt": "teextee", "py": "pie", "js": "jayess", "csv": "seesvee", "pdf": "peedeef",
    "json": "jayson", "html": "aychteemel", "css": "seesess",
}  # fmt: skip
_OTHER_SUFFIXES = (
    WEB_DOMAINS
    | RARE_CODE_SUFFIXES
    | {*"db lock mod plist psd mdx ttf test".split(), *(suffix[1:] for suffix in mimetypes.types_map)}
)
SUFFIX_LIKENESS = 58
RUN_LIKENESS = 40
# What a suffix gains when the request names its language.
LANGUAGE_LIKENESS = 30
_LETTER_WORDS = {"b": "bee", "c": "sea", "p": "pea", "q": "queue", "t": "tea"}
_SMALL_WORDS = v.VERBS | v.PREPOSITIONS | v.DETERMINERS | v.PRONOUNS | {"file", "me", "out", "up", "and", "then"}
_LAST_SMALL_WORD = re.compile(rf"(?i)(?:{'|'.join(_SMALL_WORDS)})[._-]?$")
_NAMES_IT = re.compile(
    r"(?i)\b(?:called|named?|(?:call|name) it|as|to|into|create|make|touch"
    r"|file|folder|directory|empty|blank|new| an?) $|\bfile, $"
)
# Words that lead up to a new name, and that Whisper writes as its first syllables.
_LEAD_IN = re.compile(
    r"(?i)(?:(^create|^make|(?<=\ba )blank|(?<=\ban )empty)|\b(file(?=name)|no(?= ?wait)|with(?= name)) ?(name|wait))_?"
    r"(?=[a-z][\w-]{3,}\.\w)"
)


def with_names_mended(text: str, index: FileIndex) -> str:
    def rejoin(match: re.Match[str]) -> str:
        is_a_word = match[2].lower() in v.FUNCTION_WORDS | v.FOLDER_WORDS | LANGUAGE_WORDS or index.named(match[2])
        return match[0] if is_a_word or index.named(match[3]) else f"{match[1]} {match[2]} "

    def set_apart(lead: re.Match[str]) -> str:
        is_one_name = index.named(text[lead.start() :].partition(".")[0]) or _word_before(lead) in v.NAMING
        return lead[0] if is_one_name else " ".join(filter(None, lead.groups())) + " "

    def set_in_folder(tail: re.Match[str]) -> str:
        return f"{tail[1]} {'in ' * index.has_folder_named(tail[2])}{tail[2]}"

    def part_from_folder(name: re.Match[str]) -> str:
        is_a_place = index.has_folder_named(name[3]) and not index.named(name[0])
        return " ".join(name.groups()) if is_a_place else name[0]

    text = _LEAD_IN.sub(set_apart, text)
    text = re.sub(
        r"(?i)(?<=\w),? (?:dot,? |doc (?=\w+,? d\b)|\.)(?:(?:[aei]nd?|e?m|n),? d(?:ee)?|[ei]?nd|[aei]ndy)\b",
        ".md",
        text,
    )
    text = re.sub(r"(?i)(?<=\w),? (?:dot,? |\.)(?:[jt]un[aeio]+r?[sz]|genius|(?:due|jay|g) ?e?s+)\b", ".js", text)
    text = re.sub(r"(?i)\.htt?m,? l\b", ".html", text)
    text = re.sub(r"(?i)(?<=\w),? dot,? view\b", ".vue", text)
    text = re.sub(r"(?i)(?<=\w)\. and d\b|(?<=\w)-md\b(?![.-]\w)", ".md", text)
    text = re.sub(r"\b(\w+)_(in|into|inside|under)_(\w+)\b(?![./]\w)", part_from_folder, text)
    text = re.sub(r"(?<=\w{3})_?next(?= to )", " next", text)
    text = re.sub(rf"(?<=\w)(\.(?:{'|'.join(SPOKEN_SUFFIXES)}))[-_](\w+)\b(?!\.\w)", set_in_folder, text)
    text = re.sub(r"\b[^\W\d][\w-]+(?:(?:\.| dot )[^\W\d][\w']*)+", lambda name: _with_suffix(name, index), text)
    text = re.sub(r"(?<![\w/.-])\w[\w.-]{0,80}\w(?![\w/])", lambda name: _unglued(name, index), text)
    text = re.sub(r"(?<![\w.-])[a-z]{7,80}(?=\.\w)", lambda stem: _around_known_stem(stem, index), text)
    text = _with_letter_as_word(text, index)
    text = re.sub(r"\b(in|as|called|named) (\w+), (?=(\w+)\.\w)", rejoin, text)  # a comma inside a name
    return re.sub(r"(?<!\S)([\w-]+)\.?/(?=\w)", lambda folder: _first_folder(folder, index), text)


def _is_being_named(name: re.Match[str]) -> bool:
    return bool(_NAMES_IT.search(name.string, max(0, name.start() - 12), name.start()))


def _word_before(name: re.Match[str]) -> str:
    return name.string[: name.start()].removesuffix(" ").rpartition(" ")[2].lower()


def _with_suffix(name: re.Match[str], index: FileIndex) -> str:
    stem, *parts = re.split(r"\.| dot ", name[0])
    files = [path for path in index.named(stem) if not index.is_folder(path)]
    is_spelled = " " in name[0] and parts[-1].isupper() and len(parts[-1]) > 1
    # Elsewhere it may be code, as in "using os.path", or no name at all, as in "a polka dot tie".
    is_a_file = files or _is_being_named(name) or _word_before(name) in v.INTO or is_spelled
    if " " in name[0] and (not is_a_file or {stem.lower(), parts[0].lower()} & v.FUNCTION_WORDS):
        return name[0]
    heard = parts[-1].lower()
    if len(parts) > 1 and parts[0].lower() in SUFFIXES and parts[1].lower() in v.FUNCTION_WORDS | v.VERBS:
        return f"{stem}.{parts[0]}. {'.'.join(parts[1:])}"  # the next sentence, without its space
    if heard in ("please", "thanks"):
        return name[0].replace(f".{heard}", f", {heard}")
    whole = ".".join([stem, *parts])
    if any(name_of(path).lower() == whole.lower() for path in files):
        return whole
    if files and len(parts) > 1 and all(len(part) == 1 for part in parts):
        heard, parts = "".join(parts).lower(), ["".join(parts)]  # the letters of a suffix: "lease.p.f"
    if heard in SUFFIXES | _OTHER_SUFFIXES:
        return whole
    alike = _likenesses(heard, name.string if is_a_file else "")
    # Of a long run of letters that is no suffix, the first is seldom misheard.
    same_start = [suffix for suffix in alike if is_spelled and len(heard) > 3 and suffix[0] == heard[0]]
    suffix = max(same_start or alike, key=alike.__getitem__)
    is_alike = Levenshtein.distance(heard, suffix) == 1 or (is_a_file and alike[suffix] >= SUFFIX_LIKENESS)
    is_alike = is_alike or bool(same_start and alike[suffix] >= RUN_LIKENESS)
    # The stem may be only the last word of a name: "old plan.nd" is old_plan.md, though plan.txt exists.
    ends_another = is_alike and index.containing([stem.lower(), f".{suffix}"])
    if len(files) == 1 and not ends_another and not _is_being_named(name):
        return stem + suffix_of(files[0])
    if is_alike:
        return ".".join([stem, *parts[:-1], suffix])
    rarer = [suffix for suffix in sorted(SUFFIXES) if len(suffix) > 1 and _is_one_sound_off(heard, suffix)]
    return ".".join([stem, *parts[:-1], *rarer]) if is_a_file and len(rarer) == 1 else name[0]


def _likenesses(heard: str, request: str) -> dict[str, float]:
    """Whisper writes either the letters of a suffix, or a word that sounds like their names."""
    alike = {suffix: likeness(heard, suffix, sound) for suffix, sound in SPOKEN_SUFFIXES.items()}
    words = set(re.findall(r"[\w+#]+", request.lower()))
    named = {language: suffix for suffix, language in reversed(LANGUAGES.items()) if language.lower() in words}
    return alike | {suffix: alike.get(suffix, likeness(heard, suffix)) + LANGUAGE_LIKENESS for suffix in named.values()}


def _is_one_sound_off(heard: str, suffix: str) -> bool:
    return heard[0] == suffix[0] and Levenshtein.distance(heard, suffix) == 1


def _with_letter_as_word(text: str, index: FileIndex) -> str:
    """ "t.md" is tea.md, unless files are being named by letter or the name is longer, as "plan b.md" is."""
    lone = re.compile(r"(?i)(?<![\w.'-])([a-z])(?=\.[a-z]{2})")
    letters = {letter.lower() for letter in lone.findall(text)}
    if len(letters) != 1 or any(map(index.named, {"a", "b", *letters})) or re.search(r"\bC\b(?!\.)", text):
        return text
    return lone.sub(
        lambda letter: _LETTER_WORDS.get(letter[0].lower(), letter[0]) if _is_being_named(letter) else letter[0], text
    )


def _unglued(match: re.Match[str], index: FileIndex) -> str:
    """ "opennotes.txt" is two words when notes.txt exists and it does not."""
    name = match[0]
    if name.isalnum() or index.named(stem_of(name)) or _is_being_named(match):
        return name
    if _word_before(match) in v.VERBS | v.DEFINITE | v.PREPOSITIONS and re.search("[_-]", name):
        return name  # "delete draft_plan.md" must never come to mean plan.md
    verb, _, rest = name.partition("_")
    if not match.start() and verb.lower() in ("move", "open", "read", "rename") and index.sounding_like(stem_of(rest)):
        return f"{verb} {rest}"
    if "." not in name:
        return name.replace("_", " ") if name.partition("_")[0].lower() in v.VERBS | {"wait", "contents"} else name
    # What opens a sentence that has no verb must be its verb.
    opens = not match.start() and not v.VERBS & set(re.findall(r"\w+", match.string[match.end() :].lower()))
    for length in range(2, len(stem_of(name)) - 2):
        head, rest = name[:length], name[length:].lstrip("._-")
        if any(squashed(name_of(path)) == squashed(rest) for path in index.named(stem_of(rest))):
            words = head if head.lower() == "no" else _small_words(head)
            return f"{words or head} {rest}" if words or opens else name
    if match.start():
        return name
    for length in range(2, len(stem_of(name)) - 2):
        head, rest = name[:length], name[length:]
        if head.lower() in _SMALL_WORDS and index.sounding_like(stem_of(rest), suffix_of(rest)):
            return f"{head} {rest}"
    return name


def _around_known_stem(stem: re.Match[str], index: FileIndex) -> str:
    """In "rename lease.md to oldlease.md" and "testparser.py", a name that exists shows where the words part."""
    if not index.named(stem[0]):
        for length in range(3, len(stem[0]) - 3):
            head, rest = stem[0][:length], stem[0][length:]
            if index.named(rest) and (head == "test" or f" {rest}." in stem.string[: stem.start()]):
                return f"{head}_{rest}"
    return stem[0]


def _small_words(run: str) -> str:
    """ "thenmove" as two words. Empty unless it clearly ends in small words: "photo" does not."""
    words = list[str]()
    while last := _LAST_SMALL_WORD.search(run):
        run, words = run[: last.start()], [last[0].rstrip("._-"), *words]
    is_clear = not run[-1:].isalpha() or any(len(word) > 3 for word in words)
    return " ".join([run.rstrip("._-"), *words]).strip() if words and is_clear else ""


def _first_folder(match: re.Match[str], index: FileIndex) -> str:
    """The start of a path is a folder that exists, one that sounds like it, or a word of the sentence."""
    word = match[1]
    if index.has_folder_named(word):
        return match[0]
    following = re.split(r"\W", match.string[match.end() :], maxsplit=1)[0].lower()
    leads_to_a_path = word.lower() in v.INTO | v.PATH_NOUNS | {"from", "me"} or (
        word.lower() in v.VERBS and not match.start()
    )
    if leads_to_a_path and following not in v.FUNCTION_WORDS | v.VERBS:  # not "on/off" or "read/write"
        return f"{word} /"
    alike = [
        path
        for path in index.sounding_like(word) or index.sounding_like(f"{word}s")
        if index.is_folder(path) and not parent_of(path)
    ]
    return f"{alike[0]}/" if len(alike) == 1 else match[0]
