"""The numbers of senses or of homographs have a gap, or one of them stands twice.

    <sense n="1"><def>a fern</def></sense><sense n="3"><def>a reed</def></sense>

Numbers may be arabic or roman, Latin or Greek letters, or have parts (1.2, 3a). Senses are compared
with the sense before them, and homographs with the other entries that have the same headword.
Nothing is reported where most of the dictionary's numbers do not run on, nor where they go over to
another series. A gap often shows that a sense has been lost or merged with another.

Fix: number the senses from there on anew. Homographs need an editor, as references may use their numbers.
"""

from lexlint.checks.entries.homographs import Homographs
from lexlint.checks.entries.sense_numbers import SenseNumbers
from lexlint.kinds.rule import Check

CHECK = Check("numbering", "value", __doc__, (SenseNumbers, Homographs), rests_on_counts=True)
