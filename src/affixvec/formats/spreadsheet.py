"""CSV files in which words stay words when a spreadsheet opens them."""

from pathlib import Path

import pandas as pd

# Formulas, and text that would turn into a number, a date or a truth value.
_NOT_TEXT = r"(?i)^(?:\s*[-=+@]|[\t\r]|\.?\d[-\d.,/: %]*(?:e[-+]?\d+)?$|true$|false$)"


def write_csv(table: pd.DataFrame, path: Path) -> None:
    """Text that a spreadsheet would evaluate gets a leading apostrophe."""
    table = table.infer_objects()
    for name, column in table.items():
        if pd.api.types.is_string_dtype(column.dtype):
            text = column.astype(str)
            table[name] = text.mask(text.str.contains(_NOT_TEXT), "'" + text)
    table.round(6).to_csv(path, index=False, lineterminator="\n")
