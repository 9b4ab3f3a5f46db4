"""Fits the default rules to what a dictionary prints already."""

from collections.abc import Sequence

import numpy as np
from msgspec.structs import replace

from lexlint.examples.matching.background import printed_examples
from lexlint.examples.matching.batch import Batch
from lexlint.examples.rules.assessment import Assessment
from lexlint.examples.rules.rule_set import CORPUS_MEASURES, Rules, default_rules
from lexlint.examples.sentences import Headword

_FEWEST_EXAMPLES = 20
# Any dictionary's examples break a rule now and then.
_USUAL_SHARE = 0.2
_LEAST_PENALTY = 0.2
_HARD_PENALTY = 0.3
_SHORTEST_CEILING = 8


def in_house_style(rules: Rules, entries: Sequence[Headword], lang: str) -> Rules:
    """A rule counts the less, the more of the examples break it. One that the user has set stays as it is."""
    examples, defaults = printed_examples(entries), default_rules(lang).rules
    if len(examples) < _FEWEST_EXAMPLES or rules.gdex:
        return rules
    fitted = dict(rules.rules)
    for name, (rule, values, excess, *_) in Assessment(Batch(examples, lang), rules).outcomes.items():
        if rule != defaults.get(name) or rule.measure in CORPUS_MEASURES:
            continue
        share = float(np.mean(excess > 0))
        if rule.measure == "length":
            shortest, longest = np.quantile(values, (0.02, 0.98) if rule.hard else (0.25, 0.75)).tolist()
            if rule.hard:
                fitted[name] = replace(rule, min=min(rule.min, shortest), max=max(rule.ceiling, longest))
            elif rule.min:
                fitted[name] = replace(rule, min=max(shortest, 1))
            else:
                fitted[name] = replace(rule, max=max(longest, _SHORTEST_CEILING))
        elif rule.measure == "rarity":
            fitted[name] = replace(rule, max=float(np.quantile(values, 0.25)))
        elif share > _USUAL_SHARE:
            left = max((1 - share) / (1 - _USUAL_SHARE), _LEAST_PENALTY) ** 2
            penalty = max(rule.penalty, _HARD_PENALTY * rule.hard) * left
            fitted[name] = replace(rule, hard=False, penalty=penalty)
    return replace(rules, rules=fitted)
