"""The words that people use for cards, in English, Italian and Spanish: lower case, without accents."""


def _numbered(rows: str, first: int) -> dict[str, int]:
    """Each row, up to a bar, lists the comma-separated words for the next number."""
    return {
        word.strip(): number
        for number, row in enumerate(rows.split("|"), first)
        for word in row.split(",")
        if word.strip()
    }


SUIT_WORDS = _numbered(
    """coins, coin, denari, danari, denaro, ori, oro, oros, pentacles, diamonds, diamond, quadri, ♦, ♢
    | cups, cup, coppe, coppa, copas, chalices, hearts, heart, cuori, ♥, ♡
    | swords, sword, spade, spada, espadas, spades, picche, ♠, ♤
    | batons, baton, bastoni, bastone, bastos, wands, clubs, club, fiori, ♣, ♧""",
    0,
)
# The letter C is left out, because the deck decides what it means.
SUIT_LETTERS = {"d": 0, "h": 1, "s": 2, "b": 3}

ROMAN_NUMERALS = _numbered(
    """i | ii | iii | iv, iiii | v | vi | vii | viii | ix, viiii | x | xi | xii | xiii | xiv, xiiii | xv
    | xvi | xvii | xviii | xix, xviiii | xx | xxi""",
    1,
)
NUMBERS = {
    **{str(number): number for number in range(22)},
    **ROMAN_NUMERALS,
    **_numbered(
        """zero | one, uno | two, due, dos | three, tre, tres | four, quattro, cuatro | five, cinque, cinco
        | six, sei, seis | seven, sette, siete | eight, otto, ocho | nine, nove, nueve | ten, dieci, diez
        | eleven, undici | twelve, dodici | thirteen, tredici | fourteen, quattordici | fifteen, quindici
        | sixteen, sedici | seventeen, diciassette | eighteen, diciotto | nineteen, diciannove
        | twenty, venti | twenty one, ventuno""",
        0,
    ),
}
RANK_WORDS = {
    **_numbered("ace, asso, as, a | deuce", 1),
    **_numbered(
        """knave, jack, page, fante, fanti, sota, j
        | knight, horse, cavallo, cavaliere, cavalieri, caballo, n
        | queen, regina, donna, reina, q
        | king, re, rey, k""",
        11,
    ),
}

TRUMP_NAMES = _numbered(
    """fool, excuse, matto | magician, bagatto | high priestess, papessa | empress, imperatrice
    | emperor, imperatore | hierophant, pope, papa | lovers, amanti | chariot, carro | | hermit, eremita
    | wheel of fortune, wheel, ruota, ruota della fortuna | | hanged man, appeso | death, morte
    | temperance, temperanza | devil, diavolo | tower, torre | star, stella, stelle | moon, luna | sun, sole
    | judgement, judgment, angel, angelo, giudizio | world, mondo""",
    0,
)
# By name: the number in Italian decks, and in Rider-Waite-Smith decks.
AMBIGUOUS_TRUMPS = {"justice": (8, 11), "giustizia": (8, 11), "strength": (11, 8), "forza": (11, 8)}
TRUMP_WORDS = frozenset({"t", "trump", "trumps", "trionfo", "trionfi", "tarocco", "tarocchi", "triunfo"})

JOINERS = frozenset({"of", "di", "de", "d"})
ARTICLES = frozenset({"the", "il", "lo", "la", "l", "le", "gli", "el"})

# Unicode's playing cards: sixteen code points to a suit, in this order of our suits, then the trumps.
UNICODE_FIRST = 0x1F0A0
UNICODE_SUITS = (2, 1, 0, 3)
UNICODE_FOOL = 0x1F0E0
