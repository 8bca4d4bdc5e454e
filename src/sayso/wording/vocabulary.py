"""The small words that give a request its shape."""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


DEFINITE = _set("the my our that this your those these")
DETERMINERS = DEFINITE | _set("a an another some new")
PREPOSITIONS = _set(
    "to into in inside on onto under within at from of for off about as with called named titled entitled"
)
INTO = _set("to into in inside under within onto on")
NAMING = _set("as called named titled entitled name filename")
PRONOUNS = _set("it that this them there")
FOLDER_WORDS = _set("folder folders directory directories subfolder subdirectory dir")
PATH_NOUNS = FOLDER_WORDS | _set("file path")
HESITATIONS = _set("uh um er erm hmm hm mm mmm oh ooh ah uhm eh ay ugh argh gah whoa duh")
FILLERS = HESITATIONS | _set(
    "please just also too now okay ok so well hey sayso right then and maybe actually quickly kindly instead "
    "thanks thank cheers mate again alright righto yeah anyway already"
)
QUESTION_WORDS = _set("what what's whats who who's when where where's why how which whose")
VERBS = _set(
    "add append put stick jot note write draft compose create make generate build code give summarize "
    "summarise sum recap condense save store keep call name fix edit change update rewrite correct proofread "
    "refactor translate sort replace shorten convert read show display print list search find look open pull "
    "bring move rename delete remove erase trash bin get undo revert tell explain email send run upload start "
    "set take throw drop check let clean tidy cross chuck shove pop shift scrap ditch wipe knock whip turn swap tack "
    "transfer retitle destroy recite touch strip launch implement toss strike bung whack plonk scribble tighten"
)
ANY_VERB = "|".join(sorted(VERBS))
CHORES = _set("remove delete clean tidy fix check read call find look start open email order wipe sort")
"""Nothing is done "to" a list with these verbs, so there each must be the first word of an item."""
ASKING_YOU = (
    r"(?:would|will) you be (?:able|willing|so \S+ as|\S+ enough) to|(?:(?:would|will) it be|is it) possible for you to"
    r"|(?:i (?:was |am )?(?:just )?wonder(?:ing|ed)?|i'm wondering) (?:if|whether) (?:you|we) (?:could|can|would|might)"
    r"|(?:(?:is there )?any (?:chance|way)(?: that)?|(?:it would|it'd) be \S+ if|i was hoping)"
    r" you(?:'d| could| can| would)"
    r"|(?:can|could|may) i (?:ask|get|trouble) you to|i(?:'m going to|'m gonna|'ll| will) need you to"
    r"|(?:what|all) i(?:'d| would)? (?:like|want|need) (?:you to do is(?: to)?|is for you to)"
    r"|be (?:so \S+ as|\S+ enough) to|be an? (?:dear|pal|love|star|angel) and"
)
"""What can only lead up to a request."""
ERRANDS = r"call|ring|phone|e-?mail|book|order"
CLIPBOARD = r"clipboard|(?:i|i've|i have)(?: just| last| got)? copied|just copied|copied (?:text|article)"
THE_RESULT = (
    r"(?:it|that|this|them|those|(?:the|that|this|your) (?:\S+ )?(?:summary|recap|gist|result|answer|output|code|text))"
)
SAVING = rf"(?:save|store|put|stick|dump|place|write|drop|pop|keep) {THE_RESULT}"
CALLED = (
    r"called|named|(?:en)?titled|(?:call|name) (?:it|that|this|them|(?:the|my) (?:\S+ ){1,3}file|the \S+)(?: as)?"
    r"|(?:with|under|by|give it) (?:the )?(?:file ?)?name(?: of)?|name (?:is(?: to be)?|(?:should|will|must) be)"
    r"|name's|file ?name"
)
CONVERTING = r"convert|turn|port|translate|rewrite"
REWORDING = r"change|replace|edit|rewrite|update"
COPYING = r"copy|duplicate|clone|back ?up|\S+ (?:me )?an? (?:copy|duplicate|backup) of"
DELETING = r"delete|remove|erase|trash|bin|wipe(?: out)?|get rid(?: of)?"
REMOVING = rf"{DELETING}|take|cut|drop|scrap|ditch|cross|strike|lose"
"""The verbs that take something out of a text."""
TAKING = (
    rf"{DELETING}|scrap|ditch|drop|discard|destroy|purge|nuke|dump|(?:throw|toss|chuck|empty|clear)(?: out| away)?"
    r"|clean out|move|rename|shift|put|stick|pop|shove|drag|transfer|relocate"
)
"""The verbs that take a file from where it is."""
FUNCTION_WORDS = (
    DETERMINERS
    | PREPOSITIONS
    | PRONOUNS
    | FILLERS
    | QUESTION_WORDS
    | _set(
        "i i'm i'd i've i'll me we we're us you he she they it's that's is are was were be been am do does did "
        "don't can could would will should shall need needs want like have has had or but if because whether "
        "not no yes up down out over back by than all any every its their his her here really anymore goes go "
        "belongs belong says say saying containing after before through since while though"
    )
)
COUNTS = tuple("one two three four five six seven eight nine ten eleven twelve".split())
DAYS = _set("monday tuesday wednesday thursday friday saturday sunday today tomorrow")
MONTHS = _set("january february march april may june july august september october november december")
# A "no" between two words of one kind is a correction even where no pause was written.
ALIKE = (
    DAYS,
    frozenset(COUNTS),
    _set("python javascript typescript java rust go ruby bash c php"),
)
SYNONYMS = {
    "grocery": "shopping", "groceries": "shopping", "shopping": "groceries", "task": "todo", "tasks": "todo",
    "todo": "tasks", "cv": "resume", "resume": "cv", "minutes": "meeting", "utilities": "utils",
    "utility": "utils", "documentation": "docs", "documents": "docs",
}  # fmt: skip


