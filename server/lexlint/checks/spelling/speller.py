"""Judges the words of each language of a dictionary: its vocabulary at once, and new words as they come."""

import math
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property, partial
from threading import Lock
from unicodedata import normalize

import numpy as np

from lexlint.arrays import ODD, Bools, Floats, Hashes, distinct
from lexlint.checks.spelling import built_in, identify
from lexlint.checks.spelling.common_slips import is_common_slip
from lexlint.checks.spelling.identify import Language
from lexlint.checks.spelling.lexicon import Lexicon
from lexlint.checks.spelling.misspellings import MANY_LOST, Misspellings, misspellings
from lexlint.checks.spelling.neighbours import Neighbours
from lexlint.checks.spelling.packed import LONGEST, Packed, fold
from lexlint.checks.spelling.readings import weighed
from lexlint.checks.spelling.roughness import Roughness
from lexlint.checks.spelling.splits import Splits, splits
from lexlint.checks.spelling.table import Table
from lexlint.checks.spelling.team_lists import TeamList, team_list
from lexlint.checks.spelling.unlisted_words import as_two_words
from lexlint.checks.spelling.vocabulary import FieldWords, Vocabulary
from lexlint.checks.spelling.word_list import RARE, VETTED, WordList
from lexlint.facts.columns import Field
from lexlint.kinds.rule import Context
from lexlint.workers import Memo

_SHORTEST, _TELLING = 2, 5
# Fewer cannot judge each other.
_FEWEST_WORDS = 20
_MAIN_LANGUAGES = 5
# Where there is no list, a word that is used more often than this is never doubted.
_MOST_USES = 30
# Anyone may make a slip so often. Beyond that it is rather the way that the dictionary writes the word.
_HABITUAL_USES = 4
_HABITUAL = 8
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "ĳ": "ij", "ſ": "s", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl"})
# Within a sentence, Greek turns the acute of a last syllable into a grave.
_GRAVES = {
    code: fold(normalize("NFD", chr(code)).replace("\u0300", "\u0301"))
    for code in range(0x1F00, 0x2000)
    if "\u0300" in normalize("NFD", chr(code))
}
_AS_LISTED = _LIGATURES | _GRAVES


@dataclass
class Verdicts:
    """On some words that may be wrong."""

    words: Packed
    misspellings: Misspellings
    splits: Splits
    # Whether each says something of the dictionary's care: it is no known word, compound or short word.
    is_telling: Bools

    @property
    def readings(self) -> tuple[Misspellings, Splits]:
        return self.misspellings, self.splits

    @cached_property
    def numbers(self) -> Table:
        """Each word's number, plus 1."""
        order = self.words.hashes.argsort()
        return Table(self.words.hashes[order], order + 1)

    @cached_property
    def is_worth_asking(self) -> Bools:
        """For each word, whether it may have lost an accent, where many others plainly have."""
        is_one = np.zeros(len(self.words), bool)
        is_one[self.misspellings.word[self.misspellings.features["lost_accents"] >= MANY_LOST]] = True
        return is_one

    @cached_property
    def best_scores(self) -> Floats:
        """Of each word as a misspelling, and as a phrase."""
        best = np.full((2, len(self.words)), -np.inf)
        for row, readings in zip(best, self.readings, strict=True):
            np.maximum.at(row, readings.word, readings.scores)
        return best


