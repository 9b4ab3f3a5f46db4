"""Two languages out of order may be one wrong language tag. Only the text can tell."""

from dataclasses import replace

from lexlint.findings import Finding, Fix
from lexlint.kinds.rule import Context
from lexlint.wording import quoted
from lexlint.xml.splices import Item
from lexlint.xml.tokens import language_of
from lexlint.xml.tree import Node

# How much better, as a natural logarithm, a text must fit one language than the other to be taken for it.
_CLEARLY = 2.0


def consider_the_language(finding: Finding, one: Item, other: Item, context: Context) -> None:
    """Rewords a finding that would reorder the two, or takes the sureness from its fixes."""
    if not isinstance(one, Node) or not isinstance(other, Node) or one.name != other.name:
        return
    if len({language_of(one.token), language_of(other.token)} - {""}) < 2:
        return
    entry, models, moves = finding.entry, context.language_models, finding.propose

    def lead(pair: tuple[Node, Node]) -> float:
        own, rival = (models.get(language_of(each.token)) for each in pair)
        text = " ".join(entry.text_of(pair[0]).split())
        return rival.score_of(text) - own.score_of(text) if own and rival else 0.0

    node, like = suspect = max((one, other), (other, one), key=lead)
    if lead(suspect) < -_CLEARLY:
        return
    language = language_of(like.token)
    fix = Fix(f"Change the language to {language}", tuple(entry.splicer.retoken(node, like.token)))
    if lead(suspect) > _CLEARLY:
        finding.start, finding.end, finding.normal = node.start, node.content_start, None
        finding.reason = (
            f"{quoted(entry.text_of(node).strip())} is marked as {language_of(node.token)}, but it is spelt "
            f"like {language} and stands where that does. Change its language."
        )
        finding.propose = lambda: [fix]
    else:
        finding.reason += " But first see that each is marked with its own language."
        finding.propose = lambda: [*(replace(each, is_sure=False) for each in moves()), fix]
