"""A key, citation, date or abbreviation is not written in the form that the others of its field have.

    <bibl>Hale 12.54</bibl>

A value's form is its punctuation, with each run of letters and each number counted as one sign:
`Gen.1.12` and `Judg.16.2` have the same form. It is learned for the fields and attributes that nearly
always hold a number. A value is reported if its form is rare, and close to a common one. Lists and
ranges of well-formed values are left alone, and so is what recurs word for word.

A rare slip for a common part is reported too: `Jugd` for `Judg` in a key, or `SE.` for `S.E.` among
names. Names that differ in case or in a letter are taken to be different names.

Fix: write the usual punctuation or the common part, where the rest of the value shows what is meant.
"""

from lexlint.checks.entries.code_forms import CodeForms
from lexlint.checks.entries.code_parts import AbbreviatedNames, CodeParts
from lexlint.kinds.rule import Check

CHECK = Check("odd-format", "value", __doc__, (CodeForms, AbbreviatedNames, CodeParts), rests_on_counts=True)
