"""Small interlinear texts in an invented language."""

from xml.sax.saxutils import escape


def item(kind, text, lang="qaa"):
    return f'<item type="{kind}" lang="{lang}">{escape(text)}</item>' if text else ""


def word(written, *morphs, pos="", status=""):
    """A morph is "entry/number/gloss", with "form>" before it if that is not the entry's."""
    if not written[0].isalpha():
        return f"<word>{item('punct', written)}</word>"
    parts = ""
    for morph in morphs:
        form, _, rest = morph.rpartition(">")
        name, number, gloss = rest.split("/")
        kind = "suffix" if name.startswith("-") else "stem"
        items = item("txt", form or name) + item("cf", name) + item("hn", number) + item("gls", gloss, "en")
        parts += f'<morph type="{kind}">{items}</morph>'
    status = status and f' analysisStatus="{status}"'
    parts = parts and f"<morphemes{status}>{parts}</morphemes>"
    return f"<word>{item('txt', written)}{parts}{item('pos', pos)}</word>"


def phrase(*words, before="", **translations):
    after = "".join(item("gls", text, lang) for lang, text in translations.items())
    return (
        f"{before}<words>{''.join(each if each[0] == '<' else word(each) for each in words)}</words>{after}"
    )


def flextext(*phrases, tag="phrase"):
    paragraphs = "\n".join(
        f"<paragraph><phrases><{tag}>{item('segnum', str(number), 'en')}{each}</{tag}></phrases></paragraph>"
        for number, each in enumerate(phrases, 1)
    )
    about = item("title", "The flood", "en") + item("title-abbreviation", "Fl", "en")
    text = f"<interlinear-text>{about}<paragraphs>\n{paragraphs}\n</paragraphs></interlinear-text>"
    return f'<?xml version="1.0" encoding="utf-8"?>\n<document version="2">{text}</document>'


def entry(name, headword, *glosses, number="", citation=""):
    def field(tag, text):
        return text and f'<{tag}><form lang="qaa"><text>{text}</text></form></{tag}>'

    senses = "".join(f'\n<sense>\n<gloss lang="en"><text>{each}</text></gloss>\n</sense>' for each in glosses)
    order = number and f' order="{number}"'
    forms = field("lexical-unit", headword) + field("citation", citation)
    return f'<entry id="{name}"{order}>{forms}{senses}\n</entry>\n'


ENTRIES = [
    entry("tree", "bano", "tree", number="1"),
    entry("go", "bano", "go", "flow", number="2"),
    entry("past", "-ti", "PST"),
    entry("water", "suk", "water", citation="suka"),
    entry("child", "lemi", "child"),
]
LEXICON = f'<lift version="0.13">\n{"".join(ENTRIES)}</lift>'
TEXTS = flextext(
    phrase(
        word("Suka", "suk//water", pos="n"), "kome", word("venti", "ven>bano/2/flow", "-ti//PST", pos="v"),
        "dari", "polu", ".", en="The water flowed <here> & there.", pt="A água correu.",
    ),
    phrase("Tika", word("bano", "bano/1/tree"), "mosu", "rena", "wali", ".", en="That tree is tall."),
    phrase(word("Lemi", "lemi//child"), word("bano", "bano/2/go"), "kati", "nosa", "pura", ".", en="Go."),
)  # fmt: skip
