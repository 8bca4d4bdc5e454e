"""Writes spoken file names as paths: "docs slash read me dot m d" is docs/readme.md."""

import re

from sayso.wording.file_types import SOUNDALIKES, SUFFIXES
from sayso.wording.vocabulary import CALLED, FUNCTION_WORDS, PATH_NOUNS, SAVING, VERBS
from sayso.workspace.draft import name_of
from sayso.workspace.index import FileIndex

_DOT = r"(?:dot|punkt|punto)"
_SLASH = r"(?:(?:forward |back ?)?slash|schrägstrich|barra)"
_JOINERS = {
    r"under ?score|unterstrich|gui[oó]n bajo": "_",
    r"dash|hyphen|bindestrich|gui[oó]n": "-",
    _SLASH: "/",
}
_JOINER = "|".join(_JOINERS)
SPOKEN_MARK = f"(?:{_DOT}|{_JOINER})"
_DIGITS = {word: str(digit) for digit, word in enumerate("zero one two three four five six seven eight nine".split())}
_DIGIT = "|".join([*_DIGITS, "twenty"])
_A_DIGIT = "|".join([*_DIGITS, r"\d"])
_LETTER_NAMES = dict(
    pair.split("=")
    for pair in "bee=b see=c cee=c dee=d eff=f gee=g aitch=h haitch=h jay=j el=l ell=l em=m en=n pee=p cue=q "
    "ess=s es=s tee=t tea=t vee=v ex=x why=y zed=z zee=z".split()
)
# After a full stop and a space, only these cannot be the start of a sentence.
_NEVER_WORDS = frozenset(["txt", "py", "md", "csv", "js"])
_HIDDEN_FILES = ("env", "gitignore", "dockerignore", "editorconfig", "bashrc", "zshrc", "ssh")
_ROOT_FOLDERS = ("home", "users", "etc", "usr", "var", "tmp", "media", "mnt")
_NAMING = rf"(?:{CALLED}|(?:{SAVING}|saved) as)"
_LETTERS = r"(?:[a-z],? ){2,}[a-z]"
_SPELLED_SUFFIXES = [" ".join(suffix) for suffix in sorted(SUFFIXES) if len(suffix) > 1]
_A_SUFFIX = rf"(?:{'|'.join([*sorted(_NEVER_WORDS), *_SPELLED_SUFFIXES])})\b"
_GOES_ON_AS_A_NAME = rf"(?= \w+(?:\.\w| {_DOT} | under ?score ))"
# These are ordinary words too, so each counts only where the rest can be nothing but a name.
_OTHER_WORDS = {
    rf"(?<=\w),? (?:period|full stop),?(?= {_A_SUFFIX})": " dot",
    rf"\b((?!(?:bullet|{'|'.join(sorted(FUNCTION_WORDS))}) )\w+) point(?= {_A_SUFFIX})": r"\1 dot",
    rf"\b((?:{_NAMING}|save (?:it )?(?:in|to|as)) (?!bullet)\w+) (?:period|full stop|point)(?= text\b)": r"\1 dot",
    rf"(?<=[a-z]) minus{_GOES_ON_AS_A_NAME}": " dash",
    r"\bdunder (\w+)(?=\.py| dot p)": r"__\1__",
    r"\b(folder|directory|file),? (?:and )?(?:it's |that's )?spel(?:led|t)(?= [a-z],? [a-z]\b)": r"\1 called",
    r"(?<= dot )capital (?=[a-z]\b)": "",
}
_ORDINARY = (FUNCTION_WORDS - {"my", "new", "a"}) | (VERBS - {"list", "draft", "code", "build"})
_CAPITALIZED_SUFFIXES = ("java", "cs", "kt", "swift", "jsx", "tsx", "vue")
_SUFFIX = re.compile(rf"(,? {_DOT}[, -]+|^{_DOT} |(?<=\w)\. ?)(?=((?:[\w+]+[ .-]{{0,2}}){{1,6}}))", re.I)


