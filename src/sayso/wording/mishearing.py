"""Mends small words that Whisper nearly got."""

import re

from sayso.wording.dictation import ADDING
from sayso.wording.file_types import KINDS, LANGUAGE_WORDS, LANGUAGES
from sayso.wording.interruptions import MARKER
from sayso.wording.misheard_names import SPOKEN_SUFFIXES, with_names_mended
from sayso.wording.spelling import respelled
from sayso.wording.spoken_names import written
from sayso.wording.vocabulary import ANY_VERB, CHORES, FUNCTION_WORDS, VERBS
from sayso.workspace.index import FileIndex

_NAME = r"[\w/-]{1,80}\.\w+"
_VERB = rf"(?:{ANY_VERB})\b"
_SENDS = rf"(?:{'|'.join(sorted(VERBS - CHORES))})\b"
_FUNCTION_WORD = rf"(?:{'|'.join(sorted(FUNCTION_WORDS))})\b"
_KIND = rf"(?:{'|'.join(map(re.escape, sorted({*KINDS, *LANGUAGE_WORDS})))}|empty|blank|fresh)\b"
_NAME_WORD = rf"(?!{_FUNCTION_WORD}|{_KIND}|{_VERB}|name\b|e\.?g\b)[a-z]+"
_A_LIST = rf"(?:(?:the|my|our) (?:[\w-]+ ){{0,2}}(?:list|notes|todos?)|{_NAME}|(?:that|it)\W*$)"
_HESITATION = r"(?:I'm|I'll|a|are|her|have)"
_SPELLED_SUFFIX = (
    rf"(?-i:{'|'.join(sorted({*SPOKEN_SUFFIXES, *(suffix for suffix in LANGUAGES if suffix[2:])})).upper()})\b"
)
# Dictated text passes through these too, so each asks for a setting in which the word as written makes no sense.
_OPENINGS = {
    r"^remain(?= .* (?:to|as) )": "Rename",
    r"^watson(?= (?:the |my )?(?:\w+ )?\S+\.\w)": "What's in",
    rf"^[bgp]re-?[a-z]?[cfh]?(?<![dl])a[td]e\b|^pre(?:date|heat)(?= {_NAME}| an? (?:file|folder))": "Create",
    r"^(?:[bfmpv]ow?|owe),?(?= and )": "Oh,",
    r"(?:^|(?<=[.,] ))throwaway(?= (?:the |my )|\S* \S+\.\w)": "Throw away",
    r"^[bp]?rep(?= (?:everything|my files) for | for \w+[._]\w)": "grep",
    r"^write(?= back to (?:that|the) (?:file|script|list|folder),)": "Right,",
    r"^write(?= (?:I'm|we're|that's) (?!.*\b(?:in|into|on|down|the|my|it)\b|.*\.\w))": "Right,",
    rf"^we write(?= (?:the|my) | {_NAME})": "Rewrite",
    rf"^hop(?:ing|en)(?= {_NAME})": "Open",
    rf"^ca[pbd](?= {_NAME}\W*$)": "cat",
    rf"^at(?= {_NAME}, (?!line\b|the (?:top|end|bottom)\b))": "Add to",
    r"^do meet(?= an? )": "Do me",
    rf"(^|\b(?:and|then|that|also),? )I'd (?!(?:like|love|want|prefer|rather|better|say|{ADDING})\b)"
    rf"(?=(?:[\w'-]+ ){{1,8}}to {_A_LIST}\W*$)": r"\1add ",
    r"^some(?= (?:(?:this|it|that) )?up\b)": "Sum",
    r"^(?!got|getting)\w+(?<!\bbe)(?<!\bto)(?= rid of (?:the|my|\S+\.\w))": "Get",
    rf"^adding(?= {_NAME},)": "Add in",
    r"^please know(?= (?:delete|remove|move|change|touch) )": "Please don't",
    r"^(?:watch|lots|locks)(?= in (?:that|this|the|my) (?:\w+ )?folder)": "What's",
    r"(^|\balso,? )watch(?= the \w+ (?:of|between) )": r"\1what's",
    r"^t(?:ag|ech|a[ck]),?(?= .* (?:onto|on to)\b)|^ta[ck](?= on )": "Tack",
    rf"^(?:a |up)p?[ae]n(?:[dt]|(?! (?:and|to|for|with) ))(?= .*\bto {_A_LIST})": "Append",
    r"^heat(?= (?:it|that|this|the same) (?:in an? (?:\w+ )?file|as \S+\.\w))": "Keep",
    r"^mk[ -]?d[eiy]\w{1,3}\b": "mkdir",
    r"^jo[bp] down(?= (?:in|on|that) )": "Jot down",
    r"^tl\W?d?r\b": "TLDR",
    r"^write,(?= (?:the|my) \w+(?:'s| is| are) [^.]+\. )": "Right,",
    r"^write[ -](?:ho|oh?)(?=,)": "Righto",
    rf"^attend(?= (?!to\b).*\bto {_A_LIST})": "Append",
    r"^we cap(?= (?:the|my) )": "Recap",
    r"^remake(?= me an? )": "Make",
    # "And ring the bank to my list" has lost its verb.
    rf"(^|\b(?:and|then|also),? )and (?!{_FUNCTION_WORD}|{_SENDS}|\w+ (?:it|that|them|this)\b)"
    rf"(?=(?:[\w'-]+,? ){{1,8}}(?:to|onto) {_A_LIST})": r"\1add ",
    r"^u[nm]-?(?=(?:make|create|write|code|give|gimme|add|put|open|show|read|delete|can) )": "Um, ",
    rf"^(?:I'll write,?|write,)(?= {_VERB} (?:the|my|me|an?|all|it|that|{_NAME})\b)|^write then\b": "Right,",
    rf"^write,(?= I\b.*, {_VERB} (?:it|that)\b| .*(?:, | so )(?:write|make|create|set up) an? )": "Right,",
}
_NAMING = {
    rf"({_NAME},? (?:and )?(?:inside|in it)),? (?:w?right|rite)\b(?! (?:now|away|here|at|after)\b)": r"\1 write",
    r"(?<=\w)'s(?=/\w|,? dot \w)": "s",
    r"\bslash(?=[a-z]{3,}/\w)": "/",
    r"\b(another one) (?:call|cold)(?= (?!(?:it|that|this|the|them)\b)\w)": r"\1 called",
    rf"\bfile(?:main(?!tenance|tain)|,? main\.(?=\w{{5}}))(?={_NAME})": "file named ",
    rf"^((?:in|on|onto|to) {_NAME}),? and\b(?! (?:the |my )?{_NAME})": r"\1, add",
    rf"^({_NAME}|\w+ list),? at\b(?! the)": r"\1, add",
    rf"(?<!the )(?<!my )\bfile,? main,?(?= (?:(?!{_FUNCTION_WORD})\w+ ){{0,2}}{_NAME})": "file named",
    rf"\b((?:folder|directory) with|file with(?= main {_NAME})) main(?= \w)": r"\1 name",
    rf"\bbl(?:ight|ink|anc)(?= (?:text )?files?\b)|(?<=\ba )bl(?:ight|in[dk]|anc)(?= {_NAME})": "blank",
    # A full stop in place of the colon would make a command of the dictated words.
    r"\b((?:put|write|add|type) (?:this|these words|the following) (?:in|into|inside)(?: it| there)?)\.(?= \w)": r"\1:",
    rf"\b(call|name)\.? (?:at|it'?s)(?= {_NAME})": r"\1 it",
    rf"\b(an? (?:new )?(?:folder|directory)) name(?= (?!{_FUNCTION_WORD})\w)": r"\1 named",
    rf"\band it(?= (?:called|named) {_NAME})": "in it",
    rf"\b(?:say|save|store) ((?:it|that|this|(?:a|the) summary)(?: of it| in there)?) (?:as|is|has|says)"
    rf"(?= (?:\w+ )?{_NAME})": r"save \1 as",
    rf"\b(?!{_FUNCTION_WORD})(\w+) d(?:ocs?|ots|off?|[ou]ck) (?={_SPELLED_SUFFIX}(?! (?:file|doc|one)))": r"\1.",
    r"\b(in|into|inside) their(?= (?:call(?:ed)?|cold|named|too|please|as|and)\b|[,.]|$)": r"\1 there",
    r"\b((?:an?|new|one|empty|blank) (?:folder|directory|file in there)) (?:call|(?<=there )cold),?"
    r"(?= (?!(?:it|that|this|the|them)\b)\w)": r"\1 called",
    r"\ban anti[ -](?=(?:text )?file\b|folder\b)": "an empty ",
    rf"\b(\w{{5}})(\w* (?:\S+ ){{0,4}}(?:(?!{_FUNCTION_WORD})\w+ |it )?in)(?=\1[\w-]*\.\w)": r"\1\2 ",
    r"\b(a (?:new )?\w+)'s(?= (?:sub)?(?:folder|directory)\b)": r"\1s",
    r"\b((?:folder|directory) (?:called|named) (?:in|out|on|up)) (?=\w+\.?$)": r"\1",
    r"\b((?:empty|blank) (?!file )[a-z]+) (?=\d+\.[a-z])": r"\1",
    rf"({_NAME},?) at says\b": r"\1 that says",
    # Speech has no underscores, so a word between the cue for a name and that name is a part of it.
    rf"((?:^create|\b(?:file|script|program)[,:]|\bname is|[,.] say|\b(?:an?|the) (?:empty|blank|fresh)) {_NAME_WORD})"
    r" (?=[a-z]+\.\w)": r"\1_",
    rf"\b(an? (?:empty|blank) (?!{_KIND}){_VERB}) (?=[a-z]+\.\w)": r"\1_",
    r"\b((?:called|named) (?:for|to|about|from)) (?=[a-z]+\.\w)": r"\1_",
    rf"\b((?:put|save|store|keep) (?:it|them|that) in \w+s)'s(?= (?:\w+ ){{0,2}}{_NAME})": r"\1 as",
    rf"\bsaved a(?= {_NAME})": "saved as",
    r"\bfold or(?=,? (?:please|called|named)\b)": "folder",
    r"\bunder ?score(?=[a-z]{3,}\.\w)": "underscore ",
    r"\b([a-z]),? colon,? ?/": r"\1:/",
    r"\bdee?,? ?col(?:on|umn),? ?/": "D:/",
    r"\bse[ea],? ?col(?:on|umn),? ?/": "C:/",
    rf"^((?:create|make|start|new) (?:\S+ ){{0,4}}{_NAME}),? same\b,?"
    r"(?! (?:folder|directory|place|thing|as|for|with|again)\b|.*\.\w)": r"\1 saying",
}
_CORRECTING = {
    r",(?: r| uh| ah)? null(?:,(?= (?:the|my)\b)|,?(?= (?:don't|leave|not|wait|that's|sorry|actually)\b))": ", no,",
    rf"({_NAME})[.,] know(?= (?:the|my) )": r"\1, no,",
    rf"^({_VERB} (?:the|my) \w+(?: \w+)?), know(?= (?:the|my) )": r"\1, no,",
    r"(?<=\w)[.?,] a (?=wrong (?:one|file|folder|name)[.,])": ", uh, ",
    r"(?<=\w) per(?= sorry\b(?! (?:for|to|about|that)\b))": ", er,",
    r"([.?,] no,) I need(?= (?:the|my) \w+(?: \w+)?\W*$)": r"\1 I mean",
    rf"({_NAME}|\b(?:file|folder|list)),? unknown,?(?= (?:the |my |not |{_NAME}))": r"\1, uh, no,",
    rf"({_NAME}), (?-i:[MN])\w{{1,3}},(?= (?:don't|not|wait)\b)": r"\1, no,",
    r"(?<=\w)[.,] now,?(?= leave it\b| never ?mind\b| forget (?:it|that)\b| scratch that\b)": ", no,",
    r"^((?:add|put) [^.]+?)[.,] now,?(?= make that )": r"\1, no,",
    r"\b(\w{3,}[^\Waiou])no(?= wait\b)": r"\1, no",
    # A "know" that nobody does is a "no".
    rf"({_NAME}|\b(?:file|folder|list)|^{_VERB}.{{1,60}}?(?=,? \w+,? know,? (?:the|my) ))"
    r",? (?:or|are|er|uh|oh|um),? know\b(?! (?:wh|how|if|that|about)),?": r"\1, oh no,",
    rf"({_NAME}|(?=[.,])|, well|\b(?:actually|wait|sorry|oh))[.,]? (?:now(?=,? (?:better idea|excuse me|sorry))|know\b"
    r"(?:(?<=well know)|(?<=well, know)|(?=,? (?:wait|not|actually|sorry|be\w+ not|don't|leave it|make it)\b))),?": (
        r"\1, no,"
    ),
    r"(\bsave .{1,80}\bdon't) say(?= (?:it|that)\b)": r"\1 save",
    rf"({_NAME},?) scratch(?:ed)?(?: the| at)?(?=,? {_NAME})": r"\1 scratch that",
    rf"({_NAME},? or) wh?ea?ther(?=,? {_NAME})": r"\1 rather",
    # A hesitation comes out as the nearest small word.
    rf"({_NAME}|\b(?:the|my)(?: \w+){{1,3}}),? {_HESITATION} (?=not \1,? (?:the|my|{_NAME})\b)": r"\1, uh, ",
    r"\b(\w+), (?:all|are|I'll) (?=not \1,)": r"\1, uh, ",
    rf"({_NAME}),? {_HESITATION} (?=(?:(?:{MARKER}),? )+(?:to |in )?{_NAME})": r"\1, uh, ",
    rf"(?<=\w),? or,? (?={_NAME},? rather\b(?! than)|(?:the |my )?\w+(?: \w+)?,? rather\W*$)": ", uh, ",
}
_TERMS = {
    r"\b(?:clip|click) ?board\b": "clipboard",
    r"\b(in|to|on) mind(?= (?:notes|todo|shopping list)\b)": r"\1 my",
    r"\b(a) make file\b": r"\1 Makefile",
    r"(?<= )(?:\.n|dott?[aeiy]{0,2} ?e?,? ?n,? ?v)(?= file\b)": ".env",
    r"\bdock? ?str(?:ing|eam)": "docstring",
    r"\bstylish (?:it|eat|sheet)\b": "stylesheet",
    r"\b(an?) l(?:ower|o[ou]a|o?ure?|ore?)(?= script\b)": r"\1 Lua",
    r"\b(?:java |jar ?v\w{1,2} ?)script\b": "JavaScript",
    r"(?:(?<!\bto )(?<!\bthe )(?<!\ba )|(?=\w+ script (?:function|class|interface|type|file|version)s?\b))"
    r"\b(?:typed?|tight|tipe) script\b": "TypeScript",
    r"\b((?:want|need|like) you(?: to)?|(?:can|could|would) you) right\b(?! (?:now|away|here|there))": r"\1 write",
    r"\broute(?= of (?:the|my) (?:file ?system|disk|drive|workspace))": "root",
    r"\b(?:m[iy] ?[tp][oay]-?dos|might to[ -]do list)\b": "my todo list",
    # In "add put by some money", the words are the user's own.
    rf"\b((?:add|append|(?<!add )(?<!append )put(?=.* {_A_LIST}))(?: the line)?) by"
    r"(?= (?!(?:the|hand|\w*day|tomorrow|tonight|next)\b)[a-z])": r"\1 buy",
    r"^((?:implement|code|write an? (?:function|program|script)) [^,.]*) and go\.?$": r"\1 in Go",
    r"\b(function|program) and go(?= (?:that|which|what)\b)": r"\1 in Go",
    r"\bjarv(?:ah?|[ae]r)\b": "Java",
}


def mended(text: str, index: FileIndex) -> str:
    text = written(respelled(text), index, heard=True)
    for sound, word in (_OPENINGS | _NAMING | _CORRECTING | _TERMS).items():
        text = re.sub(sound, word, text, flags=re.I)
    # A mended suffix can turn the words before it into a name: "to do.md".
    return written(with_names_mended(text, index), index, heard=True)
