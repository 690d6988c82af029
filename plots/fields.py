"""Typed access to a JSON file, with errors that name the file and the field."""

import json
import re
from pathlib import Path
from typing import Any, Callable, NoReturn, TypeVar

T = TypeVar("T")

# Beyond any real figure, and small enough that no sum or product of figures overflows.
LARGEST = 1e15
SMALLEST = 1e-12  # anything less is 0, so that no ratio of two figures overflows
UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\ud800-\udfff\ufffe\uffff]")


class InputError(Exception):
    """Something the user can put right; shown as one line."""


def printable(text: str) -> str:
    """Spells out the characters that would break a line, an SVG file or a terminal."""
    return UNPRINTABLE.sub(lambda match: ascii(match.group())[1:-1], text)


class Field:
    """One JSON value and where it stands. A missing member reads as null."""

    __slots__ = ("value", "file", "parent", "step")

    def __init__(self, value: Any, file: Path, parent: "Field | None" = None,
                 step: str | int = "") -> None:
        self.value = value
        self.file = file
        self.parent = parent
        self.step = step

    @property
    def where(self) -> str:
        """Worked out only for an error, as a large file has a million fields."""
        above = self.parent.where if self.parent is not None else ""
        if isinstance(self.step, int):
            return f"{above}[{self.step}]"
        return f"{above}.{self.step}" if above else self.step

    def fail(self, expected: str) -> NoReturn:
        problem = "is missing" if self.value is None else f"must be {expected}"
        raise InputError(f"{self.file}: {self.where or 'the top level'} {problem}")

    def __getitem__(self, name: str) -> "Field":
        members = self.value if type(self.value) is dict else self._object()
        return Field(members.get(name), self.file, self, name)

    def __bool__(self) -> bool:
        return self.value is not None

    def _object(self) -> dict[str, Any]:
        if self and not isinstance(self.value, dict):
            self.fail("an object")
        return self.value or {}

    def _list(self) -> list[Any]:
        if self and not isinstance(self.value, list):
            self.fail("a list")
        return self.value or []

    def members(self) -> dict[str, "Field"]:
        return {printable(name): self[name] for name in self._object()}

    def items(self) -> list["Field"]:
        return [Field(item, self.file, self, index) for index, item in enumerate(self._list())]

    def optional(self, read: Callable[["Field"], T]) -> T | None:
        return None if self.value is None else read(self)

    def text(self, default: str | None = None) -> str:
        if not self and default is not None:
            return default
        if not isinstance(self.value, str):
            self.fail("text")
        return self.value if self.value.isprintable() else printable(self.value)

    def flag(self) -> bool:
        if not isinstance(self.value, bool):
            self.fail("true or false")
        return self.value

    def number(self) -> float:
        if not _is_number(self.value):
            self.fail(f"a number within ±{LARGEST:g}")
        return float(self.value) if abs(self.value) >= SMALLEST else 0.0

    def amount(self) -> float:
        if (number := self.number()) < 0:
            self.fail("0 or more")
        return number

    def count(self) -> int:
        if not self.amount().is_integer():
            self.fail("a whole number")
        return int(self.value)

    def numbers(self) -> list[float]:
        values = self._list()
        if all(map(_is_number, values)):
            return values
        return [item.number() for item in self.items()]  # slow, but names the culprit


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) <= LARGEST


def read_json(file: Path) -> Field:
    try:
        return Field(json.loads(file.read_bytes()), file)
    except json.JSONDecodeError as error:
        raise InputError(f"{file}:{error.lineno}: not valid JSON: {error.msg}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{file}: not a JSON result file") from error