class Speller:
    def __init__(self, lexicon: Lexicon, team: TeamList | None, neighbours: Neighbours) -> None:
        self.lexicon, self.language, self._team, self.neighbours = lexicon, lexicon.language, team, neighbours
        self.can_judge = bool(lexicon.main) or len(lexicon.words) >= _FEWEST_WORDS
        # Of the dictionary's main languages, the others that have a list and those that have none.
        self.others, self.vernaculars = list[Speller](), list[Lexicon]()
        self._lock, self._by_field = Lock(), Memo()
        self._verdicts: Verdicts | None = None

    @property
    def verdicts(self) -> Verdicts:
        """On the model's vocabulary."""
        with self._lock:
            self._verdicts = self._verdicts or self._judge(self.lexicon.words, None)
        return self._verdicts

    @cached_property
    def _roughness(self) -> Roughness:
        verdicts = self.verdicts
        odds = np.full(len(verdicts.words), -np.inf)
        np.maximum.at(odds, verdicts.misspellings.word, weighed("plain-slip", verdicts.misspellings.features))
        return Roughness(np.exp(-np.logaddexp(0, -odds)), verdicts.is_telling, len(self.lexicon.words))

    def roughness_of(self, field: Field) -> dict[str, float]:
        def measure() -> dict[str, float]:
            own = self.lexicon.fields.get(field) or FieldWords({})
            numbers = self.verdicts.numbers[own.hashes]
            evidence = self._roughness.evidence(numbers[numbers > 0] - 1, len(own.words))
            # Without a list, a language's own variation looks like roughness too.
            return evidence if self.lexicon.main else {"sloppy": evidence["sloppy"]}

        return self._by_field.get(field, measure) if self.can_judge else {}

    def verdicts_on(self, words: list[str]) -> Verdicts:
        return self._judge(Packed.of(words), self.verdicts)

    def accepts(self, word: str) -> bool:
        """Whether languages.toml or a Hunspell dictionary of the team has the word."""
        is_right = re.fullmatch(self.language.traits.right, word, re.VERBOSE)
        return bool(is_right or (self._team and self._team.accepts(word)))

    def _judge(self, all_words: Packed, whole: Verdicts | None) -> Verdicts:
        words, about = self._doubt(all_words)
        return Verdicts(
            words,
            misspellings(words, about, self.lexicon, whole.misspellings.census if whole else None),
            splits(words, about, self.lexicon, whole.splits.census if whole else None),
            (words.lengths >= _TELLING)
            & (about["listed"] + about["foreign"] + about.get("compounded", 0) == 0),
        )

    def _doubt(self, all_words: Packed) -> tuple[Packed, dict[str, Floats]]:
        """Those that may be wrong, and the evidence on them."""
        lexicon = self.lexicon
        doubted = self._is_doubted(all_words.hashes)
        doubted |= is_common_slip(all_words, ~doubted, lexicon)
        doubted &= (all_words.lengths >= _SHORTEST) & (all_words.lengths <= LONGEST)
        doubted &= ~all_words.most(np.isin(all_words.letters, self._own_letters))
        words = self._without_variants(all_words.only(doubted))
        hashes = words.hashes
        attested, is_listed = lexicon.attestation(hashes), lexicon.is_listed(hashes)
        standing, is_thorough = lexicon.entries(hashes) & (RARE | VETTED), self.language.traits.thorough
        is_gathered = is_listed & (standing == 0) & (words.lengths >= _TELLING)
        strange = np.full(len(words), math.log(max(10 * lexicon.unknown_share, 0.5)))
        about: dict[str, Floats] = lexicon.shapes.derivations(words, lexicon.is_stem) | {
            "likelihood": lexicon.likelihood(words),
            "length": np.log(np.minimum(words.lengths, 14) / 7),
            "tiny": np.maximum(5 - words.lengths, 0),
            "uncounted": np.full(len(words), float(bool(lexicon.main) and not lexicon.rarest)),
            "attested": np.maximum(attested - lexicon.rarest, 0),
            # Texts have every pair of letters.
            "established": np.maximum(attested - 3, 0) * (words.lengths > _SHORTEST),
            "listed": is_listed * 1.0,
            "rare": (standing & RARE != 0) * 1.0,
            "gathered": is_gathered * float(self.language.traits.pyspellchecker == "rare"),
            "vetted": np.full(len(words), float(lexicon.is_vetted or is_thorough)),
            "standard": (standing & VETTED != 0) * 1.0,
            "repeats": np.log(np.maximum(lexicon.most_uses[hashes], 1)),
            "habitual": np.log(np.maximum(lexicon.most_uses[hashes] / _HABITUAL_USES, 1)),
            "recorded": (lexicon.headwords[hashes] > 0) * float(lexicon.is_monolingual),
            "strange": strange,
            "very_strange": np.maximum(strange - 0.7, 0),
        }
        if lexicon.main:
            about["two_words"] = as_two_words(words, lexicon)
            about["compounded"] = about["two_words"] * self.language.traits.compounds
        return words, about | self._foreignness(words, about["likelihood"])

    def _without_variants(self, words: Packed) -> Packed:
        """Less those that the list has with their letters apart, with an acute, or in a regular variant."""
        text, lexicon = words.text.translate(_AS_LISTED), self.lexicon
        as_listed = Packed(text).hashes
        is_variant = (as_listed != words.hashes) & lexicon.is_listed(as_listed)
        for pattern, standard in self.language.traits.variants:
            text = re.sub(pattern, standard, text)
        standard_hashes = Packed(text).hashes
        is_standard = lexicon.is_vouched_for(standard_hashes) | (lexicon.entries(standard_hashes) & RARE != 0)
        is_variant |= (standard_hashes != as_listed) & is_standard
        return words.only(~is_variant)

    @cached_property
    def _own_letters(self) -> Hashes:
        """Those that the dictionary writes on purpose and the list does not, such as Latin's macrons."""
        letters = distinct(self.lexicon.words.letters)
        own = letters[(self.lexicon.letter_counts[letters * ODD] >= _HABITUAL) & (letters > 0)]
        return np.setdiff1d(own, self.lexicon.shapes.alphabet) if self.lexicon.main else own[:0]

    def _is_doubted(self, hashes: Hashes) -> Bools:
        lexicon = self.lexicon
        if not lexicon.main:
            return ~lexicon.is_listed(hashes) & (lexicon.uses[hashes] <= _MOST_USES)
        return ~lexicon.is_vouched_for(hashes)

    def _foreignness(self, words: Packed, likelihood: Floats) -> dict[str, Floats]:
        """Whether each is a word of another language of the dictionary, and how much more it looks so."""
        (is_foreign, is_cited), lead = np.zeros((2, len(words)), bool), np.zeros(len(words))
        for other in self.others:
            is_standard = other.lexicon.is_listed(words.hashes) & ~other.lexicon.is_unusual(words.hashes)
            # Lists have most pairs of letters, as abbreviations.
            is_foreign |= is_standard & (
                (words.lengths > _SHORTEST) | (other.lexicon.attestation(words.hashes) > 5)
            )
        for vernacular in self.vernaculars:
            is_foreign |= vernacular.uses[words.hashes] > 0
            if self.lexicon.main:
                is_cited |= vernacular.headwords[words.hashes] > 0
                lead = np.maximum(lead, vernacular.likelihood(words) - likelihood)
        return {"foreign": is_foreign * 1.0, "cited": is_cited * 1.0, "vernacular": np.minimum(lead / 4, 1.5)}


