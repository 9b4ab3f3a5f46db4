"""Runs the checks that are still modules of functions."""

from collections.abc import Iterable, Mapping
from importlib import import_module

from lexlint.checks import Check, Rule
from lexlint.facts.block import Block
from lexlint.findings import Family, Finding


def module_check(package: str, name: str, family: Family) -> Check:
    module = import_module(f"lexlint.{package}.{name.replace('-', '_')}")

    class ModuleRule(Rule):
        key, needs_norm = name, not hasattr(module, "NEEDS_NO_NORM")

        def learn(self, block: Block) -> Mapping[str, int]:
            return module.learn(block, self.context.index) if hasattr(module, "learn") else {}

        def find(self, block: Block) -> Iterable[Finding]:
            return module.find(block, self.context) if hasattr(module, "find") else ()

    return Check(name, family, module.__doc__, (ModuleRule,))
