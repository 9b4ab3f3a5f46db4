"""What the `examples` commands read: a dictionary, decisions, and the language that they are in."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from lexlint import examples
from lexlint.errors import LexlintError
from lexlint.examples import Decision, Ranker
from lexlint.examples.text.guessing import language_of, name_of_language
from lexlint.examples.text.language import NEUTRAL

if TYPE_CHECKING:
    from lexlint.examples.entries.dictionary_survey import Survey

_GUESS = "lexlint.language"


def survey_of(path: Path) -> "Survey":
    from lexlint.dictionary.opening import open_one
    from lexlint.engine.checking import index_of
    from lexlint.examples.entries.dictionary_survey import Survey

    dictionary = open_one([path])
    return Survey.of(dictionary, index_of(dictionary))


def ranker_for(
    survey: "Survey | None",
    texts: Callable[[], Sequence[str]],
    lang: str | None,
    model: Path | None,
    rules: Path | None,
    decisions: Path | None,
    **settings: Any,
) -> Ranker:
    trained = examples.load_model(model) if model else None
    if not lang and survey and survey.language != NEUTRAL:
        lang = _worked_out(survey.language) if survey.is_guessed else survey.language
    if not lang and not trained:
        lang = _worked_out(language_of(texts()))
    lang = lang or (trained.lang if trained else None)
    decided = examples.load_decisions(decisions) if decisions else []
    return Ranker(
        lang,
        model=trained,
        rules=examples.load_rules(rules, trained.lang if trained else lang) if rules else None,
        decisions=[each for each in decided if _is_for(each, lang)],
        entries=survey.entries if survey else (),
        **settings,
    )


def _worked_out(lang: str) -> str:
    if lang:
        click.get_current_context().meta[_GUESS] = lang
    return lang


def tell_language(_result: object) -> None:
    """After the work, so that an error stands alone."""
    if lang := click.get_current_context().meta.get(_GUESS):
        click.echo(f"The language seems to be {name_of_language(lang)}. --lang names another.", err=True)


def _is_for(decision: Decision, lang: str | None) -> bool:
    return not decision.taste or not lang or decision.taste.partition("-")[0] == lang


def decisions_in(path: Path, lang: str | None, spacy: str | None) -> tuple[list[Decision], str]:
    """Those of one language, and that language."""
    decisions = examples.load_decisions(path)
    named = sorted({each.taste.partition("-")[0] for each in decisions if each.taste})
    if not lang and len(named) > 1:
        raise LexlintError(f"{path}: holds decisions in {' and '.join(named)}. Choose one with --lang.")
    lang = lang or (
        named[0] if named else _worked_out(language_of([each.sentence.text for each in decisions]))
    )
    decisions = [each for each in decisions if _is_for(each, lang)]
    if spacy:
        tagged = examples.tag([decision.sentence for decision in decisions], spacy)
        decisions = [Decision(sentence, each.good) for sentence, each in zip(tagged, decisions, strict=True)]
    return decisions, lang
