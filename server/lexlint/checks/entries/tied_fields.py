"""Two fields that say the same in two ways disagree (Bloodgood and Strauss 2016).

    <orth>bako</orth><pron>tɛlimunɔsa</pron>

These kinds of tie are learned:

- Two spellings of one word, such as a headword and its pronunciation, its citation form or its
  transliteration. lexlint learns which letter stands for which, and reports a pair that differs in far
  more letters than others do. Where letters do not correspond, it compares lengths. Abbreviations,
  numbers, endings and the pronunciation of one word of a phrase are left alone. Where one spelling follows
  the other letter for letter, a single letter without its counterpart counts.
- A key that repeats the headword, as in `<entry n="bako|K12">`. Ids are left alone, since they must not
  change when a headword does.
- A citation and its key, as in `<ref r="Ezek.28.13">Ez 18:13</ref>`: their numbers, and which work the
  abbreviation stands for. Works that are often numbered in two ways count for less.

Fix: for a citation, the key's number or the work's usual name. Otherwise either side may be the wrong one.
"""

from lexlint.checks.entries.citations import Citations
from lexlint.checks.entries.keys import Keys
from lexlint.checks.entries.tied_letters import TiedLetters
from lexlint.checks.entries.tied_spellings import TiedSpellings
from lexlint.kinds.rule import Check

CHECK = Check(
    "tied-fields",
    "text",
    __doc__,
    (TiedSpellings, TiedLetters, Keys, Citations),
    rests_on_counts=True,
)