def _glossary(entries: str) -> dict[str, str]:
    """ "english: word word; ..." as a lookup from each word to the English one."""
    pairs = (entry.split(":") for entry in entries.split(";"))
    return {word: english.strip() for english, words in pairs for word in words.split()}


# The rules that find names and dictated text read English, so other languages' small words are glossed.
GLOSSARIES = {
    "en": _glossary(
        "don't: dont; what's: whats; i'm: im; i've: ive; i'll: ill; that's: thats; let's: lets; you: u;"
        "afterwards: afterward"
    ),
    "de": _glossary(
        "the: der die das den dem des; my: mein meine meiner meinen meinem; a: ein eine einen einem einer;"
        "new: neu neue neuen neues; empty: leer leere leeren; to: zu zur zum nach; in: im; into: ins; on: auf;"
        "from: aus von vom; for: für; about: über; with: mit; as: als unter; called: namens namen genannt;"
        "it: es sie ihn; and: und; then: dann danach anschließend; also: auch; not: nicht; no: nein; yes: ja;"
        "please: bitte hinzu um zusammen mal doch an vor mir; file: datei; folder: ordner verzeichnis;"
        "list: liste; words: worten wörtern inhalt; clipboard: zwischenablage; wait: warte; saying: steht;"
        "create: erstelle erstell lege leg erzeuge; write: schreibe schreib; add: füge setze setz ergänze;"
        "save: speichere speicher; summarize: fasse fass; read: lies; show: zeige zeig; open: öffne;"
        "move: verschiebe; rename: benenne; delete: lösche lösch entferne; search: suche such finde;"
        "fix: korrigiere; call: nenne nenn; function: funktion; workspace: arbeitsbereich; what: was; how: wie"
    ),
    "es": _glossary(
        "the: el la los las; my: mi mis; a: un una; new: nuevo nueva; empty: vacío vacía; to: a al; in: en;"
        "of: de del; for: para; about: sobre; with: con; as: como; called: llamado llamada nombre;"
        "it: lo eso esto; and: y; then: luego después; also: también; yes: sí; please: por favor;"
        "file: archivo fichero; folder: carpeta directorio; list: lista; words: palabras texto;"
        "clipboard: portapapeles; wait: espera; saying: diga; that: que; create: crea crear haz;"
        "write: escribe; add: añade agrega pon; save: guarda guárdalo guárdala; summarize: resume resúmelo;"
        "read: lee léeme; show: muestra muéstrame; open: abre ábrelo; move: mueve; rename: renombra;"
        "delete: borra elimina bórralo; search: busca; fix: corrige; function: función; what: qué; how: cómo"
    ),
}
