"""The one prompt prefix that planning and writing share, and the short questions that follow it."""

from collections.abc import Sequence

from sayso.llm.client import Message, assistant, user
from sayso.phrasebook import LANGUAGE_NAMES
from sayso.tools import all_tools
from sayso.wording.clause import Clause


def prefix(language: str) -> list[Message]:
    tools = "\n".join(f"{tool.name}: {tool.description} (“{tool.examples[0]}”)" for tool in all_tools().values())
    system = (
        "You are Sayso, an offline voice assistant for the files in one folder. You cannot go online, send "
        "anything, run programs, play media, set reminders or control devices; if asked to, say so. Never claim "
        f"to have done something. Answer briefly, in {LANGUAGE_NAMES[language]}.\n"
        f"Asked “Tool?”, name the tool that the request needs:\n{tools}"
    )
    return [
        {"role": "system", "content": system},
        user(_which("Should I throw away old tax papers?", ["delete", "chat"])),
        assistant('"chat"'),
        user(_which("The quote is in the wrong place, it goes with the invoices.", ["chat", "move"])),
        assistant('"move"'),
        user("Wake me at six."),
        assistant("I can't set alarms. I can only work with your files, write and answer questions."),
        user("How far away is the Moon?"),
        assistant("About 384,000 kilometres."),
    ]


def which_tool(clause: Clause, tools: Sequence[str]) -> list[Message]:
    context = clause.context
    earlier = f"(after {context.last_tool} {context.last_path or ''})\n" if context.last_tool else ""
    return [user(earlier + _which(clause.text, tools if len(tools) <= 5 else []))]


def which_words(clause: Clause, tool: str, topic: str) -> list[Message]:
    wanted = "the new name" if topic == "name" else "only the item or words to write down"
    return [user(f"“{clause.text}”\nFor {tool}, quote {wanted}.")]


def _which(request: str, tools: Sequence[str]) -> str:
    return f"“{request}”\nTool? {', '.join(tools)}".strip()
