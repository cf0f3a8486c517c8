"""The helpers for arrays, against loops."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from affixvec.core.arrays import take_or


@given(st.lists(st.integers(0, 99)), st.sampled_from([np.int8, np.int32, np.float32]), st.data())
def test_take_or_fills_missing_rows_and_keeps_the_type(numbers, dtype, data):
    rows = data.draw(st.lists(st.integers(-1, len(numbers) - 1)))
    values = np.array(numbers, dtype)
    found = take_or(values, np.array(rows, int), -7)
    assert found.tolist() == [numbers[row] if row >= 0 else -7 for row in rows]
    assert found.dtype == dtype
    assert values.tolist() == numbers
