import pytest

from lexlint.examples.text.splitting import split


@pytest.mark.parametrize(
    ("lang", "parted"),
    [
        ("en", "Prof. Reed met J. R. Smith at 3.30 p.m. on Monday. |Was he late? |“Yes!” |He was."),
        ("en", "They left the U.S. |The U.S. Army stayed. |“Why?” she asked."),
        ("de", "Am 3. Oktober kam z. B. Anna. |Es waren 12. |Sie blieb."),
        ("fr", "Il a dit : « Non ! » |M. Martin est parti."),
        ("ru", "Он живёт на ул. Мира. |Там тихо."),
        ("seh", "Iye ndi Gen. |Ife tabwera na co. |Dr. Banda abwera."),
        ("und", "mwana abwera. |iye adya."),
        ("el", "Πού είσαι; |Εδώ."),
        ("km", "ខ្ញុំទៅផ្សារ។|គាត់នៅផ្ទះ។ |ល្អណាស់៕"),
        ("bo", "ང་ཁྲོམ་ལ་འགྲོ། །|ཁོ་ནང་ལ་ཡོད། |ཡག་པོ་འདུག"),
        ("my", "မနက်က၊ ဈေးသွားတယ်။ |ကောင်းတယ်။"),
        ("hi", "वह घर गया। |मैं यहाँ हूँ।"),
        ("zh", "他说：“好。”|我们走吧!|天黑了。"),
        ("ja", "「行こう。」と言った。|３．５キロ歩いた。"),
        ("th", "ผมกินข้าวแล้วครับ |เขา ไปโรงเรียน"),
    ],
)
def test_sentences_end_at_the_bars(lang, parted):
    assert list(split(parted.replace("|", ""), lang)) == [each.strip() for each in parted.split("|")]


def test_white_space_alone_is_no_sentence():
    assert list(split(" \n", "en")) == [] and list(split("A\tboat.\n", "en")) == ["A boat."]
