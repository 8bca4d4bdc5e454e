"""A new or changed row for a CSV file or a Markdown table."""

import csv
import io
import re
from collections.abc import Sequence
from dataclasses import dataclass

from sayso.wording.file_types import TABLE_SUFFIXES
from sayso.workspace.draft import suffix_of


@dataclass(frozen=True)
class Table:
    heading: str
    delimiter: str

    @property
    def columns(self) -> list[str]:
        return self.cells(self.heading)

    def cells(self, row: str) -> list[str]:
        if self.delimiter == "|":
            return [cell.strip() for cell in row.strip().strip("|").split("|")]
        return [cell.strip() for cell in next(csv.reader([row], delimiter=self.delimiter), [])]

    def cells_said(self, words: str) -> list[str] | None:
        """One for each column. Speech parts them by a pause, a number or a small word, if at all."""
        words = re.sub(r"(?<= )([$€£]?\d{1,3}),(?=\d{3}\b)", r"\1", words)  # 1,200 is one number
        ways = [
            re.split(r",\s+(?:and )?", words),
            self.cells(words),
            words.split(","),
            re.split(r",?\s+(?:(?:as|for|at|on|of) )?(?=[$€£]?\d)|(?<=\d),?\s+(?:(?:as|for|at|on|in) )?", words),
            re.split(r" (?:as|for|at|on) ", words),
        ]
        return next((cells for cells in ways if len(cells) == len(self.columns)), None)

    def row(self, cells: Sequence[str]) -> str:
        cells = [*cells, *[""] * (len(self.columns) - len(cells))]
        if self.delimiter == "|":
            return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |\n"
        csv.writer(row := io.StringIO(), delimiter=self.delimiter, lineterminator="\n").writerow(cells)
        return row.getvalue()

    def changed(self, row: str, cells: Sequence[str]) -> str:
        """The row with these cells. Columns that were lined up or spaced stay so."""
        ending = row[len(row.rstrip("\n")) :]
        old = row.removesuffix(ending).split(self.delimiter)
        first = int(self.delimiter == "|")
        if len(old) != len(cells) + 2 * first or any(self.delimiter in cell or '"' in cell for cell in [*old, *cells]):
            return row if list(cells) == self.cells(row) else self.row(cells).removesuffix("\n") + ending
        for place, cell in enumerate(cells, first):
            if cell != (was := old[place]).strip():
                lead = " " * first or was[: len(was) - len(was.lstrip())]
                old[place] = (lead + cell + " " * first).ljust(len(was) * was.endswith("  "))
        return self.delimiter.join(old) + ending


def table_at(lines: Sequence[str], last: int, path: str) -> Table | None:
    """The table of several columns that line `last` is in."""
    if last < 0:
        return None
    if suffix_of(path) in TABLE_SUFFIXES:
        table = Table(lines[0], max(",;\t", key=lines[0].count))
    elif lines[last].startswith("|"):
        first = next((place + 1 for place in range(last, -1, -1) if not lines[place].startswith("|")), 0)
        table = Table(lines[first], "|")
    else:
        return None
    return table if len(table.heading) < csv.field_size_limit() and len(table.columns) > 1 else None
