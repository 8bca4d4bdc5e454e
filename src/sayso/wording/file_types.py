"""Suffixes, and how people refer to them."""

from pygments.lexers import get_all_lexers

from sayso.workspace.draft import suffix_of

LANGUAGES = {
    "py": "Python", "js": "JavaScript", "ts": "TypeScript", "jsx": "React", "tsx": "React TypeScript",
    "vue": "Vue", "html": "HTML", "css": "CSS", "scss": "SCSS", "sh": "Bash", "ps1": "PowerShell",
    "bat": "Batch", "c": "C", "h": "C", "cpp": "C++", "hpp": "C++", "cs": "C#", "java": "Java",
    "kt": "Kotlin", "swift": "Swift", "go": "Go", "rs": "Rust", "rb": "Ruby", "php": "PHP", "pl": "Perl",
    "lua": "Lua", "r": "R", "jl": "Julia", "hs": "Haskell", "scala": "Scala", "dart": "Dart", "ex": "Elixir",
    "zig": "Zig", "sql": "SQL", "json": "JSON", "yaml": "YAML", "yml": "YAML", "toml": "TOML", "xml": "XML",
    "tex": "LaTeX", "tf": "Terraform", "ini": "INI", "svg": "SVG", "csv": "CSV", "ino": "Arduino",
    "bib": "BibTeX", "mjs": "JavaScript", "cc": "C++", "clj": "Clojure", "erl": "Erlang", "f90": "Fortran",
    "asm": "Assembly", "groovy": "Groovy", "gradle": "Gradle", "svelte": "Svelte", "graphql": "GraphQL",
    "proto": "Protocol Buffers", "vba": "VBA", "cmake": "CMake", "htm": "HTML", "m": "MATLAB", "ml": "OCaml",
    "cob": "COBOL", "sol": "Solidity", "fs": "F#", "awk": "Awk", "nim": "Nim",
}  # fmt: skip
LANGUAGE_WORDS = frozenset(name.lower() for name in LANGUAGES.values())
# "p.m" is no file, so .m counts only in a name that is being given.
SUFFIXES = frozenset(LANGUAGES) - {"m"} | frozenset(
    "txt md rst pdf doc docx odt rtf xls xlsx tsv log conf cfg env bak old tmp zip png jpg jpeg gif wav "
    "mp3 mp4 m4a ogg opus flac gitignore bashrc zshrc ssh ipynb jsonl rmd ics srt vcf adoc ppt pptx epub "
    "dockerignore editorconfig".split()
)
WEB_DOMAINS = frozenset("com org net io edu gov co de es uk me".split())
_LEXED_NAMES = (pattern.lower() for _, _, patterns, _ in get_all_lexers(plugins=False) for pattern in patterns)
RARE_CODE_SUFFIXES = frozenset(name[2:] for name in _LEXED_NAMES if name.startswith("*.")) - WEB_DOMAINS
TABLE_SUFFIXES = (".csv", ".tsv")
SOUNDALIKES = {
    "pie": "py", "pi": "py", "pye": "py", "text": "txt", "tx": "txt", "jason": "json", "markdown": "md",
    "emd": "md", "mde": "md", "see": "c", "sea": "c", "cplusplus": "cpp", "c++": "cpp", "yamel": "yaml",
    "sequel": "sql", "rust": "rs", "python": "py", "docks": "docx", "wave": "wav", "shell": "sh",
    "getignore": "gitignore",
}  # fmt: skip
NAMES_WITHOUT_SUFFIX = {"dockerfile": "Dockerfile", "makefile": "Makefile", "gitignore": ".gitignore"}
PRODUCTS = frozenset(f"{name}.js" for name in "node vue next nuxt react express three d3 chart p5".split())

# Longer and more telling phrases come first; "go" and "r" are languages only after "in".
LANGUAGE_PHRASES = {
    r"c\+\+|c plus plus|cpp": "cpp",
    r"c#|c sharp|csharp": "cs",
    r"type ?script": "ts",
    r"react": "jsx",
    r"java ?script|js|node|node\.js|nodejs|jquery": "js",
    r"power ?shell": "ps1",
    r"bash(?! out| together)|shell|zsh": "sh",
    r"golang|(?:(?<=in )|(?<=using ))go"
    r"|go(?= (?:function|program|server|script|code|struct|package|http|web|version))": "go",
    r"(?<=in )r|r(?= (?:function|script|code))": "r",
    r"python|flask|django|pandas|pytest": "py",
    **{
        LANGUAGES[suffix].lower(): suffix
        for suffix in "java kt swift rs rb php pl lua jl hs scala dart ex zig vue tex tf m ml cob sol fs awk nim clj "
        "erl f90 groovy svelte graphql vba cmake".split()
    },
    r"swiftui": "swift",
    r"(?<=in )c|c(?= (?:function|program|code|file|struct|header|implementation|version))": "c",
    r"sql|sequel|postgres|mysql|sqlite(?= query)": "sql",
    r"html|web ?page|landing page|home ?page|website(?! scraper)": "html",
    r"css|style ?sheet": "css",
    r"yaml|docker compose|github actions?": "yaml",
    r"json": "json",
    r"toml": "toml",
    r"xml": "xml",
    r"csv": "csv",
}

# Words that follow a name and say what kind of thing it is, with the suffixes that they suggest.
KINDS: dict[str, tuple[str, ...]] = {
    **dict.fromkeys("file files doc document list note notes one".split(), ()),
    **dict.fromkeys(["script", "module", "code", "program"], (".py", ".js", ".ts", ".sh")),
    **dict.fromkeys(["spreadsheet", "sheet", "csv"], (".csv", ".xlsx")),
    **dict.fromkeys(["recording", "audio", "memo"], (".wav", ".mp3", ".m4a", ".ogg", ".opus", ".flac")),
    "pdf": (".pdf",),
    "markdown": (".md",),
    "text": (".txt",),
    "word": (".docx",),
    "python": (".py",),
    "javascript": (".js",),
    "json": (".json",),
    "html": (".html",),
}


def is_code(path: str) -> bool:
    name = path.rpartition("/")[2].lower()
    suffix = name.rpartition(".")[2]
    return name.lstrip(".") in NAMES_WITHOUT_SUFFIX or ("." in name and suffix in LANGUAGES and suffix != "csv")


def is_a_program(path: str) -> bool:
    """Code that runs, as against data and settings."""
    return is_code(path) and suffix_of(path)[1:] not in "json yaml yml toml xml ini bib".split()
