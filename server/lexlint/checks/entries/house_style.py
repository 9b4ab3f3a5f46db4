"""A value begins, ends or spaces its punctuation unlike nearly all others of its field.

    <def>a small fern near the ditch.</def>

Each field's own style is learned: whether its values end in a full stop or a hyphen, whether they begin
with a capital, and whether there is a space before a bracket, a colon, a semicolon, a question mark or
an exclamation mark. A capital or a stop counts for more if other values have the same word without it,
so names and abbreviations are seldom listed. Pieces of running text have no style of their own.
The translation of an example is also expected to end in a stop if the example does, where most do.

Fix: write it as the others do.
"""

from lexlint.checks.entries.edges import Edges
from lexlint.checks.entries.gaps import TranslatedStops
from lexlint.checks.entries.spacing import Spacing
from lexlint.findings import Harm
from lexlint.kinds.rule import Check

CHECK = Check(
    "house-style", "text", __doc__, (Edges, Spacing, TranslatedStops), Harm.COSMETIC, rests_on_counts=True
)
