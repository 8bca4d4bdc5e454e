"""Names that are said together."""

from sayso.wording import vocabulary as v
from sayso.wording.clause import Clause
from sayso.wording.mentions import Mention

_IN_LISTS = v.DETERMINERS | v.HESITATIONS | frozenset(
    "and also both of one called empty file separate summary then followed by along together with as well plus "
    "other is blank new likewise first summarized summarised opened".split()
)  # fmt: skip
_LINKS = frozenset({"and", "along", "together", "well", "plus", "other"})


def listed_with(clause: Clause, first: Mention, among: list[Mention]) -> list[Mention]:
    return next(group for group in lists_of(clause, among) if first in group)


def lists_of(clause: Clause, among: list[Mention]) -> list[list[Mention]]:
    """Each name with its neighbours in a list such as "a, b and the c"."""
    groups: list[list[Mention]] = []
    for found in among:
        between = set(clause.keys[groups[-1][-1].stop : found.start]) if groups else {"?"}
        between = {key for key in between if key in v.FUNCTION_WORDS or not key.endswith("'s")}
        after_comma = bool(groups) and clause.words[groups[-1][-1].stop - 1].pause == ","
        # Speech may leave out the commas of "a.md, b.md and c.md".
        after_comma |= bool(not between and found.path and groups[-1][-1].path and clause.key(found.stop) == "and")
        if between <= _IN_LISTS and (between & _LINKS or (after_comma and not between & {"with", "as", "is"})):
            groups[-1].append(found)
        else:
            groups.append([found])
    return groups
