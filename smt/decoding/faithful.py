"""Which of a table's entries may be offered: those that keep the numbers, names and negations.

Alignment makes mistakes, and no score notices what they cost. It links "nobody" to the 人 of
沒有人, "minute" to 十分鐘 (ten minutes), and a rare word to whatever stood beside it. The
dictionary is the second opinion.

`benchmarks.guards` measures what each check here is worth.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from smt.model.model import Model
from smt.model.table import Entry
from smt.text.characters import has_chinese
from smt.text.names import ALSO_WORDS, is_common_word, is_finite_verb, may_be_a_name
from smt.text.negation import is_chinese_negative, is_english_negative
from smt.text.numerals import VALUES, in_characters
from smt.text.tokens import Kind, Token

RARE = 10  # a word seen less often than this may have been linked by accident
ATTESTED = 2.5  # but hardly this often to the same Chinese
SELDOM = 0.25  # of the times that a word was seen

_ALSO_NEGATIVE = {"nowhere", "hardly", "scarcely", "non"}
_NEGATING = re.compile(r"^(un|dis|non|im|in|ir|il)(?=\w{3})|(?<=\w{3})less$")
_ASKS = re.compile(r"\?|\bwhether\b|\b(know|sure|wonder) if\b")
_IS_OR_IS_NOT = re.compile(r"(?=(.)[不沒]\1)")
_NOT = re.compile("[不沒]")
_SCALE = re.compile("[多餘]?[十百千萬億]")
_COUNT_OR_IDIOM = re.compile("一.|.{4,}")
_STOP = re.compile("[。？！]")
_NUMERALS = re.compile("[一二兩三四五六七八九十百千萬億]+")
# The characters that spell foreign names by their sound.
_SOUNDS = re.compile(
    "[阿埃艾愛安昂奧巴芭柏拜班邦保寶鮑貝本比彼畢賓波伯博勃卜布查達戴黛丹道得德登迪狄笛蒂"
    "丁東杜敦頓多朵俄厄恩爾法凡范菲費芬佛夫弗芙福富蓋甘岡高戈哥格葛根古哈海罕翰漢豪何荷赫亨"
    "洪胡華懷霍基吉加嘉賈簡傑杰金喬卡凱坎康考柯科可克肯庫奎昆拉萊賴蘭朗勞勒雷蕾黎里理禮利莉"
    "麗連蓮廉烈列林琳隆盧魯露路倫羅蘿洛馬瑪麥邁曼梅門蒙米密蜜明摩莫默姆穆拿那娜納奈南內尼妮寧"
    "紐努諾歐帕派潘培佩彭皮珀普奇齊契強切琴瓊丘秋冉讓瑞若撒薩塞賽桑瑟森沙莎珊山尚紹舍申什施詩"
    "史士舒斯絲司松蘇索塔泰坦湯唐陶特提汀廷托圖吐瓦萬旺威韋薇維魏溫文翁沃烏伍西希悉錫席夏肖謝"
    "辛欣休雅亞揚楊耶葉伊依以易因英尤約澤扎詹珍芝茲朱茱佐]{2,}"
)


@lru_cache(maxsize=20_000)
def must_be_said(token: Token) -> bool:
    """No gain in fluency makes up for a lost number, name or negation."""
    vital = may_be_a_name(token) or is_number(token) or is_negative(token)
    return vital or bool(token.translations)


def may_mean_nothing(token: Token) -> bool:
    return not (must_be_said(token) or _is_a_main_verb(token))


def _is_a_main_verb(token: Token) -> bool:
    """Training often leaves "make" unaligned, but "makes" is usually its clause's only verb."""
    return token.lemma not in ("be", "have", "do", "get") and is_finite_verb(token)


def is_negative(token: Token) -> bool:
    return is_english_negative(token.lemma) or token.lemma in _ALSO_NEGATIVE


def is_denial(tokens: Sequence[Token]) -> bool:
    """Whether a sentence has a negation, and asks nothing, not even as "I don't know if" does."""
    return any(map(is_negative, tokens)) and not _ASKS.search(" ".join(t.form for t in tokens))


def times_asked(chinese: str) -> int:
    """Chinese asks by putting a verb beside its negation: 是不是, 有沒有."""
    return len(_IS_OR_IS_NOT.findall(chinese))


