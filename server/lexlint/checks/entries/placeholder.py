"""A value stands in for one that has yet to be written, or holds what a conversion has left behind.

    <def>TODO</def>

Placeholders are TODO, FIXME, XXX, ?? and the like, what programs write for no value (NULL, NaN,
#N/A), and a value that only names its own field or script, however many entries have it. They are not
reported in a headword, nor where the entry is about that very word.

What conversions leave is a sense number before a translation (`10. place`), a label with a colon
(`uc:place`), and the name of a character in brackets (`[acaron]`, `[snull]`). A field in which
many values begin with a number is taken to be written that way.

Fix: remove the number or the label, or write the character if its name tells which it is.
A placeholder needs an editor.
"""

from lexlint.checks.entries.debris import Debris
from lexlint.checks.entries.stand_ins import OwnNames, StandIns
from lexlint.kinds.rule import Check

CHECK = Check("placeholder", "text", __doc__, (StandIns, OwnNames, Debris))