def written(text: str, index: FileIndex, *, heard: bool = False) -> str:
    """`heard` says that Whisper chose the capitals, not the user."""
    if heard:  # "plan .md" is a name, and "my .md files" a kind
        text = re.sub(r"(?<=\w) (?=\.(?:txt|py|md|csv|js)\b(?! (?:file|one|script)))", "", text)
    for rarer, usual in _OTHER_WORDS.items():
        text = re.sub(rarer, usual, text, flags=re.I)
    text = re.sub(
        rf"(?i)\b({_SLASH},? )(?!{_SLASH})((?:\w+ ){{1,2}})(?=(?!{_SLASH})\w+(?:\.\w| {_DOT} | {_SLASH} ))",
        _one_name,
        text,
    )
    text = re.sub(rf"\b{_DOT},? (?:{_DOT}|{_SLASH}),? {_SLASH}\b,? ?", "../", text, flags=re.I)
    text = re.sub(rf"\b{_DOT},? {_SLASH},? (?=\w)", "./", text, flags=re.I)
    text = re.sub(rf"\b([a-z]),? colon,? {_SLASH},? ", r"\1:/", text, flags=re.I)
    text = re.sub(rf"\btilde(?:,? {_SLASH},? | ?/)", "~/", text, flags=re.I)
    text = re.sub(r"\bto[- ]do(?=s?\b(?: list| file|\.\w| dot\b))|\bto-do\b", "todo", text, flags=re.I)
    text = re.sub(r"\b(my|the|our) to do\b", r"\1 todo", text, flags=re.I)
    text = re.sub(r"(?i)\b(?:read[- ]me|change log(?=\.md| dot m))(?=\.\w| dot\b)", _unspaced, text)
    text = re.sub(r"(?i)\bdocker file\b", "Dockerfile", text)
    text = _attach_suffixes(text)
    # Any suffix will do for a name that is being given and ends there, but a word from Whisper may be misheard letters.
    text = re.sub(rf"(?i)\b({_NAMING} [\w/.-]+) {_DOT} (?!com\b)([a-z]{'+' * (not heard)})(?=[,.?]|$)", r"\1.\2", text)
    text = re.sub(rf"(?i)(?<= \.env) {_DOT} (?=\w)", ".", text)
    text = re.sub(rf"(?i)(?<=\w),? {_DOT},? (?=\w+\.\w)", ".", text)
    # Spelled out: "a p i.py". A lone "a" before it could be the article, so it takes two letters more.
    text = re.sub(rf"(?i)(?<![\w'])(?:{_LETTERS}|[b-z] [a-z])(?=\.\w|,? (?:{_JOINER}),? )", _unspaced, text)
    text = re.sub(r"(?i)(?<![\w'])(?:[b-z] ){2,}(?=\w{2,}\.\w)", _unspaced, text)
    text = re.sub(rf"(?i)\b({_NAMING} )({_LETTERS})(?![\w'])", lambda said: said[1] + _run_together(said[2]), text)
    text = re.sub(rf"(?i)\b((?:{_JOINER}) )((?:{_DIGIT})(?: (?:{_DIGIT}))+)\b", _as_digits, text)
    text = re.sub(rf"(?i)\b(v|[b-z](?= \w+ under ?score )) ({_A_DIGIT})(?=\.\w| under ?score )", _numbered, text)
    text = re.sub(r"(?i),? (?:all |as )?one word,? ?(\.\w+)", r"\1 all one word", text)
    text = re.sub(r"(?i)(\w+) (\w+\.\w+),? (?:all|as|that's|\1 \w+ is(?: all)?) one word\b", _as_one_word, text)
    text = re.sub(r"(?i)\b((?:called|named?|(?:call|name) it) \w+) (\w+),? (?:all|as) one word\b", r"\1\2", text)
    text = re.sub(rf"(?i)\b(\w+) stroke{_GOES_ON_AS_A_NAME}", lambda said: _as_a_folder(said, index), text)
    text = re.sub(r"(?i)\byou (\w+)(\.\w+)", lambda said: _with_letter_u(said, index), text)
    for spoken, mark in _JOINERS.items():
        text = _join(text, spoken, mark, index)
    if heard:
        text = re.sub(r"(?<![\w/-])[\w/-]+\.(\w+)\b", _uncapitalized, text)
    return text


def _unspaced(match: re.Match[str]) -> str:
    return _run_together(match[0])


def _run_together(words: str) -> str:
    return re.sub("[ ,-]", "", words).lower()


def _numbered(match: re.Match[str]) -> str:
    """ "v two" is v2."""
    return match[1].lower() + _DIGITS.get(match[2].lower(), match[2])


def _as_one_word(match: re.Match[str]) -> str:
    return f"{match[1]} {match[2]}" if match[1].lower() in _ORDINARY | PATH_NOUNS else match[1] + match[2]


def _as_a_folder(match: re.Match[str], index: FileIndex) -> str:
    return f"{match[1]} slash" if index.has_folder_named(match[1]) else match[0]


