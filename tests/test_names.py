import functools
import itertools
import pickle
import random
import re

import pytest
from helpers import LANGUAGES

import trickcore as tc
from trickcore._messages import Message
from trickcore.cards import _vocabulary

DECKS = [tc.ITALIAN_DECK, tc.FRENCH_DECK, tc.TAROT_DECK, tc.FRENCH_TAROT_DECK]
SPELLINGS = {
    "king of coins": "Re di Denari|re danari|RE DI ORI|rey de oros|king-of-pentacles|K♦|k ♦️|kd|🃎",
    "ace of cups": "1-cups|asso di coppe|as de copas|Ace of Chalices|A♥|AH|one of hearts|uno di cuori|🂱",
    "knave of swords": "jack of spades|page of swords|fante di spade|fanti picche|sota de espadas|JS|J♠",
    "knight of batons": "horse of wands|cavallo bastoni|cavaliere-B|cavalieri fiori|caballo bastos|NB",
    "queen of batons": "regina di bastoni|donna di fiori|reina de bastos|Q♣|the queen of clubs",
    "7 of coins": "  sette   di\tdenari |seven D|siete de oros|VII of coins|\N{FULLWIDTH DIGIT SEVEN}d",
    "10 of cups": "10 of cups|dieci di coppe|ten-cups|10H|10\N{NO-BREAK SPACE}coppe",
    "ace of swords": "AS|SA|♠A|♠ A|S1|spade_1|spade-01|1spade|spade1|as de pique|assospade",
    "3 of cups": "3coppe|coppe3|Coppe 3|H3|trois de cœur|3 de COEUR|TROIS DE CŒUR",
    "10 of coins": "TD|DT|T♦|♦T|D10|denari_10|dix de carreau|10 de oros",
    "knave of coins": "FD|F♦|valet de carreau",
    "knight of coins": "CD|cavalier de carreau|Münz-Reiter|Münzen Cavall|Ritter der Münzen|Münze Reiter",
    "king of batons": "RB|BK|BR|roi de trèfle|ROI DE TREFLE",
    "queen of cups": "dame de cœur|HQ|la dame de coeur|Kelchdame|die Königin der Kelche",
    "fool": "The Fool|excuse|l'Excuse|il Matto|T0|trump 0|der Narr|Sküs|🃠",
    "trump 1": "magician|Il Bagatto|I|t1|Pagat|le Petit",
    "trump 2": "the High Priestess|la papessa",
    "trump 3": "l'Imperatrice|L\N{RIGHT SINGLE QUOTATION MARK}imperatrice|empress",
    "trump 5": "hierophant|pope|Papà",
    "trump 6": "gli amanti|lovers",
    "trump 10": "Wheel of Fortune|la ruota|X",
    "trump 12": "the hanged man|l'appeso|atout 12|12 d'atout|douze d'atout|atout12|trump_12",
    "trump 17": "star|le stelle|stella|Trumpf 17|Trumpf siebzehn|Tarock XVII",
    "trump 20": "T20|XX|trump twenty|judgement|judgment|the angel|l'angelo|giudizio|20 of trumps",
    "trump 21": "world|il mondo|xxi|🃵|trump twenty-one|le vingt et un d'atout",
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_spellings(name):
    for spelling in SPELLINGS[name].split("|"):
        assert str(tc.Card(spelling)) == name, spelling


@pytest.mark.parametrize("deck", DECKS)
def test_whatever_a_deck_writes_it_reads(deck):
    for write in (str, deck.code, deck.name, *(functools.partial(deck.name, language=c) for c in LANGUAGES)):
        assert [deck.parse(write(card).upper()) for card in deck] == list(deck)
        assert deck.parse_hand(" ".join(map(write, deck))) == deck.cards


def test_the_deck_decides_what_is_ambiguous():
    assert [str(deck.parse("10 di denari")) for deck in DECKS] == [
        "king of coins",
        "10 of coins",
        "10 of coins",
        "10 of coins",
    ]
    assert [deck.parse("3C").suit for deck in DECKS] == [tc.Suit.CUPS, tc.Suit.CLUBS] * 2
    assert tc.ITALIAN_DECK.parse_hand("8-cups, nove di coppe") == tc.CardSet(["JH", "NH"])
    assert [tc.FRENCH_DECK.name("JB", language) for language in ("en", "it")] == [
        "jack of clubs",
        "fante di fiori",
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("3C", "cups or clubs"),
        ("Justice", "trump 8 in Italian decks but trump 11"),
        ("la Forza", "trump 11 in Italian decks but trump 8"),
        ("kng of cups", "did you mean 'king of cups'"),
        ("re di denrai", "did you mean 'king of coins'"),
        ("20", "did you mean 'trump 20'"),
        ("CA", "cups or clubs"),
        ("DC", "not a card"),
        ("XC", "not a card"),
        ("aces", "not a card"),
        ("red", "not a card"),
        ("trump 22", "not a card"),
        ("11 of cups", "not a card"),
        ("", "not a card"),
        ("x" * 1000, r"^.{0,100}$"),
    ],
    ids=range(15),
)
def test_refusals(text, message):
    with pytest.raises(tc.InvalidCard, match=message):
        tc.Card(text)