def enclosing_tags(tokens: Sequence[Token]) -> list[int]:
    """For each token, the place of the tag, bracket or quotation mark that it stands within or
    behind, or else -1.

    These are Moses's zones and walls: words may change places only with others of their number.
    """
    opened, places = [-1], []
    for at, token in enumerate(tokens):
        if token.opens:
            opened.append(at)
        elif token.closes:
            opened = opened[:-1] or [at]
        places.append(opened[-1])
    return places


def is_number(token: Token) -> bool:
    """From "two" up. "One" is as often a pronoun."""
    return VALUES.get(token.form, 0) > 1


def is_faithful(model: Model, tokens: Sequence[Token], entry: Entry) -> bool:
    """Whether `entry`, with any number filled in, may translate exactly these tokens."""
    chinese, alone = entry.chinese, len(tokens) == 1
    if not chinese.strip():
        return False
    for token in filter(_is_guarded, tokens):
        if not _is_kept(token, chinese, alone):
            return False
    if _STOP.search(chinese) and _invents_a_stop(tokens):
        return False
    if _NUMERALS.search(chinese) and _invents_a_number(model, tokens, chinese):
        return False
    return not alone or _is_trusted(model, tokens[0], entry)


def is_beyond_doubt(tokens: Sequence[Token], chinese: str) -> bool:
    """Whether a phrase's translations, run together, hold nothing that `is_faithful` looks at."""
    return not (
        any(map(_is_guarded, tokens))
        or any(numeral != "一" for numeral in _NUMERALS.findall(chinese))
        or (_STOP.search(chinese) and _invents_a_stop(tokens))
    )


@lru_cache(maxsize=20_000)
def _is_guarded(token: Token) -> bool:
    """Most words are not, and so need no check for each of their entries."""
    is_marked = token.kind is Kind.NAME or bool(token.translations)
    return is_marked or is_negative(token) or is_number(token)


def _is_kept(token: Token, chinese: str, alone: bool) -> bool:
    if token.translations:
        return _keeps_the_span(token, chinese)
    if is_negative(token):
        return _keeps_the_negation(token, chinese, alone)
    if token.kind is Kind.NAME:
        return _keeps_the_name(token, chinese, alone)
    return _keeps_the_number(token, chinese, alone)


def _keeps_the_span(token: Token, chinese: str) -> bool:
    if token.kind is Kind.NUMBER:  # The table's 0 also stood for the 5 of "5 million".
        _, number, rest = chinese.partition(token.translations[0])
        return bool(number) and not _SCALE.match(rest)
    return any(translation in chinese for translation in token.translations)


def _keeps_the_negation(token: Token, chinese: str, alone: bool) -> bool:
    # Training has checked the phrases that hold the commonest negative words.
    return is_chinese_negative(chinese) or (not alone and is_english_negative(token.lemma))


def _keeps_the_name(token: Token, chinese: str, alone: bool) -> bool:
    if token.text.islower():  # the "van" of van der Berg
        return token.text in chinese
    sounds = _SOUNDS.fullmatch(chinese) if alone else _SOUNDS.search(chinese)
    return token.text in chinese or sounds is not None


def _keeps_the_number(token: Token, chinese: str, alone: bool) -> bool:
    said = in_characters(VALUES[token.form])
    numerals = _NUMERALS.findall(re.sub("[兩倆]", "二", chinese))
    return said in numerals if alone else any(said in numeral for numeral in numerals)


def _invents_a_stop(tokens: Sequence[Token]) -> bool:
    return tokens[-1].is_word and not any(token.form in (".", "?", "!") for token in tokens)


def _invents_a_number(model: Model, tokens: Sequence[Token], chinese: str) -> bool:
    """True where a word's own meaning comes with a count. 一 is let pass, as it serves for "a"."""
    if any(token.is_literal or token.form in VALUES for token in tokens):
        return False
    senses = " ".join(sense for token in tokens for sense in model.cached(_senses)(token)[0])
    rest = _NUMERALS.sub("", chinese)
    unexplained = any(n != "一" and n not in senses for n in _NUMERALS.findall(chinese))
    return unexplained and len(rest) > 1 and rest in senses


