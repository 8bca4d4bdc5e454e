"""The ways in which a small model's reply goes astray, told early so that it can be stopped."""

import re
from collections.abc import Collection

WROTE_NOTHING = "The model wrote nothing; say it another way."
LOOP_ROUNDS = 4
# A shorter run, or one line over and over, may be what was asked for.
LOOP_CHARACTERS = 300
LOOP_LINES = range(3, 40)
_ONLY_FENCES = re.compile(r"\s*(```\w+\n)\1{2}")


def is_astray(reply: str, tools: Collection[str], *, ended: bool) -> bool:
    """It opens fences without end, or answers as the prompt's examples of picking a tool do."""
    if quoted := re.match(r'\s*"(\w+)"', reply):
        return quoted[1] in tools and ("_" in quoted[1] or (ended and quoted[0] == reply.rstrip()))
    return bool(_ONLY_FENCES.match(reply))


def may_go_astray(reply: str, tools: Collection[str]) -> bool:
    return any(f'"{name}"'.startswith(reply.strip()) for name in tools) or is_astray(reply, tools, ended=False)


def is_looping(reply: str, prompt: str) -> bool:
    """It ends in the same lines over and over, which the prompt does not repeat."""
    lines = reply.split("\n")[:-1]
    for size in LOOP_LINES:
        loop = lines[-size:] * LOOP_ROUNDS
        if lines[-len(loop) :] == loop and len(set(loop)) >= LOOP_LINES.start:
            repeated = "\n".join(loop)
            if len(repeated) >= LOOP_CHARACTERS and "\n".join(lines[-size:] * 2) not in prompt:
                return True
    return False
