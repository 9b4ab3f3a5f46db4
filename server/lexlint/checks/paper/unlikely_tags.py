"""The tags of an entry, read in a row, are unlikely by an n-gram model (Rodrigues et al. 2011).

Reported only with `--method logprob`, `ppw` or `ppwet`, in place of the other structure checks.
The finding points at the most surprising tag. These rankings have no threshold of their own:
without `--top`, the worst hundredth of the entries, of the senses and of the forms is listed.

Fix: none. The default method, `tree`, proposes repairs.
"""

from collections.abc import Iterator, Sequence

from lexlint.checks.paper.tiers import Ranking, TierModels, sentences_of, shape_groups
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.kinds.rule import Check
from lexlint.scoring import Evidence
from lexlint.xml.tokens import start_tag

CHECK = Check("unlikely-tags", "structure", __doc__)
_PERCENTILE = 99


def rank(blocks: Sequence[Block], models: TierModels, ranking: Ranking, top: int | None) -> Iterator[Finding]:
    """The `top` worst sentences, worst first; or all above the percentile."""
    rows = []
    for block, numbers, trees in shape_groups(blocks):
        for place, (tier, words) in enumerate(trees.sentences):
            scored = models.score(tier, words)
            if scored and (top is not None or models.percentile(tier, ranking, scored) >= _PERCENTILE):
                rows.append((scored, block, numbers, place))
    rows.sort(key=lambda row: (-round(row[0].suspicion(ranking), 4), row[1].owners[row[2][0]], row[3]))
    for scored, block, numbers, place in rows:
        for entry in map(block.entry, numbers.tolist()):
            sentence = sentences_of(entry)[place]
            node, words = sentence.nodes[scored.worst], sentence.words
            reason = (
                f"{start_tag(node.token)} is the least expected tag of this {sentence.tier} tree: "
                f"LOGPROB {scored.logprob:.2f}, PPW {scored.ppw:.2f}, PPWET {scored.ppwet:.2f}."
            )
            pair = " ".join(words[max(scored.worst - 1, 0) : scored.worst + 1])
            pattern = f"{pair} in the {sentence.tier} tier"
            evidence = Evidence("paper", suspicion=scored.suspicion(ranking))
            yield Finding(entry, node.start, node.content_start, evidence, pattern, reason)