def _with_letter_u(match: re.Match[str], index: FileIndex) -> str:
    """ "you nits.py" is units.py, where that exists."""
    alike = [path for path in index.sounding_like(f"u{match[1]}") if path.endswith(match[2])]
    return name_of(alike[0]) if alike and name_of(alike[0])[0] == "u" and not index.named(match[1]) else match[0]


def _as_digits(match: re.Match[str]) -> str:
    """ "two zero three one" and "twenty twenty one" as numbers."""
    digits = "".join(_DIGITS.get(word, word) for word in match[2].lower().split())
    return match[1] + re.sub("twenty([1-9])?", lambda tens: f"2{tens[1] or 0}", digits)


def _one_name(match: re.Match[str]) -> str:
    """All the words between a slash and the next slash or suffix: "home slash gas bill.txt"."""
    is_more = _ORDINARY & set(match[2].lower().split()) or re.search(rf"{_JOINER}|\b(?:{_DOT}|\w)\b", match[2], re.I)
    return match[0] if is_more else match[1] + match[2].replace(" ", "_")


def _uncapitalized(match: re.Match[str]) -> str:
    keeps_case = match[1] not in SUFFIXES or match[1] in _CAPITALIZED_SUFFIXES or match[0].startswith("README")
    return match[0] if keeps_case else match[0].lower()


def _attach_suffixes(text: str) -> str:
    result, done = "", 0
    for dot in _SUFFIX.finditer(text):
        if dot.start() < done:
            continue
        suffix, length = _suffix_at(dot[2], spoken=dot[1].strip() != ".")
        if not suffix or (dot[1] == ". " and suffix not in _NEVER_WORDS):
            continue
        if dot[1] == "." and dot[2][:length].lower() == suffix and dot[2][:length].isupper() and len(suffix) == 1:
            continue  # an abbreviation such as D.C., or an R script
        before = text[done : dot.start()]
        is_a_kind = before.lower().rpartition(" ")[2] in ("a", "an") and text[dot.end() + length :].startswith(" file")
        hidden = dot[1].strip() != "." and (suffix in _HIDDEN_FILES or is_a_kind)
        result += f"{before}{' ' * (hidden and bool(before))}.{suffix}"
        done = dot.end() + length
    return result + text[done:]


def _suffix_at(following: str, *, spoken: bool) -> tuple[str, int]:
    """The longest suffix that `following` begins with, and how many characters say it."""
    words = list(re.finditer(r"[\w+]+", following))
    if words[1:] and words[0][0].lower() in SUFFIXES and words[1][0].lower() in FUNCTION_WORDS:
        words = words[:1]  # "app.js on top" is not app.json
    for count in range(len(words), 0, -1):
        parts = [word[0].lower() for word in words[:count]]
        whole = "".join(parts)
        spelled = "".join(_LETTER_NAMES.get(part, part) for part in parts)
        for candidate in (SOUNDALIKES.get(whole, whole), spelled):
            if candidate in SUFFIXES:
                return candidate, words[count - 1].end()
        if spoken and count > 1 and len(spelled) == count and parts[-1] not in ("a", "i"):
            return spelled, words[count - 1].end()
    return "", 0


def _join(text: str, spoken: str, mark: str, index: FileIndex) -> str:
    def joined(match: re.Match[str]) -> str:
        left, right = match[1], match[2].lower()
        ordinary = left.lower() in _ORDINARY
        # Neither the "s" of "it's slash tmp" nor the "account" of "her account, slash home" is a folder.
        is_apart = text.endswith(("'", "’"), 0, match.start()) or (f"{left}," in match[0] and right in _ROOT_FOLDERS)
        if mark == "/" and (ordinary or is_apart or left.lower() in PATH_NOUNS) and not index.has_folder_named(left):
            return f"{left} /"
        in_a_name = re.match(rf"(?:\w+,? (?:{spoken}),? )*[\w/-]+\.\w", text[match.end() :], re.I)
        if mark == "-" and not in_a_name and (ordinary or left.lower() == "a" or right in FUNCTION_WORDS):
            return match[0]
        return match[0] if mark == "_" and left.lower() in ("an", "the") and not in_a_name else left + mark

    if mark == "_":  # doubled, it frames a name such as __init__
        text = re.sub(rf"(?i)(?:(?:{spoken}),? ){{2}}(\w+),?(?: (?:{spoken})){{2}}", r"__\1__", text)
    return re.sub(rf"\b(\w+)[,.]?[ -](?:{spoken}),?[ -](?=(\.?\w+))", joined, text, flags=re.I)
