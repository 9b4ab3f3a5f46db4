"""`lexlint examples`: rank, find and learn good example sentences."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, get_args

import click
import msgspec

from lexlint import examples
from lexlint.cli.example_inputs import decisions_in, ranker_for, survey_of, tell_language
from lexlint.cli.options import FILE, refuse_to_overwrite, text_or_json, write_json
from lexlint.cli.progress import progress_bar
from lexlint.examples import Example, Headword
from lexlint.examples.corpus.searching import CANDIDATES, first_sentences
from lexlint.examples.taste.classifier import Kernel
from lexlint.examples.taste.learning import FOLDS, MIN_OF_EACH
from lexlint.examples.text.grammar import part_of_speech
from lexlint.examples.text.language import require_language
from lexlint.report import example_report
from lexlint.wording import printable

_lang = click.option(
    "--lang",
    metavar="CODE",
    callback=lambda _context, _option, tag: tag and require_language(tag),
    help="The sentences' language, such as en, de or seh. By default it is worked out from them.",
)
_rules = click.option("--rules", type=FILE, help="Changes to the rules (.toml), or a GDEX configuration.")
_spacy = click.option("--spacy", metavar="MODEL", help="Tag and parse with this spaCy model.")
_precision = click.option(
    "--precision",
    type=click.FloatRange(0, 1),
    help="The share of a model's kept sentences that should be good, such as 0.9.",
)


def _checked_part(_context: object, _option: object, label: str) -> str:
    if label and not part_of_speech(label):
        raise click.BadParameter("Give noun, verb, adjective or adverb.")
    return label


def _ranking_options(function: Callable[..., None]) -> Callable[..., None]:
    for option in (
        text_or_json,
        _spacy,
        click.option("--decisions", type=FILE, help="Keep or leave these sentences as they were decided."),
        click.option("--best", type=click.IntRange(1), help="How many to keep for a headword. [default: 15]"),
        _precision,
        _rules,
        click.option("--model", type=FILE, help="A model from `examples train`."),
        _lang,
        click.option(
            "--pos", "part", default="", callback=_checked_part, help="noun, verb, adjective or adverb."
        ),
        click.option("--gloss", "glosses", multiple=True, help="A sense of the headword. Repeat for each."),
        click.option("--variant", "variants", multiple=True, help="Another form of the headword."),
    ):
        function = option(function)
    return function


@click.group(result_callback=tell_language)
def command() -> None:
    """Rank, find and learn good example sentences."""


@command.command()
@click.argument("sentences", type=FILE)
@click.option("--headword", "word", default="", help="The headword of the sentences that name none.")
@click.option("--dictionary", type=FILE, help="Learn affixes and style from this dictionary.")
@_ranking_options
def rank(
    sentences: Path,
    word: str,
    dictionary: Path | None,
    variants: tuple[str, ...],
    glosses: tuple[str, ...],
    part: str,
    spacy: str | None,
    form: str,
    **settings: Any,
) -> None:
    """Rank every sentence, best first within each headword.

    SENTENCES is text with a sentence a line, .flextext, CoNLL-U, TSV, CSV or JSON Lines.
    """
    headwords = _headwords([word] if word else [], variants, glosses, part)
    read, survey = examples.read_sentences(sentences), survey_of(dictionary) if dictionary else None
    ranker = ranker_for(survey, lambda: [sentence.text for sentence in read], **settings)
    ranked = ranker.rank(examples.tag(read, spacy) if spacy else read, next(iter(headwords), None))
    _print(ranked, ranker.lang, form)


@command.command()
@click.argument("corpus", type=FILE, nargs=-1, required=True)
@click.option("--headword", "words", multiple=True, help="A word to find examples of. May be repeated.")
@click.option(
    "--dictionary", type=FILE, help="Search for every entry of this dictionary that has no example."
)
@_ranking_options
@click.option("--all", "show_all", is_flag=True, help="Also list the sentences that are not kept.")
@click.option(
    "--candidates",
    type=click.IntRange(1),
    default=CANDIDATES,
    show_default=True,
    help="How many of a common word's sentences to rank.",
)
@click.option("--index-dir", type=FILE, help="Where the index is kept. [default: your cache folder]")
def find(
    corpus: tuple[Path, ...],
    words: tuple[str, ...],
    dictionary: Path | None,
    variants: tuple[str, ...],
    glosses: tuple[str, ...],
    part: str,
    spacy: str | None,
    form: str,
    show_all: bool,
    candidates: int,
    index_dir: Path | None,
    **settings: Any,
) -> None:
    """Search a corpus for the best examples of some headwords.

    CORPUS is files or folders of running text, a sentence a line, .flextext, CoNLL-U, TSV, CSV or
    JSON Lines. It is indexed on first use, and again when it has changed.
    """
    headwords = _headwords(words, variants, glosses, part)
    survey = survey_of(dictionary) if dictionary else None
    if survey:
        lacking = [entry for entry in survey.entries if not entry.examples]
        if not (variants or glosses or part):
            # A word that names entries is searched for as each of them.
            named = (
                [e for e in survey.entries if typed.text in (e.text, e.name)] or [typed]
                for typed in headwords
            )
            headwords = [entry for entries in named for entry in entries]
        headwords = list(dict.fromkeys([*headwords, *lacking]))
        if not lacking:
            click.echo(f"Every entry of {dictionary} has an example.", err=True)
    elif not headwords:
        raise click.UsageError("Name a word to search for with --headword, or a --dictionary.")
    ranker = ranker_for(survey, lambda: first_sentences(corpus), **settings)
    entries = survey.entries if survey else ()
    found, missing = [], []
    with progress_bar() as progress:
        index = examples.open_corpus(
            corpus, ranker.lang, entries=entries, index_dir=index_dir, progress=progress
        )
        for done, headword in enumerate(headwords):
            progress("Searching", done / len(headwords))
            sentences = index.lookup(headword, candidates)
            ranked = ranker.rank(
                examples.tag(sentences, spacy) if spacy else sentences, headword, index.background
            )
            found += [example.detached() for example in ranked if example.is_offered or show_all]
            if not sentences:
                missing.append(headword.name or headword.text)
    _print(found, ranker.lang, form)
    if missing:
        listed = ", ".join(missing[:20]) + (f" and {len(missing) - 20:,} more" if len(missing) > 20 else "")
        click.echo(f"Not in the corpus: {printable(listed)}.", err=True)


@command.command()
@click.argument("decisions", type=FILE)
@click.option("--output", "-o", type=FILE, required=True, help="Where to write the model.")
@_lang
@_rules
@_spacy
@click.option(
    "--kernel",
    "kernels",
    type=click.Choice(get_args(Kernel)),
    multiple=True,
    help="Use this kernel only. May be repeated. [default: all evidence]",
)
def train(
    decisions: Path,
    output: Path,
    lang: str | None,
    rules: Path | None,
    spacy: str | None,
    kernels: tuple[Kernel, ...],
) -> None:
    """Learn an editor's taste from accepted and rejected sentences.

    DECISIONS is JSON Lines of {"headword", "text", "good"}, or a table or CoNLL-U with those fields.
    """
    refuse_to_overwrite(output, [])
    decided, lang = decisions_in(decisions, lang, spacy)
    ruleset = examples.load_rules(rules, lang) if rules else None
    with progress_bar() as progress:
        model = examples.train(decided, lang, rules=ruleset, kernels=kernels, progress=progress)
    examples.save_model(model, output, [decisions])
    click.echo(f"Wrote {output}, from {model.accepted:,} accepted and {model.rejected:,} rejected sentences.")
    if min(model.accepted, model.rejected) < MIN_OF_EACH:
        click.echo(f"It follows the rules until there are {MIN_OF_EACH} of each.")
        return
    points = (model.parsed or model.plain).working_points
    for wanted in (0.6, 0.7, 0.8, 0.9, 0.95):
        if recall := max((point.recall for point in points if point.precision >= wanted), default=0):
            click.echo(f"  --precision {wanted:.2f} keeps about {recall:.0%} of the good sentences.")


@command.command()
@click.argument("decisions", type=FILE)
@_lang
@_rules
@_spacy
@_precision
@click.option("--folds", type=click.IntRange(2), default=FOLDS, show_default=True)
@text_or_json
def evaluate(
    decisions: Path,
    lang: str | None,
    rules: Path | None,
    spacy: str | None,
    form: str,
    **settings: Any,
) -> None:
    """Measure the rules, each kernel and the full filter on headwords not seen in training."""
    decided, lang = decisions_in(decisions, lang, spacy)
    ruleset = examples.load_rules(rules, lang) if rules else None
    with progress_bar() as progress:
        evaluation = examples.evaluate(decided, lang, rules=ruleset, progress=progress, **settings)
    if form == "json":
        write_json({"version": 1, **msgspec.to_builtins(evaluation)})
    else:
        click.echo("\n".join(example_report.tables(evaluation)))


def _headwords(
    words: Sequence[str], variants: tuple[str, ...], glosses: tuple[str, ...], part: str
) -> list[Headword]:
    if (variants or glosses) and len(words) != 1:
        raise click.UsageError("--variant and --gloss need exactly one --headword.")
    return [Headword(word.strip(), variants, glosses, part) for word in dict.fromkeys(words)]


def _print(ranked: Sequence[Example], lang: str, form: str) -> None:
    if form == "json":
        write_json({"version": 1, "language": lang, "examples": [each.to_json() for each in ranked]})
    else:
        click.echo("".join(example_report.rankings(ranked)), nl=False)