@pytest.mark.parametrize(
    ("name", "spellings"),
    [
        ("knave of coins", "10 de oros|diez de oros|10 oros|oros_10|10oros|10 de oro|8 de oros|sota de oros"),
        ("knight of cups", "11 de copas|once de copas|Copas 11|9 de copas|9 di coppe|CC|C9"),
        ("king of swords", "12 de espadas|doce de espadas|12-espadas|10 di spade|10 of swords|TS|S10"),
        ("king of coins", "10 di denari|10 di ori|dieci d'oro|10 di oro|12 de oros|RD|denari_10"),
    ],
)
def test_italian_and_spanish_players_number_the_courts_differently(name, spellings):
    for spelling in spellings.split("|"):
        assert str(tc.ITALIAN_DECK.parse(spelling)) == name, spelling
    with pytest.raises(tc.InvalidCard, match="knave of coins in Spanish, but the king in Italian"):
        tc.ITALIAN_DECK.parse("10 oro")


@pytest.mark.parametrize("typed", ["donna di coppe", "Queen of Cups", "QC", "regina di coppe", "Q♥"])
def test_a_queen_is_ambiguous_in_the_italian_deck(typed):
    deck, game = tc.ITALIAN_DECK, tc.Game(tc.Briscola(), 1)
    for read in (deck.parse, deck.without, game.play, lambda text: deck.parse_hand(f"AD {text} 2S")):
        with pytest.raises(tc.InvalidCard, match=f"^'{typed}' .* knave of cups.* knight of cups") as caught:
            read(typed)
        assert re.match(f"'{typed}' .* fante di coppe.* cavallo di coppe", caught.value.message("it"))
    assert typed not in deck


def test_a_card_that_the_deck_lacks_is_quoted_as_typed():
    with pytest.raises(tc.InvalidCard, match=r"knight of hearts is not in this deck \('cavallo di coppe'\)"):
        tc.FRENCH_DECK.parse("cavallo di coppe")
    with pytest.raises(tc.InvalidCard, match=r"^queen of cups is not in this deck$"):
        tc.ITALIAN_DECK.parse(tc.Card("QH"))
    for read in (tc.ITALIAN_DECK.without, lambda rank: tc.TrickRules(deck=tc.ITALIAN_DECK, order=rank)):
        with pytest.raises(tc.TrickcoreError, match=r"'Q' .* is ambiguous.* knave.* knight"):
            read("Q")


def test_hands_as_other_programs_write_them():
    hand = tc.FRENCH_DECK.parse_hand("AS KS QS JH 2H 10C 9C 8C")
    pbn = ["AKQ.J2..T98", " akq . j2 . - . 1098\n", "AKQ.J2.., TC 9C 8C"]
    for text in (*pbn, "SA SK SQ HJ H2 CT C9 C8", "♠A ♠K ♠Q ♥J ♥2 ♣T ♣9 ♣8", "♠A♠K♠Q♥J♥2♣10♣9♣8"):
        assert tc.FRENCH_DECK.parse_hand(text) == hand, text
    assert tc.ITALIAN_DECK.parse_hand("denari_1 coppe_10 3spade B1") == tc.CardSet(["AD", "KH", "3S", "AB"])


@pytest.mark.parametrize(
    ("deck", "text", "message"),
    [
        (tc.FRENCH_DECK, "AKX.J2..T98", "'X' is not a rank"),
        (tc.FRENCH_DECK, "AKA.J2..T98", "ace of spades is listed twice"),
        (tc.FRENCH_DECK, "AKQ.J2.T98", "not a card"),
        (tc.ITALIAN_DECK, "AK.J2..7", "only the French deck"),
    ],
)
def test_hands_in_a_wrong_pbn_form(deck, text, message):
    with pytest.raises(tc.InvalidCard, match=message):
        deck.parse_hand(text)


def test_no_word_for_a_rank_or_a_suit_is_a_card_by_accident():
    words = {*_vocabulary.RANK_WORDS, *_vocabulary.NUMBERS, *_vocabulary.WHOLE_SUITS}
    for word in words - {"as", *_vocabulary.ROMAN_NUMERALS}:
        with pytest.raises(tc.InvalidCard):
            tc.TAROT_DECK.parse(word)


