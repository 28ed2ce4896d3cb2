"""German. A language model wrote it, and no native speaker has checked it.

Every value comes in the nominative, and the forms "acc" and "dat" put it into those cases.
"""

import re

from trickcore._messages import Text, by_person, counted, level_bids, marriages

# The Latin suits are plurals, and a compound takes the stem: "Kelch-Ass".
_STEMS = {"Münzen": "Münz", "Kelche": "Kelch", "Schwerter": "Schwert", "Stäbe": "Stab"}
# By the last part of a card's name. A numbered trump goes without an article.
_ARTICLES = {
    "Ass": "das",
    **dict.fromkeys(["Bube", "Reiter", "König", "Narr"], "der"),
    **dict.fromkeys(["Dame", "Excuse", *map(str, range(2, 11))], "die"),
}
# "ein" and "dein" are taken for masculine, since no value has them before a neuter.
_ACCUSATIVE = {"der": "den", "ein": "einen", "dein": "deinen"}
_DATIVE = {"der": "dem", "die": "der", "das": "dem"}
_DATIVE |= {"ein": "einem", "eine": "einer", "dein": "deinem", "deine": "deiner"}
_BEFORE_NOUN = re.compile(r"\b(der|die|das|d?eine?)((?: [a-zäöüß]+)*)(?= [A-ZÄÖÜ])")
_WEAK_NOUNS = {"Bube": "Buben", "Narr": "Narren"}
_PLURAL = re.compile(r"\b(\w*[Pp]unkte|Stiche|Trümpfe|Kelche|Schwerter|Stäbe)\b")


def _the(words: str) -> str:
    """Anything but a card's or a rank's bare name stays as it is."""
    article = None if " " in words else _ARTICLES.get(words.rpartition("-")[2])
    return f"{article} {words}" if article else words


def _declined(words: str, articles: dict[str, str]) -> str:
    def with_endings(found: re.Match[str]) -> str:
        article, adjectives = found.groups()
        return articles[article] + re.sub(r"e[rs]?\b", "en", adjectives) if article in articles else found[0]

    declined = _BEFORE_NOUN.sub(with_endings, _the(words))
    return re.sub(r"\w+", lambda word: _WEAK_NOUNS.get(word[0], word[0]), declined)


def _accusative(words: str) -> str:
    return _declined(words, _ACCUSATIVE)


def _dative(words: str) -> str:
    return _PLURAL.sub(r"\1n", _declined(words, _DATIVE))


def _not(words: str) -> str:
    """Denies an object, or a list of them: "den Narren nicht", "weder Herz noch die Pik-Dame"."""
    others, _, last = _accusative(words).rpartition(" oder ")
    return f"weder {others} noch {last}" if others else f"{last} nicht"


def _no(words: str) -> str:
    """A suit as an object: "kein Herz", "keine Kelche", "keinen Trumpf"."""
    return f"{'keine' if words in _STEMS else 'keinen' if words == 'Trumpf' else 'kein'} {words}"


def _is(words: str) -> str:
    return f"{words} {'sind' if words in _STEMS else 'ist'}"


def _stem(words: str) -> str:
    return _STEMS.get(words, words)


def _accusi() -> dict[str, Text]:
    suits = dict(zip(("coins", "cups", "swords", "batons"), _STEMS, strict=True))
    words: dict[str, Text] = {f"word.napoletana of {s}": f"Napoletana in {_dative(suits[s])}" for s in suits}
    for rank, name in {"aces": "Asse", "2s": "Zweien", "3s": "Dreien"}.items():
        words |= {f"word.three {rank} without {s}": f"drei {name} ohne {suits[s]}" for s in suits}
        words[f"word.four {rank}"] = f"vier {name}"
    return words


