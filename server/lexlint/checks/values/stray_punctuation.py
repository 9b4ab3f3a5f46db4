"""A value is only punctuation, has a separator at its edge, or has a mark twice.

    TRAITS

These are the traces of a list that was cut up, or of text that was deleted. A lone question mark
is taken to mean "not known yet". In running text, a comma may stand on either side of a tag. A mark on
both sides, as in `<emph>Syn.</emph>.`, is reported where the dictionary seldom has that.

Fix: remove the mark, unless it is all that the value holds.
"""

from lexlint.findings import Harm
from lexlint.kinds.rule import Check
from lexlint.kinds.seams import DoubledMarks
from lexlint.kinds.traits import page_with_traits, traits_of

_NAME = "stray-punctuation"
CHECK = Check(
    _NAME, "text", page_with_traits(_NAME, __doc__), (*traits_of(_NAME), DoubledMarks), Harm.COSMETIC
)
