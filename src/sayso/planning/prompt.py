"""The one prompt prefix that planning and writing share, and the short questions that follow it."""

from sayso.llm.client import Prefix, assistant, user
from sayso.llm.connection import Message
from sayso.phrasebook import LANGUAGE_NAMES
from sayso.tools import all_tools
from sayso.wording.clause import Clause

_NOT_COMMANDS = ("Phone the dentist for me.", "Don't touch my essay.", "How do you zip a folder?")

_TALK = {
    "en": (
        ("Wake me at six.", "I can't set alarms. I can only work with your files, write and answer questions."),
        ("How far away is the Moon?", "About 384,000 kilometres."),
    ),
    "de": (
        ("Weck mich um sechs.", "Wecker kann ich nicht stellen. Ich arbeite nur mit Dateien und beantworte Fragen."),
        ("Wie weit ist der Mond entfernt?", "Etwa 384.000 Kilometer."),
    ),
    "es": (
        ("Despiértame a las seis.", "No puedo poner alarmas. Solo trabajo con archivos y respondo preguntas."),
        ("¿A qué distancia está la Luna?", "A unos 384.000 kilómetros."),
    ),
}


def prefix(language: str) -> Prefix:
    tools = all_tools().values()
    system = (
        "You are Sayso, an offline voice assistant for the files in one folder. You cannot go online, send "
        "anything, run programs, play media, set reminders or control devices; if asked to, say so. Never claim "
        f"to have done something. Answer briefly, in {LANGUAGE_NAMES[language]}. "
        "Code is correct and readable rather than short, handles edge cases, has its imports and no usage example."
    )
    choices = [(tool.examples[0], tool.name) for tool in tools]
    for place, words in enumerate(_NOT_COMMANDS, 1):
        choices.insert(5 * place, (words, "chat"))
    listed = "Tools:\n" + "\n".join(f"{tool.name}: {tool.description}" for tool in tools) + "\n\n"
    planning = [
        message
        for place, (words, name) in enumerate(choices)
        for message in (user(listed * (place == 0) + _which(words)), assistant(f'"{name}"'))
    ]
    # Last, so that the model takes the next plain question for talk and not for another choice of tool.
    talk = [message for asked, answer in _TALK[language] for message in (user(asked), assistant(answer))]
    return Prefix([{"role": "system", "content": system}], planning, talk)


def which_tool(clause: Clause) -> list[Message]:
    context = clause.context
    earlier = f"(Just before: {context.last_tool} {context.last_path or ''})\n" if context.last_tool else ""
    return [user(earlier + _which(clause.text))]


def which_words(clause: Clause, tool: str, topic: str) -> list[Message]:
    wanted = "the new name" if topic == "name" else "only the item or words to write down"
    return [user(f"“{clause.text}”\nFor {tool}, quote {wanted}.")]


def _which(request: str) -> str:
    return f"Which tool for: “{request}”"
