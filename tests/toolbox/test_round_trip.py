"""Whatever a Toolbox file holds, its tree gives it back, and edits of either keep the two in step."""

import re
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

import dictionaries
from dictionaries import entries_of
from lexlint.dictionary import files
from lexlint.dictionary.settings import Settings, load_settings
from lexlint.dictionary.toolbox_document import ToolboxDocument
from lexlint.toolbox import view
from lexlint.xml import markup, syntax
from lexlint.xml.edits import Edit, apply

PATH = Path(__file__).with_name("words.sfm")
SETTINGS: Settings = load_settings(PATH.parent)
MARKERS = "lx lx se sn ps ge de rf xv xe nt dt 1s _sh Sense Style a.b (é <x> %s lxx".split()
PIECES = [*"ab é𐐨<>&|{}\\?\t\r\n\x0b\x1a\uffff␚%", "\r\n", "|fv{", "fv:", "?>", "--", "]]>", "&lt;", "<ge>"]
scraps = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
fields = st.builds(
    "\\{}{}{}{}".format,
    st.sampled_from(MARKERS),
    st.sampled_from(["", " ", " ", "\t", "\xa0", "§"]),
    scraps,
    st.sampled_from(["\n", "\r\n", "\r", " \n\n"]),
)
texts = st.builds(
    lambda some, end: dictionaries.toolbox(3) + "".join(some) + end, st.lists(fields, max_size=14), scraps
)


def opened(text):
    return files.open_document(PATH, text.encode(), SETTINGS)


@settings(max_examples=120)
@given(texts)
def test_the_tree_is_well_formed_and_gives_back_each_byte_and_position(text):
    document = opened(text)
    assert syntax.first_problem(document.data) is None
    assert view.text_of(document.data) == text.encode()
    lines = re.split("\r\n|\r|\n", text)
    for entry in entries_of(document):
        for node in entry.root.walk():
            if node.name == "ge":
                line, column = document.lines.position(entry.start + node.start)
                assert column == 0 and lines[line].startswith("\\ge")
                assert document.lines.offset(line, 1) == entry.start + node.start + 1
                line, column = document.lines.position(entry.start + node.content_end)
                assert not lines[line][column:].strip()


@settings(max_examples=120)
@given(texts, st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 40), scraps | fields), max_size=4))
def test_typing_gives_the_tree_of_a_fresh_reading(text, changes):
    document = opened(text)
    for at, size, new in changes:
        start = at % (len(text) + 1)
        document.replace(len(text[:start].encode()), len(text[: start + size].encode()), new.encode())
        text = text[:start] + new + text[start + size :]
        fresh = ToolboxDocument(PATH, text.encode(), document.scheme, document.encoding)
        assert (document.text, document.data) == (text.encode(), fresh.data)
        assert document.spans.tolist() == fresh.spans.tolist()


@settings(max_examples=120)
@given(texts, st.integers(0, 99))
def test_a_change_to_a_field_changes_its_own_bytes_alone(text, choice):
    document = opened(text)
    plain = [
        (entry, node)
        for entry in entries_of(document)
        for node in entry.root.walk()
        if node.name == "de" and not node.children and entry.text_of(node)
    ]
    entry, node = plain[choice % len(plain)]
    head, tail = (view.text_of(part) for part in (entry.data[: node.start], entry.data[node.end :]))
    field = view.text_of(entry.data[node.start : node.end])
    longer = [Edit(node.content_end, node.content_end, markup.escape("<é&"))]
    for made, wanted in [
        (longer, field + "<é&".encode()),
        (entry.splicer.rename(node, "dn"), b"\\dn" + field[3:]),
    ]:
        assert document.text_after(entry.data, entry.as_written(made)) == head + wanted + tail
        assert view.text_of(document.rewritten(entry.data, made)) == head + wanted + tail


@settings(max_examples=200)
@given(texts, st.randoms(use_true_random=False), st.sampled_from(["", "a", "<ge>", "</ge>", "<b/>", "&"]))
def test_a_look_around_an_edit_tells_as_much_as_one_at_the_whole_record(text, rng, new):
    for entry in entries_of(document := opened(text)):
        start = rng.choice([*re.finditer(rb"(?<=>)|(?=<)", entry.data)]).start()
        made = [Edit(start, rng.randint(start, min(start + 40, len(entry.data))), new)]
        assert entry.can_take(made) == (document.surroundings.first_problem(apply(entry.data, made)) is None)


def test_only_the_fields_near_an_edit_are_read_to_write_it(monkeypatch):
    (*_, entry), sizes = entries_of(opened(dictionaries.toolbox(3) + "\\nt one\n" * 5000)), []
    monkeypatch.setattr(
        view, "_fields", lambda tree, read=view._fields: sizes.append(len(tree)) or read(tree)
    )
    node = entry.root.at(entry.data.index(b"one", len(entry.data) // 2))
    assert [each.text for each in entry.as_written([Edit(node.content_end, node.content_end, "s")])] == ["s"]
    assert max(sizes) < 200


@settings(max_examples=120)
@given(texts, st.randoms(use_true_random=False))
def test_moving_a_field_gives_the_file_that_order_and_loses_nothing(text, rng):
    def fields_of(data):
        return [found[0] for found in re.finditer(rb"(?s)<(ge|de|xv|xe|ps|dt)\s?>.*?</\1>", data)]

    document = opened(text)
    for entry in entries_of(document):
        parent = rng.choice([node for node in entry.root.walk() if node.name in document.dialect.implied])
        if len(parent.children) > 1:
            made = entry.splicer.move(*rng.sample(parent.children, 2))
            if written := entry.as_written(made):
                after = document.text_after(entry.data, written)
                assert sorted(after.split()) == sorted(view.text_of(entry.data).split())
                assert fields_of(document.rewritten(entry.data, made)) == fields_of(apply(entry.data, made))
