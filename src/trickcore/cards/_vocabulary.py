"""The words for cards in English, Italian, Spanish, French and German: lower case, without accents."""


def _numbered(rows: str, first: int) -> dict[str, int]:
    """Each row, up to a bar, lists the comma-separated words for the next number."""
    return {
        word.strip(): number
        for number, row in enumerate(rows.split("|"), first)
        for word in row.split(",")
        if word.strip()
    }


SPANISH_SUITS = _numbered("oros, oro | copas, copa | espadas, espada | bastos, basto", 0)
SUIT_SYMBOLS = _numbered("♦, ♢ | ♥, ♡ | ♠, ♤ | ♣, ♧", 0)
# The suits of French and German cards.
FRENCH_SUITS = SUIT_SYMBOLS | _numbered(
    """diamonds, diamond, quadri, diamantes, carreau, carreaux, karo, schellen
    | hearts, heart, cuori, corazones, cœur, cœurs, coeur, coeurs, herz, rot
    | spades, picche, picas, pique, piques, pik, grun, gruen, laub
    | clubs, club, fiori, treboles, trefle, trefles, kreuz, eichel""",
    0,
)
# The Latin suits in German, as in "König der Kelche".
GERMAN_PLURALS = _numbered("munzen, muenzen | kelche | schwerter | stabe, staebe", 0)
SUIT_WORDS = {
    **SPANISH_SUITS,
    **FRENCH_SUITS,
    **GERMAN_PLURALS,
    **_numbered(
        "munz, muenz, munze, muenze | kelch, kelchen | schwert, schwertern | stab, staben, staeben", 0
    ),
    **_numbered(
        """coins, coin, denari, danari, denaro, ori, deniers, denier, pentacles
        | cups, cup, coppe, coppa, coupes, coupe, chalices
        | swords, sword, spade, spada, epees, epee
        | batons, baton, bastoni, bastone, wands""",
        0,
    ),
}
WHOLE_SUITS = SUIT_WORDS | _numbered(
    "trumps, trionfi, tarocchi, triunfos, atouts, atout, trumpf, trumpfe, truempfe", 4
)
# The letter C is left out, because the deck decides what it means.
SUIT_LETTERS = {"d": 0, "h": 1, "s": 2, "b": 3}
SPANISH_LETTERS = {"o": "oros", "c": "copas", "e": "espadas", "b": "bastos"}

ROMAN_NUMERALS = _numbered(
    """i | ii | iii | iv, iiii | v | vi | vii | viii | ix, viiii | x | xi | xii | xiii | xiv, xiiii | xv
    | xvi | xvii | xviii | xix, xviiii | xx | xxi""",
    1,
)
NUMBERS = {
    **{str(number): number for number in range(22)},
    **ROMAN_NUMERALS,
    **_numbered(
        """zero | one, uno, un | two, due, dos, deux | three, tre, tres, trois | four, quattro, cuatro, quatre
        | five, cinque, cinco, cinq | six, sei, seis | seven, sette, siete, sept | eight, otto, ocho, huit
        | nine, nove, nueve, neuf | ten, dieci, diez, dix | eleven, undici, once, onze
        | twelve, dodici, doce, douze | thirteen, tredici, treize | fourteen, quattordici, quatorze
        | fifteen, quindici, quinze | sixteen, sedici, seize | seventeen, diciassette, dix sept
        | eighteen, diciotto, dix huit | nineteen, diciannove, dix neuf | twenty, venti, vingt
        | twenty one, ventuno, vingt et un""",
        0,
    ),
    **_numbered(
        """eins | zwei | drei | vier | funf, fuenf | sechs | sieben | acht | neun | zehn | elf | zwolf, zwoelf
        | dreizehn | vierzehn | funfzehn, fuenfzehn | sechzehn | siebzehn | achtzehn | neunzehn | zwanzig
        | einundzwanzig""",
        1,
    ),
}
# With the Italian initials of fante, cavallo and re.
RANK_LETTERS = _numbered("a", 1) | _numbered("j, f | n, c | q | k, r", 11)
RANK_WORDS = {
    **RANK_LETTERS,
    **_numbered("ace, asso, as, ass, daus | deuce", 1),
    **_numbered(
        """knave, jack, page, fante, fanti, sota, jota, valet, bube, buben, unter
        | knight, horse, cavallo, cavaliere, cavalieri, caballo, cavalier, reiter, ritter, cavall
        | queen, regina, donna, reina, dama, reine, dame, ober, konigin, koenigin
        | king, re, rey, roi, konig, koenig""",
        11,
    ),
}
PBN_RANKS = frozenset([*"akqjt98765432", "10"])

TRUMP_NAMES = _numbered(
    """fool, excuse, exc, matto, loco, excusa, mat, narr, narren, skus, skues
    | magician, bagatto, pagat, petit | high priestess, papessa
    | empress, imperatrice | emperor, imperatore | hierophant, pope, papa | lovers, amanti | chariot, carro
    | | hermit, eremita
    | wheel of fortune, wheel, ruota, ruota della fortuna | | hanged man, appeso | death, morte
    | temperance, temperanza | devil, diavolo | tower, torre | star, stella, stelle | moon, luna | sun, sole
    | judgement, judgment, angel, angelo, giudizio | world, mondo""",
    0,
)
# By name: the number in Italian decks, and in Rider-Waite-Smith decks.
AMBIGUOUS_TRUMPS = {"justice": (8, 11), "giustizia": (8, 11), "strength": (11, 8), "forza": (11, 8)}
# By family and code, what it means to different people, in our own codes. C may be clubs, cœur, carreau,
# cuori or a cavalier; D diamonds or a dame; and T a ten or trèfle.
_AMBIGUOUS_IN_FRENCH = {
    **dict.fromkeys(["rc", "cr"], "KH KD KB"),
    **dict.fromkeys(["vc", "cv"], "JH JD JB"),
    **dict.fromkeys(["fc", "cf"], "JH JB"),
    "dc": "QH QD QB",
}
AMBIGUOUS_CODES: dict[str | None, dict[str, str]] = {
    "french": _AMBIGUOUS_IN_FRENCH,
    "french_tarot": _AMBIGUOUS_IN_FRENCH | {"cd": "ND QB", "cc": "NH ND NB", "dt": "10D QB", "ct": "10B NB"},
}
TRUMP_WORDS = frozenset(
    {"t", "trump", "trumps", "trionfo", "trionfi", "tarocco", "tarocchi", "triunfo", "atout", "atouts"}
    | {"trumpf", "tarock"}
)
# For whichever suit is trumps, in a deck that has none printed.
TRUMP_SUIT_WORDS = (TRUMP_WORDS - {"t"}) | {"triunfos", "briscola", "briscole", "trumpfe", "truempfe"}

AND_WORDS = frozenset({"and", "e", "y", "et", "und"})
JOINERS = frozenset({"of", "di", "de", "d"})
ARTICLES = frozenset({"the", "il", "lo", "la", "l", "le", "gli", "el", "der", "die", "das", "den", "dem"})

# Unicode's playing cards: sixteen code points to a suit, in this order of our suits, then the trumps.
UNICODE_FIRST = 0x1F0A0
UNICODE_SUITS = (2, 1, 0, 3)
UNICODE_FOOL = 0x1F0E0
