"""Sayso's own sentences in a turn, in each language that it speaks."""

from collections.abc import Sequence

LANGUAGE_NAMES = {"en": "English", "de": "German", "es": "Spanish"}

_SENTENCES = {
    "or": ("or", "oder", "o"),
    "unheard": ("I didn't hear anything.", "Ich habe nichts gehört.", "No he oído nada."),
    "doubtful": (
        "I'm not sure I heard that right. Please repeat or correct it.",
        "Ich bin nicht sicher, ob ich das richtig verstanden habe. Bitte wiederhole oder korrigiere es.",
        "No sé si lo he oído bien. Repítelo o corrígelo, por favor.",
    ),
    "declined": ("Nothing was changed.", "Es wurde nichts geändert.", "No se ha cambiado nada."),
    "outside": (
        "“{name}” is outside the workspace, and Sayso only works inside {root}.",
        "„{name}“ liegt außerhalb des Arbeitsbereichs; Sayso arbeitet nur in {root}.",
        "«{name}» está fuera del espacio de trabajo; Sayso solo trabaja dentro de {root}.",
    ),
    "cannot_copy": (
        "I can't copy files, only move or rename them.",
        "Dateien kann ich nicht kopieren, nur verschieben oder umbenennen.",
        "No puedo copiar archivos, solo moverlos o renombrarlos.",
    ),
    "which_file": ("Which file do you mean?", "Welche Datei meinst du?", "¿A qué archivo te refieres?"),
    "which_of": ("Which one: {options}?", "Welche: {options}?", "¿Cuál: {options}?"),
    "not_found": (
        "I can't find “{name}”. Which file do you mean?",
        "Ich finde „{name}“ nicht. Welche Datei meinst du?",
        "No encuentro «{name}». ¿A qué archivo te refieres?",
    ),
    "did_you_mean": (
        "I can't find “{name}”. Do you mean {options}?",
        "Ich finde „{name}“ nicht. Meinst du {options}?",
        "No encuentro «{name}». ¿Te refieres a {options}?",
    ),
    "shall_i_change": ("Shall I change {path}?", "Soll ich {path} ändern?", "¿Cambio {path}?"),
    "what_name": ("What should it be called?", "Wie soll es heißen?", "¿Cómo debe llamarse?"),
    "what_words": (
        "Which words should I write?",
        "Welche Wörter soll ich schreiben?",
        "¿Qué palabras escribo?",
    ),
    "what_term": ("What should I look for?", "Wonach soll ich suchen?", "¿Qué debo buscar?"),
    "where_to": ("Where should it go?", "Wohin soll es?", "¿Adónde debe ir?"),
    "will_create": ("Create {path}", "{path} erstellen", "Crear {path}"),
    "will_folder": ("Create the folder {path}", "Ordner {path} erstellen", "Crear la carpeta {path}"),
    "will_change": ("Change {path}", "{path} ändern", "Cambiar {path}"),
    "will_replace": ("Replace {path}", "{path} ersetzen", "Reemplazar {path}"),
    "will_move": ("Move {source} to {path}", "{source} nach {path} verschieben", "Mover {source} a {path}"),
    "will_delete": ("Delete {path}", "{path} löschen", "Borrar {path}"),
    "will_undo": (
        "Undo the change to {path}",
        "Änderung an {path} zurücknehmen",
        "Deshacer el cambio en {path}",
    ),
    "did_create": ("Created {path}.", "{path} wurde erstellt.", "He creado {path}."),
    "did_folder": (
        "Created the folder {path}.",
        "Der Ordner {path} wurde erstellt.",
        "He creado la carpeta {path}.",
    ),
    "did_change": ("Changed {path}.", "{path} wurde geändert.", "He cambiado {path}."),
    "did_replace": ("Replaced {path}.", "{path} wurde ersetzt.", "He reemplazado {path}."),
    "did_move": (
        "Moved {source} to {path}.",
        "{source} wurde nach {path} verschoben.",
        "He movido {source} a {path}.",
    ),
    "did_delete": ("Deleted {path}.", "{path} wurde gelöscht.", "He borrado {path}."),
    "did_undo": (
        "Undid the change to {path}.",
        "Die Änderung an {path} wurde zurückgenommen.",
        "He deshecho el cambio en {path}.",
    ),
    "already": ("{path} is already there.", "{path} ist schon da.", "{path} ya existe."),
    "kept_edits": (
        "{path} was edited since, so it stays as it is.",
        "{path} wurde seitdem bearbeitet und bleibt, wie es ist.",
        "{path} se editó después, así que se queda como está.",
    ),
    "nothing_to_undo": (
        "There is nothing to undo.",
        "Es gibt nichts zurückzunehmen.",
        "No hay nada que deshacer.",
    ),
    "opened": ("Opened {path}.", "{path} wurde geöffnet.", "He abierto {path}."),
    "looked_in": ("I looked in {path}.", "Ich habe in {path} nachgesehen.", "He mirado en {path}."),
    "looked_in_part": (
        "I read only a part of {path}.",
        "Ich habe {path} nur zum Teil gelesen.",
        "Solo he leído una parte de {path}.",
    ),
    "empty": ("{path} is empty.", "{path} ist leer.", "{path} está vacío."),
    "more": ("… and {count:,} more.", "… und {count} weitere.", "… y {count} más."),
    "no_match": ("Nothing matches “{term}”.", "Nichts passt zu „{term}“.", "Nada coincide con «{term}»."),
    "excerpts": (
        "This comes from passages across the text, {percent}% of it. Say “summarize it in full” and I will read "
        "all of it, in about {minutes} minutes.",
        "Dies beruht auf Auszügen aus dem ganzen Text ({percent} %). Sag „fasse es vollständig zusammen“, dann "
        "lese ich alles, in etwa {minutes} Minuten.",
        "Esto se basa en pasajes de todo el texto ({percent} %). Di «resúmelo completo» y lo leeré entero, en "
        "unos {minutes} minutos.",
    ),
    "word_delete": ("delete", "löschen", "borrar"),
    "word_replace": ("replace", "ersetzen", "reemplazar"),
    "no_signal": (
        "“{device}” gives no signal at all; check that it is not muted.",
        "„{device}“ liefert gar kein Signal; prüfe, ob es stummgeschaltet ist.",
        "«{device}» no da ninguna señal; comprueba que no esté silenciado.",
    ),
    "say_the_word": (
        "To go ahead, say the word {word} as well.",
        "Sag dazu bitte auch das Wort {word}.",
        "Para continuar, di también la palabra {word}.",
    ),
}


def say(language: str, sentence: str, **values: object) -> str:
    return _SENTENCES[sentence][list(LANGUAGE_NAMES).index(language)].format(**values)


def either(language: str, options: Sequence[str]) -> str:
    return f" {say(language, 'or')} ".join(filter(None, [", ".join(options[:-1]), options[-1]]))
