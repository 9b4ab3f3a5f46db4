"""Judges the words of each language of a dictionary: its vocabulary at once, and new words as they come."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from threading import Lock

import numpy as np

from lexlint.arrays import Bools, Hashes
from lexlint.checks import Context
from lexlint.facts.columns import Field
from lexlint.spelling import built_in, identify
from lexlint.spelling.identify import Language
from lexlint.spelling.lexicon import Lexicon
from lexlint.spelling.misspellings import Misspellings, misspellings
from lexlint.spelling.packed import LONGEST, Packed, Table, hash_words
from lexlint.spelling.splits import Splits, splits
from lexlint.spelling.team_lists import TeamList, team_list
from lexlint.spelling.vocabulary import Vocabulary

_SHORTEST = 3
# Where there is no list, a word that is used more often than this is never doubted.
_MOST_USES = 30
# The Zipf values between which a listed word is doubted.
_DOUBTED = 1.2, 2.6
_HABITUAL = 8
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe", "ĳ": "ij", "ſ": "s", "ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl"})
_LIGATURE = re.compile(f"[{''.join(map(chr, _LIGATURES))}]")


@dataclass
class Verdicts:
    """On some words that may be wrong."""

    words: Packed
    misspellings: Misspellings
    splits: Splits

    @cached_property
    def numbers(self) -> Table:
        """Each word's number, plus 1."""
        order = self.words.hashes.argsort()
        return Table(self.words.hashes[order], order + 1)


class Speller:
    def __init__(self, lexicon: Lexicon, team: TeamList | None, all_lexicons: Sequence[Lexicon]) -> None:
        self.lexicon, self.language, self._team = lexicon, lexicon.language, team
        self._lexicons, self._lock = all_lexicons, Lock()
        self._verdicts: Verdicts | None = None

    @property
    def verdicts(self) -> Verdicts:
        """On the model's vocabulary."""
        with self._lock:
            self._verdicts = self._verdicts or self._judge(self.lexicon.words, None)
        return self._verdicts

    def verdicts_on(self, words: list[str]) -> Verdicts:
        return self._judge(Packed(words), self.verdicts)

    def accepts(self, word: str) -> bool:
        """Whether a Hunspell dictionary of the team has the word."""
        return bool(self._team and self._team.accepts(word))

    def _judge(self, all_words: Packed, whole: Verdicts | None) -> Verdicts:
        lexicon = self.lexicon
        doubted = self._is_doubted(all_words.hashes) & (all_words.lengths >= _SHORTEST)
        doubted &= all_words.lengths <= LONGEST
        doubted &= ~all_words.most(np.isin(all_words.letters, self._own_letters))
        texts = [all_words.words[number] for number in doubted.nonzero()[0].tolist()]
        joined = [text for text in texts if not text.isascii() and _LIGATURE.search(text)]
        is_right = lexicon.is_listed(hash_words([text.translate(_LIGATURES) for text in joined]))
        right = set(compress(joined, is_right))
        words = Packed([text for text in texts if text not in right])
        hashes = words.hashes
        about = lexicon.shapes.derivations(words, lexicon.is_stem) | {
            "likelihood": lexicon.likelihood(words),
            "length": np.log(np.minimum(words.lengths, 14) / 7),
            "tiny": np.maximum(5 - words.lengths, 0),
            "uncounted": np.full(len(words), bool(lexicon.main) and not lexicon.rarest),
            "attested": np.maximum(lexicon.attestation(hashes) - lexicon.rarest, 0),
            "listed": lexicon.is_listed(hashes) * 1.0,
            "repeats": np.log(np.maximum(lexicon.uses[hashes], 1)),
            "foreign": self._is_foreign(hashes) * 1.0,
            "strange": np.full(len(words), np.log(10 * lexicon.unknown_share) * bool(lexicon.main)),
        }
        return Verdicts(
            words,
            misspellings(words, about, lexicon, whole.misspellings.census if whole else None),
            splits(words, about, lexicon, whole.splits.phrases if whole else None),
        )

    @cached_property
    def _own_letters(self) -> Hashes:
        """Those that the dictionary writes on purpose and the list does not, such as Latin's macrons."""
        letters, counts = np.unique(self.lexicon.words.letters, return_counts=True)
        own = letters[(counts >= _HABITUAL) & (letters != 0)]
        return np.setdiff1d(own, self.lexicon.shapes.alphabet) if self.lexicon.main else own[:0]

    def _is_doubted(self, hashes: Hashes) -> Bools:
        lexicon = self.lexicon
        if not lexicon.main:
            return ~lexicon.is_listed(hashes) & (lexicon.uses[hashes] <= _MOST_USES)
        zipf = lexicon.attestation(hashes)
        is_rare = (zipf >= _DOUBTED[0]) & (zipf <= _DOUBTED[1]) & (lexicon.headwords[hashes] == 0)
        if self._team:
            is_rare &= self._team.words.table[hashes] == 0
        return np.where(is_rare, True, ~lexicon.is_known(hashes))

    def _is_foreign(self, hashes: Hashes) -> Bools:
        """Whether each is a word of another language of the dictionary."""
        is_foreign = np.zeros(len(hashes), bool)
        for other in self._lexicons:
            if other.language.tag != self.language.tag or other.language.place != self.language.place:
                is_foreign |= other.is_listed(hashes) if other.main else other.headwords[hashes] > 0
        return is_foreign


class Spellers:
    def __init__(self, context: Context) -> None:
        vocabulary, settings = Vocabulary(context), context.dictionary.settings
        self.languages = identify.languages_of(vocabulary, context.dictionary)
        self._sizes = {field: len(words) for field, words in vocabulary.words.items()}
        fields: dict[Language, list[Field]] = defaultdict(list)
        for field, language in self.languages.items():
            fields[language].append(field)
        self._by_language: dict[Language, Speller] = {}
        lexicons: list[Lexicon] = []
        for language, own in fields.items():
            paths = [
                settings.folder / name
                for tag, names in settings.spelling.lists.items()
                if f"{language.tag}-".startswith(f"{identify.normal_tag(tag)}-")
                for name in names
            ]
            team = team_list(paths) if paths else None
            lexicons.append(_lexicon(language, {each: vocabulary.words[each] for each in own}, team))
            self._by_language[language] = Speller(lexicons[-1], team, lexicons)

    def largest_fields(self) -> list[tuple[Field, Language]]:
        """Those with a fiftieth of the words of the very largest, and at least ten, in order of size."""
        fields = sorted(self._sizes, key=lambda field: -self._sizes[field])
        return [
            (each, self.languages[each])
            for each in fields
            if 50 * self._sizes[each] >= max(self._sizes[fields[0]], 500)
        ]

    def of(self, field: Field) -> Speller | None:
        """A field that the model has not seen goes by its tag."""
        language = self.languages.get(field) or Language(identify.normal_tag(field.language), True)
        return self._by_language.get(language)


def _lexicon(language: Language, words: dict[Field, dict[str, int]], team: TeamList | None) -> Lexicon:
    largest, *others = sorted(words.values(), key=len, reverse=True)
    counts = Counter(largest)
    for each in others:
        counts.update(each)
    headwords = [
        word for field, own in words.items() if field.purpose in ("headword", "form") for word in own
    ]
    main = built_in.word_list(language.tag) if language.has_list else None
    if (
        team
        and not main
        and identify.coverage(team.words, identify.sample_of(counts), False) >= identify.NAMED
    ):
        main, team = team.words, None
    return Lexicon(language, counts, hash_words(headwords), main, [team.words] if team else [])