def _is_trusted(model: Model, token: Token, entry: Entry) -> bool:
    chinese, (senses, opposites) = entry.chinese, model.cached(_senses)(token)
    if token.kind in (Kind.NAME, Kind.PROPER) and _takes_a_name_for_a_word(model, token, entry):
        return False
    if _invents_a_name(model, token, chinese):
        return False
    if token.is_word and not any(map(str.isalnum, chinese)):
        return not may_be_a_name(token)  # Patel is not the dot before it.
    if not has_chinese(chinese):  # Acme is not ACME.
        return token.text.islower() or chinese.lower() != token.form or chinese == token.text
    if chinese in senses:
        return True
    if _reverses(token, chinese, senses, opposites) or _is_its_neighbours(model, entry, senses):
        return False
    if entry.english_count >= RARE or not len(model.dictionary):
        return True
    return not _is_an_accident(token, entry, senses)


def _takes_a_name_for_a_word(model: Model, token: Token, entry: Entry) -> bool:
    """Lee is no shelter. But Grandma is 奶奶, as the corpus has shown."""
    if token.kind is Kind.NAME:
        return _is_a_word(model, entry.chinese)
    if entry.english_count >= RARE or entry.count >= ATTESTED or not len(model.dictionary):
        return False
    words = model.glossary.explain(entry.chinese, token.text)
    return all(word.gloss.islower() for word in words)


def _invents_a_name(model: Model, token: Token, chinese: str) -> bool:
    """The bill is not 比爾."""
    if not (token.kind is Kind.COMMON or (token.kind is Kind.WORD and token.text in ALSO_WORDS)):
        return False
    if sounds := _SOUNDS.search(chinese):
        glosses = " ".join(sense.gloss for sense in model.glossary.senses(sounds[0]))
        return token.form.title() in glosses or not _is_a_word(model, sounds[0])
    return not has_chinese(chinese)


def _reverses(token: Token, chinese: str, senses: list[str], opposites: list[str]) -> bool:
    if chinese in opposites:
        return True
    is_negated = _NOT.search(chinese) is not None and not is_negative(token)
    return is_negated and bool(senses) and not is_chinese_negative("".join(senses))


def _is_its_neighbours(model: Model, entry: Entry, senses: list[str]) -> bool:
    """A count or an idiom that a word once stood in: 一盞 is no lamp, and 雞皮疙瘩 no goose."""
    if not senses or not _COUNT_OR_IDIOM.fullmatch(entry.chinese):
        return False
    if entry.count < ATTESTED and set(entry.chinese).isdisjoint("".join(senses)):
        return True
    # 井底之蛙 has a frog in it, but is seldom said for one, and its gloss is a phrase.
    if len(entry.chinese) == 2 or entry.count > SELDOM * entry.english_count:
        return False
    first, *rest = model.glossary.explain(entry.chinese)
    return not rest and " " in first.gloss


def _is_an_accident(token: Token, entry: Entry, senses: list[str]) -> bool:
    """Whether a rare word was aligned to this by chance, so far as the dictionary can tell."""
    chinese = entry.chinese
    if not token.text.islower() and token.is_word:
        # A list of names is weighted down, but has each name one way only.
        if _SOUNDS.fullmatch(chinese) and entry.count >= min(1, 0.99 * entry.english_count):
            return False
        if not is_common_word(token.form):  # Half a name is worse than the name as typed.
            return len(chinese) == 1 or entry.count < ATTESTED
    agrees = len(chinese) > 1 and not set(chinese).isdisjoint("".join(senses))
    unopposed = not senses and not _NUMERALS.match(chinese)
    return not (agrees or unopposed or entry.count >= ATTESTED)


def _is_a_word(model: Model, chinese: str) -> bool:
    """Whether it is the usual word for something: 黎明 could spell a name, but it is "dawn"."""
    glosses = [word.gloss for word in model.glossary.explain(chinese)]
    return (
        len(glosses) == 1
        and glosses[0].islower()
        and any(sense.chinese == chinese for sense in model.dictionary.lookup(glosses[0])[:1])
    )


def _senses(model: Model, token: Token) -> tuple[list[str], list[str]]:
    """What the dictionary gives for a word, and for its opposite: 可能 is not "impossible"."""

    def listed(*keys: str) -> list[str]:
        return [e.chinese for key in dict.fromkeys(keys) for e in model.dictionary.lookup(key)]

    senses = listed(token.form, token.lemma)
    stem, negated = _NEGATING.subn("", token.lemma)
    opposites = [sense[1:] for sense in senses if sense.startswith("不")]
    return senses, opposites + (listed(stem) if negated else [])
