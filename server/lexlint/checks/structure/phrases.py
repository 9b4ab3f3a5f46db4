"""The words that the messages of the structure checks share."""

from lexlint.checks.structure.likelihood import StructureModel
from lexlint.facts.events import END, START, TEXT, TOP, Step
from lexlint.wording import counted
from lexlint.xml.tokens import start_tag

_STAND_INS = {TEXT: "text", END: "the end", START: "the start", TOP: "the dictionary"}


def shown(token: str) -> str:
    return _STAND_INS.get(token) or start_tag(token)


def in_entries(count: int) -> str:
    return counted(count, "entry", "entries")


def others_have(count: int) -> str:
    """For a count that includes the entry at hand."""
    if count <= 1:
        return "no other entry has"
    return f"only {counted(count - 1, 'other entry has', 'other entries have')}"


def seldom_in(parent: str, child: str, model: StructureModel) -> str:
    place = "" if parent == TOP else f" directly in {shown(parent)}"
    return f"{others_have(model.pairs[parent, child]).capitalize()} {shown(child)}{place}."


def odd_step(step: Step, model: StructureModel) -> str:
    """A sentence on what is seldom seen here."""
    above, parent, previous, child, _ = step
    others = others_have(model.following(above, parent, previous)[child]).capitalize()
    if child == END:
        return f"{others} {shown(previous)} last in {shown(parent)}."
    if previous == START:
        return f"{others} {shown(child)} first in {shown(parent)}."
    if previous == child:
        return f"{others} {shown(child)} twice in a row in {shown(parent)}."
    return f"{others} {shown(child)} after {shown(previous)} in {shown(parent)}."
