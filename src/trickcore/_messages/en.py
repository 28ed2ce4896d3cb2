"""English. To add a language, copy this file under that language's code and translate it."""

from trickcore._messages import Text


def _counted(one: str, many: str) -> Text:
    return lambda count: f"{count or 'no'} {one if count == 1 else many}"


TEXTS: dict[str, Text] = {
    # Cards and bids. A player may type any language's word for a bid.
    "suit.coins": "coins",
    "suit.cups": "cups",
    "suit.swords": "swords",
    "suit.batons": "batons",
    "suit.diamonds": "diamonds",
    "suit.hearts": "hearts",
    "suit.spades": "spades",
    "suit.clubs": "clubs",
    "suit.trumps": "trumps",
    "rank.ace": "ace",
    "rank.knave": "knave",
    "rank.knight": "knight",
    "rank.queen": "queen",
    "rank.king": "king",
    "rank.jack": "jack",
    "rank.french_queen": "queen",
    "card.of_suit": "{rank} of {suit}",
    "card.trump": "trump {number}",
    "card.fool": "fool",
    "bid.play": "play",
    "bid.pass": "pass",
    # Names that mean no card, or more than one.
    "parsing.too_long": "this text has {length:,} characters, and the limit is {limit:,}",
    "parsing.unknown": "{typed} is not a card",
    "parsing.near_miss": "{typed} is not a card; did you mean {card!r}?",
    "parsing.not_in_deck": "{card} is not in this deck{note}",
    "parsing.listed_twice": "{card} is listed twice",
    "parsing.ambiguous_letter": (
        "the suit letter C is ambiguous (cups or clubs): write the suit out, or use a deck's parse()"
    ),
    "parsing.ambiguous_ten": (
        "10 with 'oro' is ambiguous: it is the knave of coins in Spanish, but the king in Italian"
    ),
    "parsing.ambiguous_queen": (
        "{typed} is not in this deck, and is ambiguous: some players mean the {knave}, and others the "
        "{knight}"
    ),
    "parsing.ambiguous_trump": (
        "{typed} is ambiguous: it is trump {italian} in Italian decks but trump {rider} in "
        "Rider-Waite-Smith decks, so give its number"
    ),
    # Refusals. A key that is the value of a Reason is that reason's usual text.
    "refusal.game_over": "the game is over",
    "refusal.out_of_turn": "it is not your turn",
    "refusal.bid_expected": "the bidding is still open: say play or pass",
    "refusal.card_expected": "a card is needed now",
    "refusal.not_in_hand": "{card} is not in your hand",
    "refusal.must_follow_suit": "you cannot play {card}: you must follow suit with {suit}",
    "refusal.must_trump": "you cannot play {card}: with no {suit}, you must play a trump",
    "refusal.must_overtrump": "you cannot play {card}: you must beat the best trump on the table",
    "refusal.cannot_discard": "you cannot discard {card}: kings, high trumps and the Fool stay in the hand",
    "refusal.already_seen": "{card} has already been seen elsewhere",
    "refusal.revoke": "{card} exposes a revoke: an earlier play showed that this hand cannot hold it",
    "refusal.no_such_deal": (
        "no deal allows {card} here: some hand would need too many cards, or cards that it cannot hold"
    ),
    "refusal.face_down": "another seat's discard is face down: pass None for it",
    "refusal.wrong_draw": "this move brings {needed} unseen cards into the hand, but drew lists {given}",
    "refusal.wrong_hands_shown": "this move shows the hands of seats {needed}, but shown has {given}",
    "refusal.part_of_hand_shown": (
        "shown must list the whole hand of seat {seat}, with the turn-up if it drew that"
    ),
    "refusal.word_expected": "a word is needed now: say one of {words}",
    "refusal.bid_too_low": "you cannot bid {bid}: a bid must beat {standing}",
    "refusal.bid_not_open": "you cannot bid {bid} until somebody has bid {needs}",
    "refusal.bids_would_be_even": (
        "you cannot bid {bid}: the dealer may not make the bids add up to the tricks"
    ),
    "refusal.cannot_call": "you cannot call {card}: your bid does not allow that card",
    "refusal.must_keep": "you cannot discard {card}: it must stay in the hand",
    "refusal.must_open": "you cannot play {card}: the first lead is {opening}",
    "refusal.banned": "you cannot lead {card} while you hold a card that may be led",
    "refusal.banned_until": "you cannot lead {card} yet, while you hold a card that may be led",
    "refusal.banned_on_first_trick": (
        "you cannot play {card} to the first trick while you have another legal card"
    ),
    "refusal.passed_face_down": "another seat's passed card is face down: pass None for it",
    "refusal.turn_needed": "whoever holds {card} moves next: name that seat with turn",
    "refusal.wrong_turn": "seat {seat} cannot be the next to move",
    "refusal.no_such_action": "an action must be from 0 to {last}, not {action}",
    "refusal.in_row": "row {row}: {problem}",
    "refusal.nothing_to_undo": "there is no move to undo",
    "refusal.deal_not_over": "the current deal is not over",
    "refusal.match_over": "the match is over",
    # Advice: what a move does.
    "advice.play": "plays alone, with {trumps} and {points} in hand",
    "advice.pass": "passes, with {trumps} and {points} in hand",
    "advice.banks": "banks {points}",
    "advice.voids": "banks {points} and empties your {suit}",
    "advice.excuses": "cannot win the trick, but keeps the rest of your hand",
    "advice.excuses_last": "is your last card, and cannot win the trick",
    "advice.supports": "adds {points} while your partner is winning",
    "advice.trails": "adds {points} while an opponent is winning",
    "advice.loses": "gives up a trick worth {points}",
    "advice.dodges": "leaves an opponent {points}",
    "advice.takes": "takes {points} with {card}",
    "advice.secures": "takes the trick with {card}, which no later card can beat",
    "advice.leads": "leads {card}, with {points} at stake",
    "advice.overtakes": "goes ahead with {card}, with {points} at stake",
    # Phrases that go into advice. A trump suit and a tarot deck's trumps may have different names.
    "phrase.trumps": _counted("trump", "trumps"),
    "phrase.points": _counted("point", "points"),
    "phrase.card_points": _counted("card point", "card points"),
    "phrase.penalty": "a penalty of {points}",
    "phrase.plain_card": "a plain card",
    "phrase.only_trump": "your only trump",
    "phrase.lowest_trump": "your lowest trump",
    "phrase.highest_trump": "your highest trump",
    "phrase.some_trump": "a trump",
    "phrase.only_tarot_trump": "your only trump",
    "phrase.lowest_tarot_trump": "your lowest trump",
    "phrase.highest_tarot_trump": "your highest trump",
    "phrase.some_tarot_trump": "a trump",
    # The picture's labels.
    "picture.seat": "Seat {seat}",
    "picture.points": "points: {points}",
    "picture.soloist": "soloist",
    "picture.stock": "stock: {count}",
    "picture.trump": "trump: {suit}",
    "picture.last_trick": "last trick",
    # The letter in the corner of a card, by the rank's code.
    "corner.A": "A",
    "corner.J": "J",
    "corner.N": "N",
    "corner.Q": "Q",
    "corner.K": "K",
    # The terminal.
    "terminal.you": "You",
    "terminal.seat": "Seat {seat}",
    "terminal.partner": "Partner {seat}",
    "terminal.deal": "Deal {number}",
    "terminal.dealer": "Dealer: {name}",
    "terminal.turn_up": "Turn-up: {card}",
    "terminal.trump": "Trump: {suit}",
    "terminal.stock": "Stock: {cards}",
    "terminal.soloist": "Soloist: {name}",
    "terminal.points": "Points: {points}",
    "terminal.table": "Table: {cards}",
    "terminal.holds": "In hand, {name}: {cards}",
    "terminal.nothing": "empty",
    "terminal.discards": "{name}: discards {card}",
    "terminal.hidden": "a card",
    "terminal.drew": "Drawn, {name}: {card}",
    "terminal.trick": "Trick {number}: {cards}",
    "terminal.taken": "  won by: {name}",
    "terminal.pip": "Pip for the Fool, from {giver} to {receiver}: {card}",
    "terminal.shown_discards": "Discards: {cards}",
    "terminal.winners": "Winners: {names}",
    "terminal.draw": "A draw.",
    "terminal.thrown_in": "Everybody passed: the deal is thrown in.",
    "terminal.unfinished": "Not finished. To move: {name}",
    "terminal.match": "Deals won: {wins}",
    "terminal.match_winners": "The match goes to: {names}",
    "terminal.match_draw": "The match is drawn.",
    "terminal.your_hand": "Your hand",
    "terminal.only_marked": "You may choose only the cards marked *.",
    "terminal.ask_bidding": "Your bid (1 play, 2 pass)",
    "terminal.ask_discarding": "Your discard",
    "terminal.ask_playing": "Your card",
    "terminal.help": "Type a move's number or name; or hint, undo, save [FILE], help or quit.",
    "terminal.number": "Choose a number from 1 to {last}.",
    "terminal.no_undo": "You have no move to undo in this deal.",
    "terminal.undone": "Taken back: {move}",
    "terminal.move": "move",
    "terminal.chance": "to win",
    "terminal.expected": "points",
    "terminal.why": "what it does",
    "terminal.saved": "Saved. To go on: trickcore play --resume {path}",
    "terminal.saved_over": "Saved. To see it again: trickcore replay {path}",
    "terminal.open_quote": "The file's name has no closing quote.",
    "terminal.not_saved": "Cannot save to {path}: {reason}",
    "terminal.not_ours": "it exists, and is not a saved game",
    "terminal.not_over": (
        "it holds an unfinished game.\nName another file, or go on with it: trickcore play --resume {path}"
    ),
    "terminal.other_fields": "it holds another program's data",
    "terminal.save_elsewhere": "Name another file with --save.",
    "terminal.record": "Keep this record in a file to resume it:",
    # What a player may type there, with commas between. Every language's words work in every other.
    "command.hint": "hint, h, teach me",
    "command.undo": "undo, u",
    "command.save": "save",
    "command.quit": "quit, q, exit",
    "command.help": "help, ?",
}
