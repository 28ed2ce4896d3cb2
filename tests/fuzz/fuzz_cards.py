"""Fuzzes the card parser with atheris: python tests/fuzz/fuzz_cards.py -max_total_time=600"""

import contextlib
import sys

import atheris

with atheris.instrument_imports(include=["trickcore"]):
    import trickcore as tc
    from trickcore.cards import _vocabulary

DECKS = [tc.ITALIAN_DECK, tc.FRENCH_DECK, tc.TAROT_DECK, tc.FRENCH_TAROT_DECK]
WORDS = [
    word
    for table in vars(_vocabulary).values()
    if isinstance(table, (dict, frozenset))
    for word in sorted(table)
]


def check(data):
    source = atheris.FuzzedDataProvider(data)
    deck, text = source.PickValueInList(DECKS), ""
    while source.remaining_bytes():
        text += source.PickValueInList(WORDS) + " " if source.ConsumeBool() else source.ConsumeUnicode(3)
    for read in (tc.Card, deck.without):
        with contextlib.suppress(tc.InvalidCard):
            read(text)
    with contextlib.suppress(tc.InvalidRules):
        rules = tc.Spades().replace(bans=[tc.Ban(text)])
        assert rules.replace() == rules
    with contextlib.suppress(tc.InvalidCard):
        assert deck.parse_hand(text) <= deck.cards
    try:
        card = deck.parse(text)
    except tc.InvalidCard as error:
        assert len(error.message("it").encode()) < 1000
    else:
        assert deck.parse(deck.name(card, "it")) is card


if __name__ == "__main__":
    atheris.Setup([*sys.argv, "-max_len=64"], check)
    atheris.Fuzz()