GAME = tc.Game(tc.Briscola(), 7)
TRICK, ORDER = GAME.rules.trick, "A 3 K N J 7 6 5 4 2"


@pytest.mark.parametrize(
    ("limit", "text", "read"),
    [
        (1000, "JD", tc.Card),
        (1000, "JD", lambda text: tc.CardSet([text])),
        (1000, "JD", GAME.hand(0).__contains__),
        (1000, "JD", tc.ITALIAN_DECK.parse),
        (1000, "JD", tc.ITALIAN_DECK.__contains__),
        (1000, "JD", GAME.rules.action),
        (1000, "JD", lambda text: GAME.copy().play(text, seat=0)),
        (1000, "JD", GAME.view(0).after),
        (1000, "JD", lambda text: TRICK.strength(text, None)),
        (1000, "pass", tc.Tarocchi().action),
        (1000, "K", lambda text: tc.TrickRules(deck=tc.ITALIAN_DECK, order=ORDER, points={text: 1})),
        (10_000, "JD JS", tc.ITALIAN_DECK.parse_hand),
        (10_000, "JD JS", tc.ITALIAN_DECK.without),
        (10_000, "JD JS", TRICK.points),
        (10_000, "JD JS", lambda text: tc.Deck("italian", text)),
        (10_000, "JD JS 3B", lambda text: tc.View.start(GAME.rules, 0, text, GAME.turn_up)),
        (10_000, "JD JS", lambda text: tc.TrickRules(deck=tc.ITALIAN_DECK, order=ORDER, trumps=text)),
        (10_000, ORDER, lambda text: tc.TrickRules(deck=tc.ITALIAN_DECK, order=text)),
    ],
    ids=range(18),
)
def test_text_is_read_up_to_its_limit_and_refused_past_it(limit, text, read):
    class Liar(str):
        def __len__(self):
            return 2

    assert read(text.ljust(limit)) == read(text)
    for long in (text.ljust(limit + 1), text + "\u0301\u0316" * 50_000, Liar(text.ljust(limit + 1))):
        with pytest.raises(tc.TrickcoreError, match=f"the limit is {limit:,}$"):
            read(long)


def test_errors_speak_italian():
    with pytest.raises(tc.InvalidCard) as caught:
        tc.ITALIAN_DECK.parse("cavalo di coppe")
    assert caught.value.message("it") == "'cavalo di coppe' non è una carta; intendevi 'cavallo di coppe'?"
    with pytest.raises(tc.TrickcoreError, match="language"):
        caught.value.message("xx")


def test_errors_speak_german():
    refusals = {
        "Kelch-Riter": "'Kelch-Riter' ist keine Karte; meinst du 'Kelch-Reiter'?",
        "narr": "der Narr gehört nicht zu diesem Kartenspiel",
        "Sküs": "der Narr gehört nicht zu diesem Kartenspiel ('Sküs')",
        "Stab-Dame": "Manche meinen damit den Stab-Buben, andere den Stab-Reiter",
    }
    for typed, ending in refusals.items():
        with pytest.raises(tc.InvalidCard) as caught:
            tc.ITALIAN_DECK.parse(typed)
        assert caught.value.message("de").endswith(ending)


def as_typed(name):
    """With umlauts kept, spelt out or dropped; with a hyphen or a space; and in any case."""
    for umlauts in (["ä", "ö", "ü"], ["ae", "oe", "ue"], "aou"):
        spelt = name.translate(dict(zip(map(ord, "äöü"), umlauts, strict=True)))
        for joined in (spelt, spelt.replace("-", " "), spelt.replace(" ", "-")):
            yield from (joined, joined.lower(), joined.upper())


@pytest.mark.parametrize("deck", [*DECKS, tc.Brisca().deck])
@pytest.mark.parametrize("form", ["the", "acc", "dat"])
def test_german_cards_are_read_however_they_are_typed(deck, form):
    cards = random.Random(1).sample(list(deck), len(deck))
    names = [deck.name(card, "de") for card in cards]
    declined = [Message(f"form.{form}", words=name).text("de") for name in names]
    for card, name, in_a_sentence in zip(cards, names, declined, strict=True):
        for typed in (*as_typed(name), *as_typed(in_a_sentence), name.replace("-", "")):
            assert deck.parse(typed) is card, typed
    for listed in (names, declined):
        for typed in as_typed(" ".join(listed)):
            assert deck.parse_hand(typed) == deck.cards


