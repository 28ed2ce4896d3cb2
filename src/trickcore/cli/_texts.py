"""What the terminal says, as (English, Italian) pairs."""

from __future__ import annotations

from trickcore.errors import language_index

_TEXTS = {
    "you": ("You", "Tu"),
    "seat": ("Seat {0}", "Posto {0}"),
    "partner": ("Partner {0}", "Compagno {0}"),
    "deal": ("Deal {0}", "Smazzata {0}"),
    "dealer": ("Dealer: {0}", "Mazziere: {0}"),
    "turn_up": ("Turn-up: {0}", "Carta scoperta: {0}"),
    "trump": ("Trump: {0}", "Briscola: {0}"),
    "stock": ("Stock: {0}", "Mazzo: {0}"),
    "soloist": ("Soloist: {0}", "Solista: {0}"),
    "points": ("Points: {0}", "Punti: {0}"),
    "table": ("Table: {0}", "Tavolo: {0}"),
    "holds": ("In hand, {0}: {1}", "In mano, {0}: {1}"),
    "nothing": ("empty", "vuoto"),
    "play": ("play", "gioco"),
    "pass": ("pass", "passo"),
    "discards": ("{0}: discards {1}", "{0}: scarta {1}"),
    "hidden": ("a card", "una carta"),
    "drew": ("Drawn, {0}: {1}", "Pescata, {0}: {1}"),
    "trick": ("Trick {0}: {1}", "Presa {0}: {1}"),
    "taken": ("  won by: {0}", "  vinta da: {0}"),
    "pip": ("Pip for the Fool, from {0} to {1}: {2}", "Cartina per il Matto, da {0} a {1}: {2}"),
    "shown_discards": ("Discards: {0}", "Scarto: {0}"),
    "winners": ("Winners: {0}", "Vincitori: {0}"),
    "draw": ("A draw.", "Pareggio."),
    "thrown_in": ("Everybody passed: the deal is thrown in.", "Tutti hanno passato: si va a monte."),
    "unfinished": ("Not finished. To move: {0}", "Non è finita. Tocca a: {0}"),
    "match": ("Deals won: {0}", "Smazzate vinte: {0}"),
    "match_winners": ("The match goes to: {0}", "L'incontro va a: {0}"),
    "match_draw": ("The match is drawn.", "L'incontro finisce in parità."),
    "your_hand": ("Your hand", "La tua mano"),
    "only_marked": ("You may choose only the cards marked *.", "Puoi scegliere solo le carte con *."),
    "ask_bidding": ("Your bid (1 play, 2 pass)", "La tua dichiarazione (1 gioco, 2 passo)"),
    "ask_discarding": ("Your discard", "Il tuo scarto"),
    "ask_playing": ("Your card", "La tua carta"),
    "help": (
        "Type a move's number or name; or hint, undo, save [FILE], help or quit.",
        "Scrivi il numero o il nome di una mossa; oppure consiglio, annulla,\nsalva [FILE], aiuto o esci.",
    ),
    "number": ("Choose a number from 1 to {0}.", "Scegli un numero da 1 a {0}."),
    "no_undo": ("You have no move to undo in this deal.", "Non hai mosse da annullare in questa smazzata."),
    "undone": ("Taken back: {0}", "Mossa annullata: {0}"),
    "move": ("move", "mossa"),
    "chance": ("to win", "vittoria"),
    "expected": ("points", "punti"),
    "why": ("what it does", "che cosa fa"),
    "saved": (
        "Saved. To go on: trickcore play --resume {0}",
        "Salvata. Per continuare: trickcore play --resume {0}",
    ),
    "saved_over": (
        "Saved. To see it again: trickcore replay {0}",
        "Salvata. Per rivederla: trickcore replay {0}",
    ),
    "open_quote": ("The file's name has no closing quote.", "Mancano le virgolette di chiusura."),
    "not_saved": ("Cannot save to {0}: {1}", "Impossibile salvare in {0}: {1}"),
    "not_ours": ("it exists, and is not a saved game", "esiste già, e non è una partita salvata"),
    "not_over": (
        "it holds an unfinished game.\nName another file, or go on with it: trickcore play --resume {0}",
        "contiene una partita non finita.\nCambia file, o continua quella: trickcore play --resume {0}",
    ),
    "other_fields": ("it holds another program's data", "contiene dati di un altro programma"),
    "save_elsewhere": ("Name another file with --save.", "Indica un altro file con --save."),
    "record": (
        "Keep this record in a file to resume it:",
        "Conserva questo testo in un file per riprendere:",
    ),
}


class Texts:
    def __init__(self, language: str | None) -> None:
        self.language = language or "en"
        self.index = language_index(self.language)

    def __call__(self, key: str, *values: object) -> str:
        return _TEXTS[key][self.index].format(*values)