TEXTS: dict[str, Text] = {
    # Cards and bids.
    "suit.coins": "Münzen",
    "suit.cups": "Kelche",
    "suit.swords": "Schwerter",
    "suit.batons": "Stäbe",
    "suit.diamonds": "Karo",
    "suit.hearts": "Herz",
    "suit.spades": "Pik",
    "suit.clubs": "Kreuz",
    "suit.trumps": "Trumpf",
    "rank.ace": "Ass",
    "rank.knave": "Bube",
    "rank.knight": "Reiter",
    "rank.queen": "Dame",
    "rank.king": "König",
    "rank.jack": "Bube",
    "rank.french_queen": "Dame",
    "card.of_suit": "{suit:stem}-{rank}",
    "card.trump": "Trumpf {number}",
    "card.fool": "Narr",
    "card.excuse": "Excuse",
    "form.the": _the,
    "form.acc": _accusative,
    "form.dat": _dative,
    "form.not": _not,
    "form.no": _no,
    "form.is": _is,
    "form.stem": _stem,
    "bid.play": "ich spiele",
    "bid.pass": "passe",
    "bid.own_word": "{word}",
    "label.carry": "Übertrag",
    "label.bags": "Bags",
    "label.contract made": "Ansage erfüllt",
    "label.contract failed": "Ansage verfehlt",
    "label.overtricks": "Überstiche",
    "label.nil made": "Null erfüllt",
    "label.nil failed": "Null verfehlt",
    "label.ten bags": "zehn Bags",
    "label.march": "Durchmarsch",
    "label.lone march": "Durchmarsch allein",
    "label.euchre": "Ansage der Gegner gescheitert",
    "label.capot": "Kapot",
    "label.belote": "Belote",
    "label.card points": "Augen",
    "label.held over": "zurückgestellt",
    "label.contract defeated": "Gegner geschlagen",
    "label.matadors": "Spitzen",
    "label.game": "Spiel",
    "label.hand": "Hand",
    "label.schneider": "Schneider",
    "label.schwarz": "Schwarz",
    "label.announcements": "Ansagen",
    "label.null": "Null",
    "label.overbid": "überreizt",
    "label.tricks bid": "gereizte Stiche",
    "label.game bonus": "Vollspielprämie",
    "label.part score": "Teilkontrakt",
    "label.slam bonus": "Schlemmprämie",
    "label.double made": "Kontra erfüllt",
    "label.undertricks": "Faller",
    "label.closing failed": "Zudrehen misslungen",
    "label.last trick": "letzter Stich",
    "sheet.whole": "Wertung",
    "sheet.rest": "Sonstiges",
    **level_bids("SA"),
    **marriages("Paar in {}", "Karo Herz Pik Kreuz"),
    "word.close": "zudrehen",
    "word.double": "Kontra",
    "word.redouble": "Rekontra",
    "word.yes": "ja",
    "word.alone": "allein",
    "word.pick up": "aufnehmen",
    "word.hand": "Hand",
    "word.swap": "tauschen",
    **_accusi(),
    # Names that mean no card.
    "parsing.too_long": "dieser Text hat {length} Zeichen, erlaubt sind höchstens {limit}",
    "parsing.unknown": "{typed} ist keine Karte",
    "parsing.near_miss": "{typed} ist keine Karte; meinst du {card!r}?",
    "parsing.not_in_deck": "{card:the} gehört nicht zu diesem Kartenspiel{note}",
    "parsing.listed_twice": "{card:the} kommt zweimal vor",
    "parsing.ambiguous": "{typed} ist mehrdeutig: Es kann {moves} sein",
    "parsing.none_fits": "du kannst jetzt keine {suit:stem}-Karte wählen",
    "parsing.ambiguous_letter": "der Buchstabe C ist mehrdeutig (Kelche oder Kreuz): Schreib die Farbe aus",
    "parsing.ambiguous_ten": (
        "10 mit 'oro' ist mehrdeutig: Auf Spanisch ist es der Münz-Bube, auf Italienisch aber der König"
    ),
    "parsing.ambiguous_queen": (
        "{typed} gehört nicht zu diesem Kartenspiel und ist mehrdeutig: Manche meinen damit {knave:acc}, "
        "andere {knight:acc}"
    ),
    "parsing.ambiguous_trump": (
        "{typed} ist mehrdeutig: Im italienischen Tarot ist es Trumpf {italian}, bei Rider-Waite-Smith aber "
        "Trumpf {rider}; gib also die Nummer an"
    ),
    # Refusals.
    "refusal.game_over": "das Spiel ist zu Ende",
    "refusal.out_of_turn": "du bist nicht an der Reihe",
    "refusal.spectator": "wer zuschaut, hat keinen Platz und kann nicht mitspielen",
    "refusal.dummy": "du bist der Dummy: Der Alleinspieler wählt deine Karten",
    "refusal.bid_expected": "es wird noch geboten: Sag „ich spiele“ oder „passe“",
    "refusal.card_expected": "jetzt ist eine Karte gefragt",
    "refusal.not_in_hand": "du hast {card:acc} nicht auf der Hand",
    "refusal.not_in_dummy": "der Dummy ist an der Reihe und hat {card:acc} nicht",
    "refusal.must_follow_suit": "du kannst {card:acc} nicht spielen: Du musst {suit} bedienen",
    "refusal.must_trump": "du kannst {card:acc} nicht spielen: Du hast {suit:no} und musst stechen",
    "refusal.must_overtrump": (
        "du kannst {card:acc} nicht spielen: Du musst den höchsten Trumpf auf dem Tisch überstechen"
    ),
    "refusal.must_win": "du kannst {card:acc} nicht spielen: Du musst den Stich machen, wenn du kannst",
    "refusal.cannot_discard": (
        "du kannst {card:acc} nicht drücken: Könige, hohe Trümpfe und der Narr bleiben auf der Hand"
    ),
    "refusal.already_seen": "{card:the} war schon an anderer Stelle zu sehen",
    "refusal.revoke": (
        "{card:the} verrät falsches Bedienen: Ein früherer Zug schließt die Karte auf dieser Hand aus"
    ),
    "refusal.no_such_deal": (
        "keine Verteilung lässt hier {card:acc} zu: Eine Hand hätte zu viele Karten oder solche, die sie "
        "nicht haben kann"
    ),
    "refusal.no_deal_for_move": (
        "keine Verteilung lässt diesen Zug zu: Die Hand kann die nötigen Karten nicht haben"
    ),
    "refusal.face_down": "was ein anderer Spieler drückt, bleibt verdeckt: Gib dafür None an",
    "refusal.wrong_draw": (
        "die Zahl der unbekannten Karten, die dieser Zug auf die Hand bringt, ist {needed}, aber drew nennt "
        "{given}"
    ),
    "refusal.wrong_stock_shown": (
        "dieser Zug deckt {needed} vom Talon auf: Nenne nur diese in shown, nach Platz oder unter None"
    ),
    "refusal.wrong_meld_shown": (
        "diese Meldung zeigt {needed} von Platz {seat}, in der Reihenfolge ihrer Liste: Nenne diese in shown"
    ),
    "refusal.wrong_hands_shown": "dieser Zug zeigt die Karten der Plätze {needed}, aber shown nennt {given}",
    "refusal.part_of_hand_shown": (
        "shown muss die ganze Hand von Platz {seat} nennen, auch die aufgedeckte Karte, falls er sie "
        "gezogen hat"
    ),
    "refusal.word_expected": "das kannst du jetzt nicht sagen; zur Wahl: {words}",
    "refusal.bid_too_low": "du kannst „{bid}“ nicht bieten: Du musst „{standing}“ überbieten",
    "refusal.bid_not_open": "du kannst „{bid}“ erst bieten, wenn jemand „{needs}“ geboten hat",
    "refusal.must_bid": "du kannst nicht passen: Alle anderen haben gepasst, also musst du bieten",
    "refusal.cannot_double": "du kannst nur das Gebot eines Gegners kontrieren",
    "refusal.cannot_redouble": "du kannst nur auf das Kontra eines Gegners rekontrieren",
    "refusal.doubled_already": "zu diesem Gebot wurde schon „{word}“ gesagt",
    "refusal.cannot_throw_in": (
        "du kannst „{word}“ nicht sagen: Mit deinem Blatt darfst du nicht neu geben lassen"
    ),
    "refusal.condition_not_met": "du kannst „{word}“ nicht sagen: Die Regeln erlauben es jetzt nicht",
    "refusal.bids_would_be_even": (
        "du kannst nicht {bid} ansagen: Der Geber darf die Ansagen nicht mit den Stichen aufgehen lassen"
    ),
    "refusal.bid_too_high": (
        "du kannst nicht {bid} ansagen: Deine Partei darf zusammen höchstens {count} ansagen"
    ),
    "refusal.cannot_call": "du kannst {card:acc} nicht rufen: Dein Gebot lässt diese Karte nicht zu",
    "refusal.never_called": "du kannst {card:acc} nicht rufen: Diese Karte wird in diesem Spiel nie gerufen",
    "refusal.call_not_open": (
        "du kannst {card:acc} nur rufen, wenn du alle Karten hast, die vorher zu rufen wären"
    ),
    "refusal.must_keep": "du kannst {card:acc} nicht drücken: Diese Karte muss auf der Hand bleiben",
    "refusal.last_resort": (
        "du kannst {card:acc} nicht drücken, solange du eine Karte hast, die du verdeckt drücken darfst"
    ),
    "refusal.must_open": "du kannst {card:acc} nicht spielen: Eröffnet wird mit {opening:dat}",
    "refusal.banned": "du kannst {card:acc} nicht ausspielen, solange du eine erlaubte Karte hast",
    "refusal.banned_until": "du kannst {card:acc} noch nicht ausspielen, solange du eine erlaubte Karte hast",
    "refusal.called_suit": (
        "du kannst {card:acc} nicht ausspielen: Im ersten Stich darfst du die gerufene Farbe nur mit der "
        "gerufenen Karte anspielen"
    ),
    "refusal.banned_on_first_trick": (
        "du kannst {card:acc} im ersten Stich nicht spielen, solange du eine erlaubte Karte hast"
    ),
    "refusal.cannot_meld": "du kannst „{meld}“ nicht melden: Dir fehlen die Karten dafür",
    "refusal.meld_spoilt": "du kannst „{meld}“ nicht melden: Du hast eine Karte, die dabei fehlen muss",
    "refusal.meld_repeated": "du kannst „{meld}“ nicht melden: Diese Karten hast du schon gemeldet",
    "refusal.meld_too_late": "du kannst „{meld}“ nur vor deiner ersten Karte melden",
    "refusal.meld_not_on_lead": "du kannst „{meld}“ nur melden, wenn du ausspielst",
    "refusal.meld_unplayable": "du kannst „{meld}“ nicht melden: Du darfst jetzt keine dieser Karten spielen",
    "refusal.bound_by_meld": "du hast „{meld}“ gemeldet, also musst du eine dieser Karten spielen",
    "refusal.cannot_swap": "du kannst nicht tauschen: Dir fehlt {card:the}",
    "refusal.no_swap_for_card": "du kannst nicht tauschen: Gegen {card:acc} lässt sich keine Karte tauschen",
    "refusal.swap_too_early": "du kannst erst tauschen, wenn deine Partei einen Stich gemacht hat",
    "refusal.swap_too_late": "du kannst nicht tauschen: Die aufgedeckte Karte ist schon gezogen",
    "refusal.swap_not_on_lead": "du kannst nur tauschen, wenn du ausspielst",
    "refusal.swap_closed": "du kannst nicht tauschen: Der Talon ist zugedreht",
    "refusal.cannot_close": "du kannst nur zudrehen, wenn du ausspielst",
    "refusal.closed_already": "der Talon ist schon zugedreht",
    "refusal.stock_gone": "du kannst nicht zudrehen: Der Talon ist aufgebraucht",
    "refusal.passed_face_down": "was ein anderer Spieler weitergibt, bleibt verdeckt: Gib dafür None an",
    "refusal.turn_needed": "wer {card:acc} hat, ist als Nächster dran: Nenne diesen Platz mit turn",
    "refusal.wrong_turn": "Platz {seat} kann nicht als Nächster dran sein",
    "refusal.no_such_action": "eine Aktion muss eine Zahl von 0 bis {last} sein, nicht {action}",
    "refusal.in_row": "Zeile {row}: {problem}",
    "refusal.nothing_to_undo": "es gibt keinen Zug zum Zurücknehmen",
    "refusal.deal_not_over": "das laufende Spiel ist noch nicht zu Ende",
    "refusal.match_over": "die Partie ist zu Ende",
    # Advice.
    "advice.play": "spielt allein; du hast {length} und {strength} auf der Hand",
    "advice.pass": "passt; du hast {length} und {strength} auf der Hand",
    "advice.bids": "bietet {bid}; du hast {length} und {strength} auf der Hand",
    "advice.holds": "hält {bid}, mit {length:dat} und {strength:dat} auf der Hand",
    "advice.double": "kontriert, mit {length:dat} und {strength:dat} auf der Hand",
    "advice.redouble": "rekontriert, mit {length:dat} und {strength:dat} auf der Hand",
    "advice.throws_in": "lässt neu geben; du hast {length} und {strength} auf der Hand",
    "advice.announces": "sagt „{word}“ an; du hast {length} und {strength} auf der Hand",
    "advice.names_trump": "macht {suit} zum Trumpf, und davon hast du {count}",
    "advice.calls_unseen": "ruft eine Karte, die dir fehlt: Wer sie hat, ist dein Partner",
    "advice.calls_known": "ruft eine Karte, deren Besitzer du kennst: Er wird dein Partner",
    "advice.calls_own": "ruft eine deiner eigenen Karten, also spielst du allein",
    "advice.calls_nobody": "ruft eine Karte, die niemand hat, also spielst du allein",
    "advice.gives": "gibt {card:acc} weiter",
    "advice.gives_points": "gibt {card:acc} ({points}) weiter",
    "advice.melds": "zeigt {cards} für eine Meldung im Wert von {value}",
    "advice.swaps": "nimmt die aufgedeckte Karte, {took:acc}, und legt dafür {gave:acc} hin",
    "advice.closes": "beendet das Ziehen, mit {length:dat} und {strength:dat} auf der Hand",
    "advice.banks": "drückt {points}",
    "advice.lays_aside": "legt {card:acc} ab",
    "advice.voids": "drückt {points} und macht dich in {suit:dat} frei",
    "advice.excuses": "kann den Stich nicht machen, schont aber deine übrigen Karten",
    "advice.excuses_last": "ist deine letzte Karte und kann den Stich nicht machen",
    "advice.last_card": "ist deine letzte Karte",
    "advice.supports": "gibt {points} zu, während dein Partner den Stich hat",
    "advice.under_own": "spielt {card:acc}, während deine eigene Karte vorn liegt",
    "advice.trails": "gibt {points} zu, während ein Gegner den Stich hat",
    "advice.ducks": "bleibt mit {card:dat} darunter und gibt {points} in den Stich",
    "advice.follows": "gibt {points} zu, während ein Spieler unbekannter Partei den Stich hat",
    "advice.leaves": "überlässt einem Spieler unbekannter Partei {points}",
    "advice.loses": "gibt einen Stich mit {points:dat} ab",
    "advice.dodges": "überlässt einem Gegner {points}",
    "advice.takes": "kassiert {points} mit {card:dat}",
    "advice.secures": "macht den Stich mit {card:dat}, und niemand kommt mehr darüber",
    "advice.leads": "spielt {card:acc} aus, es geht um {points}",
    "advice.overtakes": "übernimmt mit {card:dat}, es geht um {points}",
    # The same where cards have no points.
    "advice.trick.leads": "spielt {card:acc} aus",
    "advice.trick.takes": "macht den Stich mit {card:dat}",
    "advice.trick.overtakes": "übernimmt mit {card:dat}",
    "advice.trick.supports": "gibt {card:acc} zu, während dein Partner den Stich hat",
    "advice.trick.concedes": "gibt {card:acc} zu, während ein Gegner den Stich hat",
    "advice.trick.follows": "gibt {card:acc} zu, während ein Spieler unbekannter Partei den Stich hat",
    # Phrases that go into advice. Points and tricks keep their 0, since nobody says "mit keinen Punkten".
    "phrase.trumps": counted("Trumpf", "Trümpfe", "keine Trümpfe"),
    "phrase.suit_trumps": counted("Trumpf", "Trümpfe", "keine Trümpfe"),
    "phrase.cards": counted("Karte", "Karten", "keine Karten"),
    "phrase.top_cards": counted(
        "Spitzenkarte in Nebenfarben",
        "Spitzenkarten in Nebenfarben",
        "keine Spitzenkarte in Nebenfarben",
    ),
    "phrase.tricks": counted("Stich", "Stiche"),
    "phrase.penalty_points": counted("Strafpunkt", "Strafpunkte"),
    "phrase.points": counted("Punkt", "Punkte"),
    "phrase.card_points": counted("Auge", "Augen"),
    "phrase.penalty": "{points} Abzug",
    "phrase.bonus": "{points} Bonus",
    "phrase.of_suit": "{cards} in {suit:dat}",
    "phrase.excuse": "der Narr",
    "phrase.plain_card": "eine Farbkarte",
    "phrase.dummys_card": "{card:the} vom Dummy",
    "phrase.only_trump": "dein einziger Trumpf",
    "phrase.lowest_trump": "dein niedrigster Trumpf",
    "phrase.highest_trump": "dein höchster Trumpf",
    "phrase.some_trump": "ein Trumpf",
    "phrase.only_tarot_trump": "dein einziger Trumpf",
    "phrase.lowest_tarot_trump": "dein niedrigster Trumpf",
    "phrase.highest_tarot_trump": "dein höchster Trumpf",
    "phrase.some_tarot_trump": "ein Trumpf",
    "phrase.only_of_suit": "deine einzige {suit:stem}-Karte",
    "phrase.lowest_of_suit": "deine niedrigste {suit:stem}-Karte",
    "phrase.highest_of_suit": "deine höchste {suit:stem}-Karte",
    "phrase.some_of_suit": "eine mittlere {suit:stem}-Karte",
    "phrase.and": "{reason}; {fact}",
    "phrase.may_call": "an rufbaren Karten hast du {held} von {count}",
    "phrase.would_need": "deine Partei bräuchte {points}",
    "phrase.now": "du liegst {standing}",
    "phrase.then": "du liegst dann {standing}",
    "phrase.under_bid": "{tricks} unter deiner Ansage von {bid}",
    "phrase.on_bid": "genau bei deiner Ansage von {bid}",
    "phrase.over_bid": "{tricks} über deiner Ansage von {bid}",
    "phrase.side_now": "deine Partei liegt {standing}",
    "phrase.side_then": "deine Partei liegt dann {standing}",
    "phrase.under_side_bid": "{tricks} unter ihrer Ansage von {bid}",
    "phrase.on_side_bid": "genau bei ihrer Ansage von {bid}",
    "phrase.over_side_bid": "{tricks} über ihrer Ansage von {bid}",
    "plan.bids_nil": "das ist eine Null, du darfst also keinen Stich machen",
    "plan.nil": "du spielst auf deine Null",
    "plan.breaks_nil": "damit ist deine Null verloren",
    "plan.covers_nil": "deckt die Null deines Partners",
    "plan.attacks_nil": "lässt den Stich bei der Null eines Gegners",
    "plan.contract": "zum Kontrakt deiner Partei: noch {tricks}",
    "plan.contract_met": "damit erfüllt deine Partei den Kontrakt",
    "plan.defence": "um den Kontrakt zu schlagen: noch {tricks}",
    "plan.defence_met": "damit ist der Kontrakt geschlagen",
    "plan.moon": "spielt auf einen Durchmarsch",
    "plan.moon_threat": "einem Gegner kann ein Durchmarsch gelingen",
    "plan.stops_moon": "verhindert den Durchmarsch eines Gegners",
    "plan.slam": "spielt auf alle Stiche",
    "advice.win_chance": "Gewinnchance {figure}",
    "advice.payoff": "Ertrag {figure}",
    "advice.match_chance": "Gewinnchance in der Partie {figure}",
    # What a move risks, keeps or gives away.
    "phrase.quoted": "„{word}“",
    "phrase.both": "{first} und {second}",
    "phrase.either": "{first} oder {second}",
    "phrase.in_trumps": "Trumpf",
    "phrase.in_tarot_trumps": "Trumpf",
    "phrase.higher_cards": counted("höhere Karte", "höhere Karten", "keine höhere Karte"),
    "phrase.lower_cards": counted("niedrigere Karte", "niedrigere Karten", "keine niedrigere Karte"),
    "phrase.risks": "kann noch gegen {cards} verlieren",
    "phrase.keeps": "behält {card:acc}",
    "phrase.keeps_two": "behält {card:acc} und {other:acc}",
    "phrase.keeps_many": "behält {cards} in {suit:dat}",
    "phrase.keeps_none": "danach hast du {suit:no} mehr",
    "phrase.dummy_keeps_none": "danach hat der Dummy {suit:no} mehr",
    "phrase.gives_up_top": "gibt eine Karte her, über die in {suit:dat} kein anderer kommt",
    "phrase.shows_side": "verrät, dass du der Partner des Alleinspielers bist",
    "phrase.shows_alone": "verrät, dass du allein spielst",
    "phrase.draws_turn_up": "du ziehst dann die aufgedeckte Karte, {card:acc}",
    "phrase.leaves_turn_up": "ein anderer zieht dann die aufgedeckte Karte, {card:acc}",
    "phrase.you_hold": "du hast {cards}",
    "phrase.outranked": "in ihrer Farbe gibt es {cards}",
    "phrase.declares": "die Meldung heißt „{meld}“",
    "phrase.bids_total": "die Ansagen ergeben dann {total} bei {tricks:dat}",
    "phrase.pass_throws_in": "das Spiel ist dann eingepasst",
    "phrase.pass_leaves_open": "überlässt das Spiel den anderen",
    "phrase.pass_must_play": "als Geber musst du dann trotzdem spielen",
    "phrase.pass_settles": "ein anderer ist dann Alleinspieler",
    "phrase.pass_may_bid_later": "das Bieten geht weiter",
    "phrase.pass_ends_auction": "damit endet das Bieten",
    "phrase.doubled": "{bid} kontriert",
    "phrase.redoubled": "{bid} rekontriert",
    "phrase.takes_stock": "du würdest {cards} aus dem Talon aufnehmen",
    "phrase.stock_for": "du würdest auf {cards} aus dem Talon verzichten, der trotzdem für dich zählt",
    "phrase.stock_against": "du würdest auf {cards} aus dem Talon verzichten, der gegen dich zählt",
    "phrase.bid_value": "in der Wertung zählt dieses Gebot {value}",
    # Seats and their sides.
    "seat.number": "Spieler {seat}",
    "seat.you": "du",
    "role.soloist": "Alleinspieler",
    "role.partner": "Partner",
    "role.dummy": "Dummy",
    "role.defender": "Gegenspieler",
    "role.ally": "Gegenspieler",
    "role.sitting_out": "setzt aus",
    "role.team": "Team {number}",
    "role.unknown": "?",
    # Events.
    "phrase.unseen_card": "eine Karte",
    **by_person("event.dealt", "{name} gibt.", "Du gibst."),
    "event.turn_up": "Aufgedeckt ist {card}.",
    "event.trump": "{suit:is} Trumpf.",
    "event.carried": "{label}: {amounts}.",
    **by_person("event.passed", "{name} passt.", "Du passt."),
    **by_person("event.bid", "{name} bietet „{word}“.", "Du bietest „{word}“."),
    **by_person("event.double", "{name} kontriert.", "Du kontrierst."),
    **by_person("event.redouble", "{name} rekontriert.", "Du rekontrierst."),
    **by_person("event.said", "{name} sagt „{word}“.", "Du sagst „{word}“."),
    **by_person("event.bid_tricks", "{name} sagt {tricks} an.", "Du sagst {tricks} an."),
    **by_person("event.announced", "{name} sagt „{word}“ an.", "Du sagst „{word}“ an."),
    **by_person("event.announced_nothing", "{name} sagt nichts an.", "Du sagst nichts an."),
    **by_person("event.sat_out", "{name} setzt aus.", "Du setzt aus."),
    **by_person("event.drew", "{name} zieht {card:acc}.", "Du ziehst {card:acc}."),
    **by_person("event.discarded", "{name} drückt {card:acc}.", "Du drückst {card:acc}."),
    **by_person("event.trump_named", "{name} macht {suit} zum Trumpf.", "Du machst {suit} zum Trumpf."),
    **by_person("event.card_called", "{name} ruft {card:acc}.", "Du rufst {card:acc}."),
    **by_person(
        "event.card_passed",
        "{name} gibt {card:acc} an {to} weiter.",
        "Du gibst {card:acc} an {to} weiter.",
        "{name} gibt {card:acc} an dich weiter.",
    ),
    **by_person(
        "event.received",
        "{name} bekommt von {to} {cards:acc}.",
        "Du bekommst von {to} {cards:acc}.",
        "{name} bekommt von dir {cards:acc}.",
    ),
    **by_person("event.holder_found", "{name} hat {card:acc}.", "Du hast {card:acc}."),
    **by_person(
        "event.melded",
        "{name} meldet „{meld}“ und zeigt {cards:acc}.",
        "Du meldest „{meld}“ und zeigst {cards:acc}.",
    ),
    **by_person(
        "event.swapped",
        "{name} tauscht {gave:acc} gegen {took:acc}.",
        "Du tauschst {gave:acc} gegen {took:acc}.",
    ),
    **by_person("event.closed", "{name} dreht zu.", "Du drehst zu."),
    **by_person("event.played", "{name} spielt {card:acc}.", "Du spielst {card:acc}."),
    **by_person(
        "event.partner",
        "{name} spielt {card:acc} und ist also Partner des Alleinspielers.",
        "Du spielst {card:acc} und zeigst damit, dass du Partner des Alleinspielers bist.",
    ),
    **by_person(
        "event.no_partner",
        "{name} spielt {card:acc} und hat also keinen Partner.",
        "Du spielst {card:acc} und zeigst damit, dass du keinen Partner hast.",
    ),
    **by_person("event.trick_won", "{name} macht den Stich.", "Du machst den Stich."),
    **by_person(
        "event.points_won",
        "{name} macht den Stich mit {points:dat}.",
        "Du machst den Stich mit {points:dat}.",
    ),
    **by_person(
        "event.pip_paid",
        "{name} gibt {card:acc} als Ersatz für den Narren an {to}.",
        "Du gibst {card:acc} als Ersatz für den Narren an {to}.",
        "{name} gibt dir {card:acc} als Ersatz für den Narren.",
    ),
    **by_person("event.hand_shown", "{name} zeigt {cards:acc}.", "Du zeigst {cards:acc}."),
    "event.scored": "Wertung: {scores}.",
    "event.scored_low": "Wertung (die niedrigste gewinnt): {scores}.",
    "event.discards_counted": "Gedrückt: {cards}.",
    "event.stock_counted": "Im Talon: {cards}.",
    # How a deal ended.
    "result.soloist": "Alleinspieler",
    "result.takers": "Alleinspieler und Partner",
    "result.allies": "Gegenpartei",
    "result.defender": "Gegenspieler",
    "result.defenders": "Gegenpartei",
    "result.of_seats": "{names}: {figure}",
    "result.tricks": counted("Stich", "Stiche"),
    "result.needed": "nötig {count}",
    "result.bid": "angesagt {count}",
    "result.melds": "gemeldet {count}",
    "result.between_sides": "; ",
    "result.won.one": "{names} gewinnt.",
    "result.won.several": "{names} gewinnen.",
    "result.won.you": "Du gewinnst.",
    "result.won.you_with": "Du gewinnst zusammen mit {names}.",
    "result.won.draw": "Das Spiel endet unentschieden.",
    "result.all_passed": "Alle haben gepasst, also werden die Karten zusammengeworfen.",
    "result.thrown_in": "Die Karten werden zusammengeworfen.",
    "result.ended_early": "Das Spiel endet vorzeitig.",
    # A prompt.
    "prompt.watching": "Du schaust zu.",
    "prompt.alone": "Du spielst für dich.",
    "prompt.partners": "Du spielst mit {names}.",
    "prompt.no_soloist": "Es gibt noch keinen Alleinspieler.",
    "prompt.soloist_is": "{name} ist Alleinspieler.",
    "prompt.soloist": "Du bist Alleinspieler.",
    "prompt.partner": "{name} ist Alleinspieler, und du bist der Partner.",
    "prompt.secret_partner": "{name} ist Alleinspieler. Du hast {card:acc}, bist also der geheime Partner.",
    "prompt.allies": "{name} ist Alleinspieler, und du spielst mit {names} dagegen.",
    "prompt.defender": "{name} ist Alleinspieler, und du spielst dagegen.",
    **by_person(
        "prompt.partner_is", "Partner des Alleinspielers ist {partner}.", "Dein Partner ist {partner}."
    ),
    **by_person(
        "prompt.partner_holds",
        "Wer {card:acc} hat, ist Partner des Alleinspielers.",
        "Wer {card:acc} hat, ist dein Partner.",
    ),
    **by_person("prompt.no_partner", "Der Alleinspieler hat keinen Partner.", "Du hast keinen Partner."),
    **by_person("prompt.needs", "Der Alleinspieler braucht {points}.", "Du brauchst {points}."),
    **by_person(
        "prompt.side_needs",
        "Die Partei des Alleinspielers braucht {points}.",
        "Deine Partei braucht {points}.",
    ),
    "prompt.own_bid": "Du hast {tricks} angesagt und bisher {taken} gemacht.",
    "prompt.game_is": "Gespielt wird „{word}“.",
    **by_person("prompt.standing", "{name} hat {bid} geboten.", "Du hast {bid} geboten."),
    "prompt.contract": "Der Kontrakt ist {bid}.",
    **by_person(
        "prompt.dummy", "Dummy ist {name}.", "Du bist der Dummy, also wählt der Alleinspieler deine Karten."
    ),
    "prompt.vulnerable": "In Gefahr: {names}.",
    **by_person("prompt.closed", "{name} hat zugedreht.", "Du hast zugedreht."),
    "prompt.lowest_wins": "Die niedrigste Wertung gewinnt.",
    "prompt.carry": "Du hast {amount} in dieses Spiel mitgebracht ({label}).",
    "prompt.next_carry": "Du nimmst {amount} ins nächste Spiel mit ({label}).",
    # Whom the table is waiting for.
    "waiting.bidding": "{name} ist mit dem Bieten dran.",
    "waiting.discarding": "{name} muss noch drücken.",
    "waiting.playing": "{name} ist an der Reihe.",
    "waiting.passing": "{name} muss noch Karten weitergeben.",
    "waiting.calling": "{name} muss noch eine Karte rufen.",
    "waiting.naming_trump": "{name} muss noch den Trumpf bestimmen.",
    "waiting.declaring": "{name} muss noch wählen.",
    "waiting.announcing": "{name} muss noch ansagen oder passen.",
    # What the seat to move must do, and why.
    "task.offer": "Sag „{word}“, um Alleinspieler zu werden, oder passe.",
    "task.first_bid": "Sag {words}, um Alleinspieler zu werden, oder passe.",
    "task.stuck": "Alle anderen haben gepasst, also musst du {words} sagen.",
    "task.hold": "Sag „{word}“, um „{bid}“ zu halten, oder passe.",
    "task.only_pass": "Dir steht kein Gebot offen, also musst du passen.",
    "task.bid_names_trump": "Die genannte Farbe wird Trumpf.",
    "task.would_need": "Der Alleinspieler braucht {points}.",
    "task.open_bidding": "Biete oder passe: Wer am höchsten bietet, wird Alleinspieler.",
    "task.outbid": "Überbiete „{bid}“ oder passe: Wer am höchsten bietet, wird Alleinspieler.",
    "task.bid_or_pass": "Biete oder passe. Wer passt, darf später noch bieten.",
    "task.bid_higher": "Biete höher oder passe.",
    "task.no_higher_bid": "Dir steht kein höheres Gebot offen.",
    "task.double": "Du darfst „{word}“ sagen und so den Einsatz erhöhen.",
    "task.bid_limits_call": "Vom Gebot hängt ab, welche Karte der Alleinspieler rufen darf.",
    "task.bid_is_target": "Ein Gebot ab {first} nennt die Punkte, die die Partei des Alleinspielers braucht.",
    "task.stock_for": "Bei „{bid}“ bleibt der Talon verdeckt und zählt für den Alleinspieler.",
    "task.stock_against": "Bei „{bid}“ zählt der Talon gegen den Alleinspieler.",
    "task.alone": "Mit „{word}“ spielst du ohne deinen Partner.",
    "task.throw_in": "Mit deinem Blatt darfst du „{word}“ sagen und neu geben lassen.",
    "task.bid_tricks": "Sag an, wie viele Stiche du machen wirst.",
    "task.not_even": "Als Geber darfst du die Summe der Ansagen nicht auf {count} bringen.",
    "task.side_may_not_exceed": "Deine Partei darf zusammen höchstens {count} ansagen.",
    "task.name_trump": "Bestimme die Trumpffarbe.",
    "task.call": (
        "Ruf eine Karte. Wer sie hat, ist dein geheimer Partner; hast du sie selbst, spielst du allein."
    ),
    "task.call_names_trump": "Ihre Farbe wird Trumpf.",
    "task.declare": "Sag {words}.",
    "task.announce": "Sag „{word}“ an oder passe. Deine Ansage ist für die Wertung verbindlich.",
    "task.announce_and_lead": (
        "Sag „{word}“ an oder passe. Wenn du ansagst, spielst du aus, und die Ansage ist für die Wertung "
        "verbindlich."
    ),
    "task.pass_cards": "Gib {cards} an {name} weiter.",
    "task.discard": "Drücke {cards}. Was du drückst, zählt für deine Partei.",
    "task.discard_for_nobody": "Lege {cards} ab.",
    "task.must_keep": "Du darfst {cards:not} drücken.",
    "task.lead": "Du spielst aus: Jede Karte ist erlaubt.",
    "task.lead_limited": "Du spielst aus.",
    "task.dummy_leads": "Der Dummy spielt aus: Wähle seine Karte.",
    "task.dummy_follows": "Wähle die Karte des Dummys.",
    "task.dummy_may": "Er darf {anything} spielen.",
    "task.dummy_must": "Er muss {cards:acc} spielen.",
    "task.any_card": "eine beliebige Karte",
    "task.another_card": "eine andere Farbe",
    "task.no_duty": "Du musst nicht bedienen und darfst {anything} spielen.",
    "task.no_suit_yet": "Es ist noch keine Farbe angespielt, also darfst du {anything} spielen.",
    "task.follow": "{suit:is} angespielt, also musst du bedienen.",
    "task.follow_and_win": "{suit:is} angespielt, also musst du bedienen und überbieten.",
    "task.follow_trump": "{trumps:is} angespielt, also musst du bedienen.",
    "task.follow_higher": "{trumps:is} angespielt, also musst du einen höheren Trumpf spielen.",
    "task.trump": "Du hast {suit:no}, also musst du stechen.",
    "task.overtrump": "Du hast {suit:no}, also musst du überstechen.",
    "task.follow_or_trump": (
        "{suit:is} angespielt, also musst du bedienen oder den Stich mit Trumpf übernehmen."
    ),
    "task.no_undertrump": "Du hast {suit:no}, also darfst du alles spielen, nur nicht untertrumpfen.",
    "task.only_top_trump": "Den höchsten Trumpf musst du nie zugeben, also darfst du {anything} spielen.",
    "task.partner_winning": (
        "Du hast {suit:no} und der Stich gehört deinem Partner, also darfst du {anything} spielen."
    ),
    "task.void": "Du hast {suit:no}, also darfst du {anything} spielen.",
    "task.void_without_trumps": "Du hast weder {suit} noch Trumpf, also darfst du {anything} spielen.",
    "task.no_trumps": "Du hast {trumps:no}, also darfst du {anything} spielen.",
    "task.excuse": "Stattdessen darfst du auch {card:acc} spielen.",
    "task.must_open": "Die erste Karte muss {card:the} sein.",
    "task.banned": "Du darfst jetzt {cards:not} spielen, weil du andere Karten hast.",
    "task.banned_until": "Du darfst {cards:not} ausspielen, solange niemand {until} gespielt hat.",
    "task.banned_on_first_trick": "Im ersten Stich darfst du {cards:not} spielen.",
    "task.called_suit": (
        "Du darfst {cards:not} ausspielen: Nur die gerufene Karte darf ihre Farbe eröffnen."
    ),
    "task.meld": "Du darfst vorher {melds} melden.",
    "task.meld_binds": "Nach {melds} musst du eine der gemeldeten Karten spielen.",
    "task.bound": "Du hast gemeldet, also musst du {cards:acc} spielen.",
    "task.swap": "Du darfst vorher {gave:acc} gegen die aufgedeckte Karte, {took:acc}, tauschen.",
    "task.close": "Du darfst vorher zudrehen, dann zieht niemand mehr.",
    # How a match stands.
    "match.wins": "Gewonnene Spiele: {wins}.",
    "match.totals": "Gesamtstand: {scores}.",
    "match.totals_to_target": "Gesamtstand in der Partie bis {target}: {scores}.",
    **by_person("match.resigned", "{name} hat aufgegeben.", "Du hast aufgegeben."),
    "match.won.one": "{names} gewinnt die Partie.",
    "match.won.several": "{names} gewinnen die Partie.",
    "match.won.you": "Du gewinnst die Partie.",
    "match.won.you_with": "Du gewinnst die Partie zusammen mit {names}.",
    "match.won.draw": "Die Partie endet unentschieden.",
    # The picture's labels.
    "picture.points": "Punkte: {points}",
    "picture.bid": "sagt: {bid}",
    "picture.tricks": "Stiche: {count}",
    "picture.melds": "gemeldet: {value}",
    "picture.carry": "{label}: {amount}",
    "picture.score": "Wertung: {score}",
    "picture.called": "gerufen: {card}",
    "picture.announced": "angesagt: {words}",
    "picture.passing": "Karten an {name}",
    "picture.stock": "Talon: {count}",
    "picture.closed": "zugedreht: {count}",
    "picture.contract": "Kontrakt: {bid}",
    "picture.vulnerable": "in Gefahr",
    "picture.left_out": "beiseite: {count}",
    "picture.target": "Ziel: {points}",
    "picture.trump": "Trumpf: {suit}",
    "picture.last_trick": "letzter Stich",
    # The letter in the corner of a card. The Reiter has the C of "Cavall", since a typed R is the king.
    "corner.A": "A",
    "corner.J": "B",
    "corner.N": "C",
    "corner.Q": "D",
    "corner.K": "K",
    # The terminal.
    "terminal.partner": "Partner {seat}",
    "terminal.deal": "Spiel {number}",
    "terminal.turn_up": "Aufgedeckt: {card}",
    "terminal.stock": "Talon: {cards}",
    "terminal.closed": "Talon: zugedreht",
    "terminal.called": "Gerufen: {card}",
    "terminal.announced": "Angesagt: {words}",
    "terminal.left_out": "Nicht im Spiel: {cards}",
    "terminal.points": "Punkte: {points}",
    "terminal.table": "Auf dem Tisch: {cards}",
    "terminal.holds": "{name} hat: {cards}",
    "terminal.you_hold": "Du hast: {cards}",
    "terminal.nothing": "nichts",
    "terminal.trick": "Stich {number}",
    "terminal.unfinished": "Das Spiel ist noch nicht zu Ende: {name} ist an der Reihe.",
    "terminal.claimed": "Laut Aufzeichnung macht die Partei des Alleinspielers {tricks}.",
    "terminal.your_hand": "Dein Blatt",
    "terminal.dummys_hand": "Das Blatt des Dummys",
    "terminal.only_marked": "Du darfst nur die Karten mit * wählen.",
    "terminal.before_card": "Vor deiner Karte darfst du auch wählen",
    "terminal.choices": "Zur Wahl",
    "terminal.column_bid": "Gebot",
    "terminal.column_tricks": "Stiche",
    "terminal.column_melds": "gemeldet",
    "terminal.column_points": "Punkte",
    "terminal.column_side_points": "Parteipunkte (bekannt)",
    "terminal.column_total": "Partie",
    "terminal.column_side": "Rolle",
    "terminal.guide_several": "Wähle die Karten einzeln oder zusammen, zum Beispiel 1 2.",
    "terminal.ask_bidding": "Dein Gebot",
    "terminal.ask_discarding": "Du drückst",
    "terminal.ask_playing": "Deine Karte",
    "terminal.ask_passing": "Du gibst weiter",
    "terminal.ask_calling": "Du rufst",
    "terminal.ask_naming_trump": "Deine Trumpffarbe",
    "terminal.ask_declaring": "Deine Wahl",
    "terminal.ask_announcing": "Deine Ansage",
    "terminal.range": "{first} bis {last}",
    "terminal.help": (
        "Gib die Nummer oder den Namen eines Zuges ein; oder Tipp, zurück,\n"
        "speichern [DATEI], Hilfe oder beenden."
    ),
    "terminal.number": "Wähle eine Nummer von 1 bis {last}.",
    "terminal.too_many": "Wähle höchstens {count}.",
    "terminal.no_undo": "Du hast in diesem Spiel keinen Zug zum Zurücknehmen.",
    "terminal.undone": "Zurückgenommen: {move}",
    "terminal.move": "Zug",
    "terminal.payoff": "Ertrag",
    "terminal.chance": "Chance",
    "terminal.match_chance": "Partie",
    "terminal.expected": "Punkte",
    "terminal.why": "Wirkung",
    "terminal.review": (
        "Analyse ({name}). Entscheidungen: {choices}; wie Expert: {agreed}; Fehler: {mistakes}."
    ),
    "terminal.mistake": "{moment}: kostete {loss} Ertrag, plus/minus {error}",
    "terminal.played": "  gespielt: {move} ({figure}): {why}",
    "terminal.better": "  besser: {move} ({figure}): {why}",
    "terminal.worst": "Der teuerste Fehler: {move}. {moment}.",
    "terminal.leading_trick": "Stich {number}, beim Ausspielen",
    "terminal.in_trick": "Stich {number}, nach {cards}",
    "terminal.in_bidding": "Beim Bieten",
    "terminal.in_discarding": "Beim Drücken",
    "terminal.in_passing": "Beim Weitergeben",
    "terminal.in_calling": "Beim Rufen",
    "terminal.in_naming_trump": "Bei der Trumpfwahl",
    "terminal.in_declaring": "Bei der Wahl des Spiels",
    "terminal.in_announcing": "Bei der Ansage",
    "terminal.offer_review": "Gib „Analyse“ ein, um dieses Spiel durchzugehen.",
    "terminal.ask_review": "Gib „Analyse“ ein, um das Spiel durchzugehen, oder beende mit Enter",
    "terminal.no_review": "Noch ist kein Spiel zu Ende.",
    "terminal.saved": "Gespeichert. Zum Weiterspielen: trickcore play --resume {path}",
    "terminal.saved_over": "Gespeichert. Zum Ansehen: trickcore replay {path}",
    "terminal.open_quote": "Dem Dateinamen fehlt das schließende Anführungszeichen.",
    "terminal.not_saved": "Speichern unter {path} nicht möglich: {reason}",
    "terminal.exists": "Die Datei gibt es schon",
    "terminal.resume_or_overwrite": (
        "Nenne eine andere Datei oder ergänze --overwrite. Zum Weiterspielen: trickcore play --resume {path}"
    ),
    "terminal.save_elsewhere": "Nenne mit --save eine andere Datei.",
    "terminal.record": "Speichere diesen Text in einer Datei, um später weiterzuspielen:",
    # What a player may type there.
    "command.hint": "tipp",
    "command.review": "analyse",
    "command.yes": "ja, j",
    "command.undo": "zurück, zurueck, zuruck",
    "command.save": "speichern",
    "command.quit": "beenden, ende",
    "command.help": "hilfe",
}
