"""What the HTML report holds. tests/browser has the tests of what it shows."""

import json
import zlib
from base64 import b64decode

import pytest
from lxml import html

from dictionaries import lift
from lexlint.dictionary.opening import open_one
from lexlint.findings import Finding
from lexlint.report.entry_view import Piece, mark_of, view_of
from review.slips import bare_pos, misspelt_def, tei


def page(run, *arguments, code=1):
    root = html.fromstring(run("check", *arguments, "--format", "html", code=code).stdout_bytes)
    return root, json.loads(root.get_element_by_id("data").text)


@pytest.mark.parametrize("options", [[], ["--top", "1"], ["--method", "ppw", "--top", "5"]])
def test_it_lists_what_the_other_formats_list(run, write, headwords, options):
    write("lexlint.toml", "threshold = 6")
    write(
        "a.tei",
        tei(
            changes={3: bare_pos, 40: misspelt_def}
            | dict.fromkeys(range(50, 58), ("<xr>", "<xr><lbl>see</lbl>"))
        ),
    )
    root, data = page(run, "a.tei", *options)
    assert sorted(row[0] for row in data["rows"]) == headwords("a.tei", *options)
    assert ("threshold 6" in root.text_content()) == ("--method" not in options)


def test_it_stands_alone_and_text_stays_text(run, write):
    markup = "&lt;/script>&lt;!--&lt;b>"
    write("a&b.tei", tei(changes={3: lambda entry: bare_pos(entry).replace("<orth>", f"<orth>{markup}")}))
    root, data = page(run, "a&b.tei", "--select", "structure")
    assert data["rows"][0][0].startswith("</script><!--<b>")
    assert "</script><!--<b>" in zlib.decompress(b64decode(data["packs"][0])).decode()
    assert (len(root.xpath("//script")), root.xpath("//b | //*[@src or @href]")) == (2, [])


def test_a_clean_dictionary_has_a_report(run, write):
    assert "0 probable mistakes" in page(run, write("a.lift", lift()), code=0)[0].text_content()


def pieces(part):
    for item in part.items:
        yield from [item] if isinstance(item, Piece) else pieces(item)


@pytest.mark.parametrize("odd", ["ŋ", "  ", "q"])
def test_a_mark_counts_the_characters_that_are_shown(write, odd):
    text = '<entry><usg n="1" rend="é&amp;q">𝔞 &amp; <!-- c -->ŋa<hi>b</hi>c  </usg></entry>'
    (entry,) = open_one([write("a.tei", text)]).documents[0].entries()
    start = entry.data.index(odd.encode())
    offset, first, last = mark_of(Finding(entry, start, start + len(odd.encode()), 9, "", ""))
    assert next(each for each in pieces(view_of(entry)) if each.offset == offset).text[first:last] == odd