@pytest.mark.parametrize("deck", DECKS)
def test_german_suits_are_read_however_they_are_typed(deck):
    for suit in {card.suit for card in deck}:
        for form in ("the", "dat", "stem"):
            for typed in as_typed(Message(f"form.{form}", words=deck.name(suit, "de")).text("de")):
                assert deck.without(typed) == deck.without(suit), typed


@pytest.mark.parametrize("rules", [tc.Tressette(), tc.Chiamata(), tc.Brisca(), tc.Tarocchi()], ids=repr)
def test_german_words_are_read_however_they_are_typed(rules):
    for word, name in tc.glossary(rules, "de")["words"].items():
        assert {str(rules.moves[rules.action(typed)]) for typed in as_typed(name)} == {word}


def test_der_joins_a_rank_only_to_a_latin_suit_in_the_plural():
    read = tc.TAROT_DECK.parse_hand
    assert read("Kelch Ass König der Münzen") == read("AC KD")
    assert read("Herz König Dame der Pik Bube") == read("KC QC JS")


def test_the_french_tarot_deck_has_the_tarot_cards_under_french_suits():
    deck = tc.FRENCH_TAROT_DECK
    assert (deck.cards, repr(deck)) == (tc.TAROT_DECK.cards, "FRENCH_TAROT_DECK")
    cards = [deck.parse(name) for name in ("KH", "NC", "valet de pique", "l'Excuse", "21 d'atout")]
    assert list(map(str, cards)) == [
        "king of cups",
        "knight of batons",
        "knave of swords",
        "fool",
        "trump 21",
    ]
    assert list(map(deck.name, cards)) == [
        "king of hearts",
        "knight of clubs",
        "knave of spades",
        "excuse",
        "trump 21",
    ]
    assert list(map(deck.code, cards)) == ["KH", "NC", "JS", "T0", "T21"]


FRENCH, FRENCH_TAROT, SPANISH = tc.FRENCH_DECK, tc.FRENCH_TAROT_DECK, tc.Brisca().deck
IN_FRENCH_SUITS = {
    "JH": "V♥|♥V|v ♥|VH|V de cœur|V coeur|Herz Bube|Herzbube|Rot-Unter",
    "QS": "D♠|♠D|D de pique|d pique|Pik Dame|Grün Ober|Gruen Ober|Laub-Ober|die Pikdame",
    "10H": "0H|H0|0♥|Herz 10|Herz Zehn|10_of_hearts.png|0H.SVG",
    "AC": "Kreuz Ass|Kreuz As|Eichel Daus|Kreuzaß|AC.png",
    "KD": "Karo König|KARO KOENIG|Schellen Ko\N{COMBINING DIAERESIS}nig|R♦",
}
BY_DECK = [
    (FRENCH, IN_FRENCH_SUITS | {"10D": "DT|TD"}),
    (FRENCH_TAROT, IN_FRENCH_SUITS | {"T21": "A21|21A|a21.png", "T1": "A1|1A", "T0": "EXC", "NH": "C♥"}),
    (tc.TAROT_DECK, {"5C": "V of cups|V di coppe", "T5": "V", "AD": "1O"}),
    (tc.ITALIAN_DECK, {"AD": "1O|O1", "KS": "12E", "JD": "10O", "NC": "11C", "KC": "10C|12C", "KB": "10B"}),
    (SPANISH, {"JS": "10E", "NB": "11B", "JC": "10 de copas|JC", "KC": "12C|10 di coppe", "KD": "10D"}),
]


@pytest.mark.parametrize(("deck", "spellings"), BY_DECK, ids=range(len(BY_DECK)))
def test_names_that_depend_on_the_deck(deck, spellings):
    for code, names in spellings.items():
        for name in names.split("|"):
            assert deck.code(deck.parse(name)) == code, name
            assert deck.parse_hand(f"2D {name} 3S") == deck.parse_hand(f"2D {code} 3S"), name


