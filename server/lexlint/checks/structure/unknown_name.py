"""Where no schema guards the names, one that is unknown and hardly used is suspect wherever it stands.

The repair search says more, but finds no repair for two such in a row.
"""

import math
from collections.abc import Iterator

from lexlint.checks.structure.phrases import others_have, shown
from lexlint.facts.block import Block
from lexlint.findings import Finding
from lexlint.kinds.rule import Rule
from lexlint.scoring import Evidence


class UnknownName(Rule):
    key = "unknown-name"

    def find(self, block: Block) -> Iterator[Finding]:
        usage = self.context.model.usage
        names = {*block.tokens} - self.dialect.vocabulary() if self.dialect.implied else ()
        for name in sorted(each for each in names if each[0] != "#" and "[" not in each):
            count = max(usage.names[name], 1)
            evidence = Evidence("unknown-name", others=math.log(count), size=math.log(usage.entries) - 7)
            advice = "Unless that is meant, give it the marker that others have for this, or delete it."
            reason = f"{others_have(count).capitalize()} {shown(name)}. {advice}"
            for node in block.named([name]).nonzero()[0].tolist() if self.is_wanted(evidence) else ():
                yield Finding(*block.start_tag(node), evidence, f"unknown {name}", reason)
