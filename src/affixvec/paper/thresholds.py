"""The paper's five thresholds, for `fit`. The workflow has them in config.yaml."""

import difflib
from dataclasses import dataclass, fields
from numbers import Real
from typing import Any, Self

from affixvec.errors import InputError


@dataclass(frozen=True)
class Thresholds:
    branching_factor: int = 10  # children of a trie node that make it an affix
    min_frequency: float = 1000  # per billion tokens, for both words of a pair
    min_similarity: float = 0.2  # cosine between the words of a pair
    min_pairs: int = 50  # pairs that a rule needs to get a matrix
    min_cosine: float = 0.68  # below it, the matrix methods fall back on their baseline

    @classmethod
    def of(cls, given: dict[str, Any]) -> Self:
        whole = {field.name: field.type is int for field in fields(cls)}
        for name, value in given.items():
            if name not in whole:
                close = difflib.get_close_matches(name, whole, 1)
                hint = f"did you mean {close[0]}?" if close else f"known: {', '.join(whole)}"
                raise InputError(f"unknown threshold {name} ({hint})")
            low, high = (1, 1e9) if whole[name] else (0, 1e9) if "frequency" in name else (-1, 1)
            if not (isinstance(value, Real) and low <= float(value) <= high) or (
                whole[name] and value % 1
            ):
                kind = "a whole number" if whole[name] else "a number"
                raise InputError(f"{name} must be {kind} from {low} to {high:,.0f}, not {value!r}")
        return cls(**given)
