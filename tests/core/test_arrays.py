"""The shared tools for arrays and threads."""

import time

import numpy as np
import pytest

from lexlint.arrays import Finder, distinct
from lexlint.workers import Memo, each


@pytest.mark.parametrize("size", [0, 1, 7, 5000])
@pytest.mark.parametrize("spread", [2**64, 2**20])
def test_a_finder_agrees_with_a_search_however_the_keys_are_spread(size, spread):
    random = np.random.default_rng(size)
    keys = distinct(random.integers(0, spread, size, np.uint64))
    asked = np.concatenate([random.permutation(keys), random.integers(0, 2**64, 500, np.uint64)])
    expected = np.where(np.isin(asked, keys), keys.searchsorted(asked), len(keys))
    assert Finder(keys).slots(asked).tolist() == expected.tolist()


def test_a_memo_works_a_result_out_once_for_all_threads():
    memo, calls = Memo(), []

    def compute():
        calls.append(time.sleep(0.01))

    assert each(lambda _: memo.get("key", compute), range(8)) == [None] * 8
    assert len(calls) == 1
