"""A part of speech, morph type, gloss or relation goes against how the dictionary treats the like elsewhere.

    <entry id="m"><lexical-unit><form lang="qaa"><text>hariya</text></form></lexical-unit>
      <sense><grammatical-info value="verb"/><gloss lang="en"><text>millet</text></gloss>
        <gloss lang="de"><text>Hirse</text></gloss></sense></entry>

- A part of speech, where words that have the same glosses, or glosses that begin and end alike, have
  another. Two languages must say so, and only classes that a tenth of the senses have are compared.
- A morph type that does not fit the headword, such as a phrase of one word, or a suffix with no hyphen.
- A gloss that is the neighbouring entry's, where another entry shows what goes with this sense's other
  glosses. It takes three languages.
- A relation of a wordnet that runs the other way between all other things of the same two kinds.

A morph type or a gloss is asked about, and so are the others where the evidence is weak.

Fix: write the part of speech or morph type that the like have. That is a guess, and is never made in bulk.
"""

from lexlint.checks.links.copied_glosses import NeighboursGloss
from lexlint.checks.links.directions import Direction
from lexlint.checks.links.morph_types import MorphType
from lexlint.checks.links.word_classes import WordClass
from lexlint.kinds.rule import Check

CHECK = Check("contradiction", "value", __doc__, (WordClass, MorphType, NeighboursGloss, Direction))