@pytest.mark.parametrize(
    ("read", "typed", "readings"),
    [
        (FRENCH.parse, "RC", "king of hearts, the king of diamonds or the king of clubs"),
        (FRENCH.parse_hand, "AS vc", "jack of hearts, the jack of diamonds or the jack of clubs"),
        (FRENCH.parse, "DC", "queen of hearts, the queen of diamonds or the queen of clubs"),
        (FRENCH_TAROT.parse, "R C", "king of hearts, the king of diamonds or the king of clubs"),
        (FRENCH_TAROT.parse, "CD", "knight of diamonds or the queen of clubs"),
        (FRENCH_TAROT.parse_hand, "A21 DT", "10 of diamonds or the queen of clubs"),
        (FRENCH_TAROT.parse, "CT", "10 of clubs or the knight of clubs"),
        (SPANISH.parse, "10C", "knave of cups or the king of cups"),
        (SPANISH.without("2").parse_hand, "1O b10", "knave of batons or the king of batons"),
        (tc.Game(tc.Brisca(players=3)).play, "10 c", "knave of cups or the king of cups"),
        (tc.Card, "V♥", "jack of hearts or the 5 of hearts"),
        (tc.ITALIAN_DECK.parse_hand, "♠RV", "knave of swords or the 5 of swords"),
    ],
    ids=range(12),
)
def test_a_code_that_people_read_differently_is_refused_with_its_readings(read, typed, readings):
    with pytest.raises(tc.InvalidCard, match=f"is ambiguous: it may be the {readings}$"):
        read(typed)


@pytest.mark.parametrize(
    "copier", [lambda rules: tc.loads(tc.dumps(rules)), lambda r: pickle.loads(pickle.dumps(r))]
)
def test_a_spanish_deck_stays_so_in_a_declared_game(copier):
    deck = copier(tc.Rules(name="ours", players=2, hand_size=3, trick=tc.Brisca().trick)).deck
    assert (deck, deck.spanish, eval(repr(deck), vars(tc).copy()).spanish) == (tc.ITALIAN_DECK, True, True)
    with pytest.raises(tc.TrickcoreError, match="spanish is for the family 'italian'"):
        tc.Deck("french", spanish=True)


@pytest.mark.parametrize(
    ("deck", "codes", "spellings"),
    [
        (FRENCH, "AS KS 2H", "♠AK ♥2|♠AK♥2|SAKH2|SAK H2|sakh2dc|♠ A K ♥ 2|S A K H 2|spades: AK, hearts: 2"),
        (
            FRENCH,
            "AS KS 2H",
            "♠A K ♥2|♠AK 2♥|♠: A K\n♥: 2\n♦: -\n♣: -|AS.png KS.png 2H.png|Pik König As Herz 2",
        ),
        (FRENCH, "AS KS 2D", "♠ A K ♥ - ♦ 2|♠ A K ♥ ♦ 2 ♣|SAK H- D2|SAKHD2C"),
        (FRENCH, "AS KH 10D 9D", "♠A K♥ ♦109|SA KH DT9|♥K AS ♦T9|♠A king of hearts ♦ 10 9"),
        (FRENCH_TAROT, "KS QS NS JS AH 2H T21 T0", "♠RDCV ♥A2 A21 EXC|♠ R D C V ♥ A 2 21 d'atout l'excuse"),
        (tc.ITALIAN_DECK, "AD KD 3C", "DAKC3|denari asso re coppe 3|coppe 3 asso di denari re d'oro"),
    ],
    ids=range(6),
)
def test_a_hand_may_be_grouped_by_suit(deck, codes, spellings):
    for text in spellings.split("|"):
        assert deck.parse_hand(text) == deck.parse_hand(codes), text


def test_every_hand_is_read_back_however_it_is_grouped():
    for seed in range(50):
        hand = tc.Game(tc.Hearts(), seed).hand(0)
        suits = [tc.Suit.SPADES, tc.Suit.HEARTS, tc.Suit.DIAMONDS, tc.Suit.CLUBS]
        ranks = [[FRENCH.code(card)[:-1] for card in hand.of(suit)] for suit in suits]
        for signs, inside, between in itertools.product(["♠♥♦♣", "SHDC"], ["", " "], ["", " "]):
            holdings = [
                sign + inside + inside.join(each or "-" * len(between))
                for sign, each in zip(signs, ranks, strict=True)
            ]
            if between or not inside:
                assert FRENCH.parse_hand(between.join(holdings)) == hand, holdings


def test_where_a_suit_or_a_rank_may_stand_alone_only_touching_ranks_make_a_holding():
    assert FRENCH.without("♠AK ♥- ♦2") == FRENCH.without("AS KS 2D")
    assert FRENCH.without("♠, K") == FRENCH.without("spades, king")


@pytest.mark.parametrize("text", ["♠AKx", "♠12", "♠AK ♥", "SAHD", "SAKS2", "V", "♠ 2 and ♥ 3", "1O"])
def test_what_is_not_quite_a_hand_is_refused(text):
    with pytest.raises(tc.InvalidCard, match="is not a card"):
        FRENCH_TAROT.parse_hand(text)


def test_spanish_letters_are_not_read_from_a_sentence():
    with pytest.raises(tc.InvalidCard):
        tc.ITALIAN_DECK.parse_hand("3 e 4 di coppe")
