"""A short, seeded run of each fuzz target that needs no fuzzer. `make fuzz` is the long one."""

from importlib import import_module
from random import Random

import pytest

from tests.fuzz.mutations import TARGETS, Mutator


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_holds_on_its_seeds_and_on_changes_to_them(name):
    target = import_module(f"tests.fuzz.targets.{name}")
    seeds, random = target.seeds(), Random(name)
    # A target whose seeds are all refused would pass while it tested nothing.
    assert [seed for seed in seeds if not target.check(seed)] == []
    mutator = Mutator(seeds)
    for _ in range(target.QUICK_RUNS):
        target.check(mutator.mutate(random.choice(seeds), random))