class Spellers:
    def __init__(self, context: Context) -> None:
        vocabulary, settings = Vocabulary(context), context.dictionary.settings
        load = partial(built_in.word_list, progress=context.progress)
        self.languages = identify.languages_of(vocabulary, context.dictionary, load)
        # How many distinct words each field has.
        self.sizes = {field: len(own.words) for field, own in vocabulary.fields.items()}
        fields: dict[Language, list[Field]] = defaultdict(list)
        for field, language in self.languages.items():
            fields[language].append(field)
        most = max((size for field, size in self.sizes.items() if field.purpose == "headword"), default=0)
        self._by_language: dict[Language, Speller] = {}
        for language, own in fields.items():
            paths = [
                settings.folder / name
                for tag, names in settings.spelling.lists.items()
                if language.is_called(tag)
                for name in names
            ]
            team = team_list(paths) if paths else None
            lexicon = _lexicon(language, {each: vocabulary.fields[each] for each in own}, team, load, most)
            self._by_language[language] = Speller(lexicon, team, vocabulary.neighbours)
        largest = [*self._by_language.values()][:_MAIN_LANGUAGES]
        for speller in self._by_language.values():
            for other in largest:
                if (other.language.tag, other.language.place) == (
                    speller.language.tag,
                    speller.language.place,
                ):
                    continue
                if other.lexicon.main:
                    speller.others.append(other)
                elif len(other.lexicon.headwords.keys):
                    speller.vernaculars.append(other.lexicon)

    def of(self, field: Field) -> Speller | None:
        """A field that the model has not seen goes by its tag."""
        language = self.languages.get(field) or Language(identify.normal_tag(field.language), True)
        return self._by_language.get(language)


def _lexicon(
    language: Language,
    fields: dict[Field, FieldWords],
    team: TeamList | None,
    load: identify.Load,
    most_headwords: int,
) -> Lexicon:
    """A team's list stands in for a built-in one if it knows most words of the largest field."""
    main = load(language.tag) if language.has_list else None
    extras, is_vetted = list[WordList](), bool(main and main.is_vetted)
    if team:
        sample = identify.sample_of(next(iter(fields.values())))
        knows_most = identify.coverage(team.words, sample, False) >= identify.NAMED
        # Beside a built-in list, it takes a Hunspell dictionary to say what is standard.
        is_vetted |= knows_most and (not main or bool(team.tests))
        if knows_most and not main:
            main = team.words
        else:
            extras.append(team.words)
    if not main and language.tag in built_in.languages():  # It knows too few words to judge, but some.
        extras.append(load(language.tag))
    return Lexicon(language, fields, main, extras, is_vetted, most_headwords)
