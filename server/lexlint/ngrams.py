"""N-gram models as SRILM estimates them by default: Good-Turing discounts and Katz back-off."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

BEGIN, END, UNKNOWN = "<s>", "</s>", "<unk>"
MAX_ORDER = 6
# Counts above this are trusted as they are.
_DISCOUNTED_UP_TO = 7
_IMPOSSIBLE = -99.0

Gram = tuple[str, ...]


def count_grams(sentences: Iterable[tuple[Sequence[str], int]], order: int) -> Counter[Gram]:
    """Every n-gram up to the order, from sentences with the number of times each occurs."""
    counts = Counter[Gram]()
    for sentence, times in sentences:
        words = (BEGIN, *sentence, END)
        for end in range(2, len(words) + 1):
            for start in range(max(end - order, 0), end):
                counts[words[start:end]] += times
    return counts


def good_turing(counts: Iterable[int]) -> dict[int, float]:
    """Katz's factor for each small count. One outside (0, 1] is left out: that count stands."""
    frequency = Counter(counts)
    top = next((k for k in range(_DISCOUNTED_UP_TO, 0, -1) if frequency[k + 1]), 0)
    common = (top + 1) * frequency[top + 1] / frequency[1] if frequency[1] else 1
    if common >= 1:
        return {}
    factors = {
        count: ((count + 1) * frequency[count + 1] / (count * frequency[count]) - common) / (1 - common)
        for count in range(1, top + 1)
        if frequency[count]
    }
    return {count: factor for count, factor in factors.items() if 0 < factor <= 1}


class NgramModel:
    """Probabilities and back-off weights are logarithms to base 10, as in an ARPA file."""

    def __init__(self, counts: Mapping[Gram, int], order: int) -> None:
        self.order = order
        self.probabilities: dict[Gram, float] = {(BEGIN,): _IMPOSSIBLE}
        self.backoffs: dict[Gram, float] = {}
        for length in range(1, order + 1):
            by_context: dict[Gram, dict[str, int]] = defaultdict(dict)
            for gram, count in counts.items():
                if len(gram) == length:
                    by_context[gram[:-1]][gram[-1]] = count
            factors = good_turing(count for words in by_context.values() for count in words.values())
            for context, words in by_context.items():
                self._estimate(context, words, factors)

    def _estimate(self, context: Gram, words: dict[str, int], factors: dict[int, float]) -> None:
        kept = {word: count * factors.get(count, 1) for word, count in words.items()}
        total, mass = sum(words.values()), sum(kept.values())
        if total - mass < 1e-9:
            total += 1  # Nothing was discounted, yet what is unseen needs some probability.
        for word, count in kept.items():
            self.probabilities[(*context, word)] = math.log10(count / total)
        left = 1 - mass / total
        if context:
            shorter = sum(10 ** self.probabilities[(*context[1:], word)] for word in words)
            self.backoffs[context] = math.log10(left / (1 - shorter))
        else:
            self.probabilities[(UNKNOWN,)] = math.log10(left)

    def log_probability(self, context: Gram, word: str) -> float:
        if (word,) not in self.probabilities:
            word = UNKNOWN
        penalty = 0.0
        for start in range(max(len(context) - self.order + 1, 0), len(context)):
            if (found := self.probabilities.get((*context[start:], word))) is not None:
                return penalty + found
            penalty += self.backoffs.get(context[start:], 0.0)
        return penalty + self.probabilities[(word,)]

    def scores(self, sentence: Sequence[str]) -> list[float]:
        """One for each word, and one for the end."""
        words = (BEGIN, *sentence, END)
        return [
            self.log_probability(words[max(at - self.order + 1, 0) : at], words[at])
            for at in range(1, len(words))
        ]

    def arpa(self) -> str:
        # KenLM loads no 1-gram model, but does load one with an empty second order.
        lengths = range(1, max(self.order, 2) + 1)
        grams = {
            length: sorted(gram for gram in self.probabilities if len(gram) == length) for length in lengths
        }
        lines = ["\\data\\", *(f"ngram {length}={len(grams[length])}" for length in lengths)]
        for length in lengths:
            lines += ["", f"\\{length}-grams:"]
            for gram in grams[length]:
                backoff = f"\t{self.backoffs[gram]:.7f}" if gram in self.backoffs else ""
                lines.append(f"{self.probabilities[gram]:.7f}\t{' '.join(gram)}{backoff}")
        return "\n".join([*lines, "", "\\end\\", ""])
