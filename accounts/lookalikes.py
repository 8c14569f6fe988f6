"""Reduces a name to how it looks, so that two names that look the same can be told to be so.

The result is stored in `User.skeleton`. A change here needs a migration that stores it again.
"""

import re
import unicodedata
from itertools import groupby

MIDDLE_DOTS = "·・‧•∙⋅⸱"
# Accents that belong to no one script.
GENERAL_MARKS = re.compile("[\u0300-\u036f\u1ab0-\u1aff\u1dc0-\u1dff\u20d0-\u20ff\ufe20-\ufe2f]")
# Unicode counts these as letters or marks, but they draw nothing: fillers, the grapheme joiner,
# Khmer's inherent vowels and the variation selectors.
INVISIBLE = re.compile(
    "[\u115f\u1160\u3164\uffa0\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)

# Capitals and small letters are listed apart, because Greek's capital nu is an N and its small
# one a v. The Latin letters' twins are Cyrillic, Greek, Armenian, Cherokee, Lisu and phonetic.
_TWINS = {
    "A": "АΑᎪꓮ", "a": "аαɑᴀ",
    "B": "ВΒᏴꓐꞴ", "b": "вЬьƄʙᏏ",
    "C": "СϹᏟꓚⲤ", "c": "сϲᴄⲥ",
    "D": "Ꭰꓓ", "d": "ԁᴅꓒᏧ",
    "E": "ЕΕᎬꓰ", "e": "еҽᴇ",
    "F": "Ϝꓝ", "f": "ꜰ",
    "G": "ԌᏀꓖ", "g": "ɡցɢԍ",
    "H": "НΗᎻꓧ", "h": "нһҺհʜᏂ",
    "I": "ІΙӀƖꓲⲒ", "i": "іιıɩɪᎥ",
    "J": "ЈͿᎫꓙ", "j": "јϳȷᴊ",
    "K": "КΚᏦꓗ", "k": "кκĸᴋ",
    "L": "ᏞꓡԼ", "l": "ӏǀʟ",
    "M": "МΜϺᎷꓟ", "m": "мᴍ",
    "N": "Νꓠ", "n": "ոηɴ",
    "O": "ОΟՕꓳⲞ〇", "o": "оοσօᴏⲟ",
    "P": "РΡᏢꓑⲢ", "p": "рρᴘⲣ",
    "Q": "Ԛ", "q": "ԛզ",
    "R": "ᎡᏒꓣ", "r": "ʀ",
    "S": "ЅՏᏚꓢ", "s": "ѕꜱ",
    "T": "ТΤᎢꓔ", "t": "тτᴛ",
    "U": "Սꓴ", "u": "υսᴜʋ",
    "V": "ѴᏙꓦ", "v": "νѵᴠ",
    "W": "ԜᎳꓪ", "w": "ԝѡաᴡ",
    "X": "ХΧꓫ", "x": "хχ",
    "Y": "УҮΥᎩꓬ", "y": "уүγʏ",
    "Z": "ΖᏃꓜ", "z": "ᴢ",
    "3": "Зз", "6": "б",
    # Twins that have no Latin letter.
    "г": "ΓГ", "п": "ΠПπ", "ф": "ΦФφ", "ə": "әӘǝ", "æ": "ӕӔ", "đ": "Ð",
    "ي": "یى", "ك": "ک", "ه": "ہھە",
    # Japanese and Korean letters that are drawn as Chinese characters are.
    "一": "ー\u1173", "二": "ニ", "力": "カ", "口": "ロ囗", "工": "エ", "夕": "タ", "卜": "ト",
    "八": "ハ", "才": "オ", "千": "チ", "へ": "ヘ", "丨": "\u1175", "丿": "ノ",
    "·": MIDDLE_DOTS + "\u1427\ua78f\u119e",
    # Arabic's tatweel only stretches the line.
    "": "\u0640",
}  # fmt: skip
_TO_TWIN = {ord(twin): plain for plain, twins in _TWINS.items() for twin in twins}
# Letters that can also be typed in two pieces.
_PIECES = {"เเ": "แ", "ເເ": "ແ", "अा": "आ", "अो": "ओ", "अौ": "औ", "ाे": "ो", "ाै": "ौ", "অা": "আ"}
_CAPITAL_I_AS_L = re.compile("(?<=[a-z])I|(?<=[A-Z])I(?=[a-z])")


def is_mark(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Mc")


def skeleton(name: str) -> str:
    # Before decomposing too, which turns a few twins into letters that are no twins.
    plain = unicodedata.normalize("NFKD", INVISIBLE.sub("", name).translate(_TO_TWIN))
    plain = _CAPITAL_I_AS_L.sub("l", plain.translate(_TO_TWIN)).casefold()
    # An accent that makes no letter with its base may be hidden by it, as a dot is by an i.
    plain = GENERAL_MARKS.sub("", unicodedata.normalize("NFC", plain))
    # Marks above and below a letter look the same in whichever order they were typed.
    plain = "".join(
        "".join(sorted(run) if marks else run) for marks, run in groupby(plain, is_mark)
    )
    for pieces, whole in _PIECES.items():
        plain = plain.replace(pieces, whole)
    return plain
