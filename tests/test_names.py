import pytest

import trickcore as tc

DECKS = [tc.ITALIAN_DECK, tc.FRENCH_DECK, tc.TAROT_DECK]
SPELLINGS = {
    "king of coins": "Re di Denari|re danari|RE DI ORI|rey de oros|king-of-pentacles|K♦|k ♦️|kd|🃎",
    "ace of cups": "1-cups|asso di coppe|as de copas|Ace of Chalices|A♥|AH|one of hearts|uno di cuori|🂱",
    "knave of swords": "jack of spades|page of swords|fante di spade|fanti picche|sota de espadas|JS|J♠",
    "knight of batons": "horse of wands|cavallo bastoni|cavaliere-B|cavalieri fiori|caballo bastos|NB",
    "queen of batons": "regina di bastoni|donna di fiori|reina de bastos|Q♣|the queen of clubs",
    "7 of coins": "  sette   di\tdenari |seven D|siete de oros|VII of coins|\N{FULLWIDTH DIGIT SEVEN}d",
    "10 of cups": "10 of cups|dieci di coppe|ten-cups|10H|10\N{NO-BREAK SPACE}coppe",
    "fool": "The Fool|excuse|il Matto|T0|trump 0|🃠",
    "trump 1": "magician|Il Bagatto|I|t1",
    "trump 2": "the High Priestess|la papessa",
    "trump 3": "l'Imperatrice|L\N{RIGHT SINGLE QUOTATION MARK}imperatrice|empress",
    "trump 5": "hierophant|pope|Papà",
    "trump 6": "gli amanti|lovers",
    "trump 10": "Wheel of Fortune|la ruota|X",
    "trump 12": "the hanged man|l'appeso",
    "trump 17": "star|le stelle|stella",
    "trump 20": "T20|XX|trump twenty|judgement|judgment|the angel|l'angelo|giudizio|20 of trumps",
    "trump 21": "world|il mondo|xxi|🃵|trump twenty-one",
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_spellings(name):
    for spelling in SPELLINGS[name].split("|"):
        assert str(tc.Card(spelling)) == name, spelling


@pytest.mark.parametrize("deck", DECKS)
def test_whatever_a_deck_writes_it_reads(deck):
    for write in (str, deck.code, deck.name, lambda card: deck.name(card, "it")):
        assert [deck.parse(write(card).upper()) for card in deck] == list(deck)
        assert deck.parse_hand(" ".join(map(write, deck))) == deck.cards


def test_the_deck_decides_what_is_ambiguous():
    assert [str(deck.parse("10 di denari")) for deck in DECKS] == [
        "king of coins",
        "10 of coins",
        "10 of coins",
    ]
    assert [deck.parse("3C").suit for deck in DECKS] == [tc.Suit.CUPS, tc.Suit.CLUBS, tc.Suit.CUPS]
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
        ("trump 22", "not a card"),
        ("11 of cups", "not a card"),
        ("", "not a card"),
        ("x" * 100_000, r"^.{0,100}$"),
    ],
    ids=range(10),
)
def test_refusals(text, message):
    with pytest.raises(tc.InvalidCard, match=message):
        tc.Card(text)


def test_errors_speak_italian():
    with pytest.raises(tc.InvalidCard) as caught:
        tc.ITALIAN_DECK.parse("cavalo di coppe")
    assert caught.value.message("it") == "'cavalo di coppe' non è una carta; intendevi 'cavallo di coppe'?"
    with pytest.raises(tc.InvalidCard, match="queen of cups is not in this deck"):
        tc.ITALIAN_DECK.parse("QC")
    with pytest.raises(tc.TrickcoreError, match="language"):
        caught.value.message("fr")
