"""Safe names for the output files, and atomic writes."""

import os
import re
from pathlib import Path

from .fields import InputError
from .model import Group

LONGEST_PART = 40


def stems(groups: list[Group]) -> list[str]:
    """A distinct stem a group: its machine, then scenario and format only where they vary."""
    chosen: list[str] = []
    for group in groups:
        parts = [group.machine.name]
        if any(other.key[0] == group.key[0] and other.scenario != group.scenario
               for other in groups):
            parts.append(group.scenario)
        if any(other.key[:2] == group.key[:2] and other.format != group.format
               for other in groups):
            parts.append(group.format)
        stem = base = "-".join(map(_safe, parts))
        copy = 1
        while stem in chosen:
            copy += 1
            stem = f"{base}-{copy}"
        chosen.append(stem)
    return chosen


def _safe(text: str) -> str:
    return re.sub(r"[^a-z0-9._]+", "-", text.lower())[:LONGEST_PART].strip("-.") or "unnamed"


def refuse_to_overwrite(inputs: list[Path], outputs: list[Path]) -> None:
    for path in filter(Path.exists, outputs):
        if any(map(path.samefile, inputs)):
            raise InputError(f"{path}: is an input, and would be overwritten; choose another --out")


def write_atomically(path: Path, content: bytes) -> None:
    partial = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        partial.write_bytes(content)
        partial.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        partial.unlink(missing_ok=True)
