"""Saying where two things that should be equal differ."""

import json
from typing import Any

import msgspec

_ABSENT = object()


def difference(found: Any, expected: Any, found_in: str, expected_in: str) -> str:
    """`gold is 900 in the log, but 90 by the rules`, or nothing if their JSON is the same."""
    path, found, expected = _descend("", _as_json(found), _as_json(expected))
    if found == expected:
        return ""
    return f"{path.lstrip('.') or 'it'} is {quoted(found)} {found_in}, but {quoted(expected)} {expected_in}"


def quoted(value: Any) -> str:
    if value is _ABSENT:
        return "not set"
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 120 else f"{text[:120]}…"


def _as_json(value: Any) -> Any:
    # The encoder itself cannot sort keys that are numbers.
    return msgspec.json.decode(msgspec.json.encode(msgspec.to_builtins(value, order="deterministic")))


def _descend(path: str, found: Any, expected: Any) -> tuple[str, Any, Any]:
    if isinstance(found, dict) and isinstance(expected, dict):
        for key in found | expected:
            pair = found.get(key, _ABSENT), expected.get(key, _ABSENT)
            if pair[0] != pair[1]:
                return _descend(f"{path}.{key}", *pair)
    elif isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        for index, pair in enumerate(zip(found, expected, strict=True)):
            if pair[0] != pair[1]:
                return _descend(f"{path}[{index}]", *pair)
    return path, found, expected
