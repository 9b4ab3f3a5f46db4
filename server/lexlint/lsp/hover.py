"""The figures of a node, as a hover."""

import re
from collections.abc import Callable

from lsprotocol import types

from lexlint.editing import places
from lexlint.editing.expectations import NodeFigures, SentenceFigures, figures_at
from lexlint.editing.loaded import LoadedFile
from lexlint.editing.pacing import until
from lexlint.facts.events import END, START, TOP
from lexlint.formats.tags_in_words import without_tags
from lexlint.lsp.editor import Editor
from lexlint.xml.tokens import start_tag

_WORDS_AROUND = 12
_MOST_USUAL = _MOST_FINDINGS = 5
# How long a hover just after opening waits for the n-gram models.
_PATIENCE = 0.5


async def hover(editor: Editor, params: types.HoverParams) -> object:
    async def with_figures(file: LoadedFile) -> None:
        await until(lambda: file.loaded.figures is not None, _PATIENCE)

    file = await editor.file(params.text_document.uri, with_figures)
    if file is None:
        return None
    offset = editor.offset(file, params.position)
    figures = figures_at(file, offset)
    findings = places.findings_touched(file, offset, offset)[:_MOST_FINDINGS]
    hidden = places.findings_touched(file, offset, offset, hidden=True)[:_MOST_FINDINGS]
    # At the end of a marked word the next tag begins, and its figures say nothing of the word.
    if figures and findings and all(places.span_of(each)[1] <= figures.span[0] for each in findings):
        figures = None
    if not (figures or findings or hidden):
        return None
    is_markdown = types.MarkupKind.Markdown in (editor.can("text_document.hover.content_format") or ())
    # The editor itself shows the message of a finding that has a squiggle.
    said = [
        f"{'' if each in file.underlines.shown else each.message + ' '}Score {each.score:.1f} ({each.check})."
        for each in findings
    ]
    said += [f"Called intended: {each.message}" for each in hidden]
    paragraphs = list(map(_literal if is_markdown else str, said))
    if figures:

        def code(text: str) -> str:
            return (_code if is_markdown else str)(without_tags(file.document.dialect, text))

        paragraphs += _paragraphs(figures, code, "**" if is_markdown else "")
    span = figures.span if figures else places.span_of([*findings, *hidden][0])
    return {
        "contents": {"kind": "markdown" if is_markdown else "plaintext", "value": "\n\n".join(paragraphs)},
        "range": editor.range(file, *span),
    }


def _paragraphs(figures: NodeFigures, code: Callable[[str], str], bold: str) -> list[str]:
    title = code(start_tag(figures.node.token))
    if figures.sentences:
        first = figures.sentences[0]
        title += f" has {bold}perplexity {_number(first.scored.perplexity(first.place))}{bold}"
    elif figures.sentences is None:
        title += ": its perplexity is still being worked out."
    paragraphs = [title]
    for each in figures.sentences or ():
        scored = each.scored
        values = {
            "logprob": f"{scored.logprob:.2f}",
            "ppw": _number(scored.ppw),
            "ppwet": _number(scored.ppwet),
        }
        rankings = [
            f"{name.upper()} {values[name]} (percentile {int(n)})" for name, n in each.percentiles.items()
        ]
        paragraphs += [f"{each.tier.upper()} tier: {code(_sentence(each))}", " · ".join(rankings)]
    slot = figures.slot
    if figures.usual and slot.parent != TOP:
        where = "First" if slot.previous == START else f"After {code(start_tag(slot.previous))}"
        usual = [
            f"{'nothing more' if token == END else code(start_tag(token))} {count:,}"
            for token, count in figures.usual.most_common(_MOST_USUAL)
        ]
        paragraphs.append(
            f"{where} in {code(start_tag(slot.parent))}, entries usually have: {' · '.join(usual)}"
        )
    return paragraphs


def _sentence(figures: SentenceFigures) -> str:
    """The worst word is marked. Of a long sentence, what is near it and near the node is shown."""
    worst, shown = figures.scored.worst, list[str]()
    for place, word in enumerate(figures.words):
        if min(abs(place - worst), abs(place - figures.place)) <= _WORDS_AROUND:
            shown.append(f"»{word}«" if place == worst else word)
        elif shown[-1:] != ["…"]:
            shown.append("…")
    return " ".join(shown)


def _number(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.2f}"


def _literal(text: str) -> str:
    """Besides Markdown's own signs, it breaks what would be made a link by its looks."""
    return re.sub(r"[\\`*_<>\[\]&~|#$@]|:(?=/)|(?<=www)\.", r"\\\g<0>", " ".join(text.split()))


def _code(text: str) -> str:
    """Nothing in a code span is Markdown, if its fence is longer than any run of backticks in it."""
    text = " ".join(text.split())
    fence = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"
