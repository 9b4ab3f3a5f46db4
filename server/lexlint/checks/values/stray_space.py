"""A space stands where none belongs.

    TRAITS

Such a space is hard to see, yet the value sorts and matches as a different one. A line break at the
edge of an element, and a space beside a comment, are layout. So is a space at the edge of an element
that stands among other text.

Fix: remove the space. Where a reader would see no difference, `lexlint fix` does so in bulk.
"""

from lexlint.findings import Harm
from lexlint.kinds.rule import Check
from lexlint.kinds.traits import page_with_traits, traits_of

_NAME = "stray-space"
CHECK = Check(_NAME, "text", page_with_traits(_NAME, __doc__), traits_of(_NAME), Harm.COSMETIC)
