"""What WN-LMF has added since 1.0."""

import re

import pytest

from dictionaries import wordnet

FRAMES = "".join(
    f'<SyntacticBehaviour id="{name}" subcategorizationFrame="It ----s"/>' for name in ("vii", "via")
)


@pytest.mark.parametrize(
    ("tag", "attribute", "value"),
    [
        ("<Synset", "members", "s1 s2"),
        ("<Sense", "subcat", "vii via"),
        ("<Definition", "sourceSense", "s1"),
    ],
)
def test_every_kind_of_reference_is_followed(check, tag, attribute, value):
    text = re.sub(rf"{tag}\b", f'{tag} {attribute}="{value}"', wordnet()).replace(
        "</Lexicon>", f"{FRAMES}</Lexicon>"
    )
    assert check(text) == []
    (finding,) = check(text.replace(f'{attribute}="{value}', f'{attribute}="{value}zz', 1))
    assert finding.check == "dangling-reference"
    assert finding.entry.text(finding.start, finding.end) == f"{value.split()[-1]}zz"


def test_an_extension_that_only_adds_to_external_synsets_is_checked(check):
    relation = '<SynsetRelation relType="also" target="y{}"/>'
    synsets = "".join(
        f'<ExternalSynset id="y{n}">{relation.format((n + 1) % 99)}</ExternalSynset>' for n in range(99)
    )
    text = f'<LexicalResource><LexiconExtension id="x">{synsets}</LexiconExtension></LexicalResource>'
    (finding,) = check(text.replace('target="y5"', 'target="z5"'))
    assert (finding.check, finding.entry.headword) == ("dangling-reference", "y4")


def test_an_external_synset_may_be_bare(check):
    bare = {7: lambda text: '<ExternalSynset id="y7"/>'}
    text = (
        wordnet(2000, synset_changes=bare)
        .replace("<Synset ", "<ExternalSynset ")
        .replace("</Synset>", "</ExternalSynset>")
    )
    assert check(text, select=["structure"]) == []
