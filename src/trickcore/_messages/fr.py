"""French. A language model wrote it, and no native speaker has checked it."""

from trickcore._messages import Text, by_person, counted


def _counted(one: str, many: str) -> Text:
    return counted(one, many, f"0 {one}")


def _of(words: str) -> str:
    return f"d'{words}" if words.startswith(("a", "é")) else f"de {words}"


def _the(words: str) -> str:
    if words.startswith(("as ", "excuse")):
        return f"l'{words}"
    return f"la {words}" if words.startswith(("reine", "dame")) else f"le {words}"


def _accusi() -> dict[str, Text]:
    suits = {"coins": "deniers", "cups": "coupes", "swords": "épées", "batons": "bâtons"}
    words: dict[str, Text] = {f"word.napoletana of {s}": f"napolitaine {_of(suits[s])}" for s in suits}
    for rank, name in {"aces": "as", "2s": "deux", "3s": "trois"}.items():
        words |= {f"word.three {rank} without {s}": f"brelan {_of(name)} sans {suits[s]}" for s in suits}
        words[f"word.four {rank}"] = f"carré {_of(name)}"
    return words


TEXTS: dict[str, Text] = {
    # Cards and bids.
    "suit.coins": "deniers",
    "suit.cups": "coupes",
    "suit.swords": "épées",
    "suit.batons": "bâtons",
    "suit.diamonds": "carreau",
    "suit.hearts": "cœur",
    "suit.spades": "pique",
    "suit.clubs": "trèfle",
    "suit.trumps": "atout",
    "rank.ace": "as",
    "rank.knave": "valet",
    "rank.knight": "cavalier",
    "rank.queen": "reine",
    "rank.king": "roi",
    "rank.jack": "valet",
    "rank.french_queen": "dame",
    "card.of_suit": "{rank} {suit:of}",
    "card.trump": "{number} d'atout",
    "card.fool": "mat",
    "card.excuse": "excuse",
    "form.the": _the,
    "form.of": _of,
    "bid.play": "je joue",
    "bid.pass": "passe",
    "bid.own_word": "{word}",
    "label.carry": "report",
    "label.bags": "sacs",
    "label.contract made": "contrat réussi",
    "label.contract failed": "contrat chuté",
    "label.overtricks": "plis en trop",
    "label.nil made": "zéro réussi",
    "label.nil failed": "zéro manqué",
    "label.ten bags": "dix sacs",
    "label.march": "toutes les levées",
    "label.lone march": "toutes les levées, seul",
    "label.euchre": "chute des preneurs",
    "label.capot": "capot",
    "label.belote": "belote",
    "label.card points": "points des plis",
    "label.held over": "en litige",
    "label.contract defeated": "preneurs dedans",
    "label.matadors": "matadors",
    "label.game": "jeu",
    "label.hand": "sans le skat",
    "label.schneider": "schneider",
    "label.schwarz": "schwarz",
    "label.announcements": "annonces",
    "label.null": "null",
    "label.overbid": "enchère trop haute",
    "sheet.whole": "score",
    "sheet.rest": "autres",
    "word.yes": "oui",
    "word.alone": "seul",
    "word.pick up": "je prends",
    "word.hand": "main",
    "word.swap": "échange",
    **_accusi(),
    # Names that mean no card.
    "parsing.too_long": "ce texte compte {length} caractères, et la limite est de {limit}",
    "parsing.unknown": "{typed} n'est pas une carte",
    "parsing.near_miss": "{typed} n'est pas une carte ; vouliez-vous dire {card!r} ?",
    "parsing.not_in_deck": "{card:the} n'est pas dans ce jeu{note}",
    "parsing.listed_twice": "{card:the} figure deux fois",
    "parsing.ambiguous": "{typed} est ambigu : ce peut être {moves}",
    "parsing.none_fits": "aucune carte de cette couleur ({suit}) ne peut être choisie maintenant",
    "parsing.ambiguous_letter": "la lettre C est ambiguë (coupes ou trèfle) : écrivez la couleur en entier",
    "parsing.ambiguous_ten": (
        "10 avec 'oro' est ambigu : c'est le valet de deniers en espagnol, mais le roi en italien"
    ),
    "parsing.ambiguous_queen": (
        "{typed} n'est pas dans ce jeu, et ce nom est ambigu : pour les uns c'est le {knave}, pour les "
        "autres le {knight}"
    ),
    "parsing.ambiguous_trump": (
        "{typed} est un nom ambigu : c'est l'atout {italian} des jeux italiens, mais le {rider} des jeux "
        "Rider-Waite-Smith ; donnez son numéro"
    ),
    # Refusals.
    "refusal.game_over": "la partie est terminée",
    "refusal.out_of_turn": "ce n'est pas votre tour",
    "refusal.spectator": "un spectateur n'a pas de place, et ne peut pas jouer",
    "refusal.bid_expected": "les enchères sont encore ouvertes : dites « je joue » ou « passe »",
    "refusal.card_expected": "il faut maintenant une carte",
    "refusal.not_in_hand": "vous n'avez pas {card:the}",
    "refusal.must_follow_suit": "vous ne pouvez pas jouer {card:the} : vous devez fournir à {suit}",
    "refusal.must_trump": "vous ne pouvez pas jouer {card:the} : sans {suit}, vous devez couper",
    "refusal.must_overtrump": "vous ne pouvez pas jouer {card:the} : vous devez monter à l'atout",
    "refusal.cannot_discard": (
        "vous ne pouvez pas écarter {card:the} : les rois, les gros atouts et le Mat restent en main"
    ),
    "refusal.already_seen": "on a déjà vu {card:the} ailleurs",
    "refusal.revoke": "{card:the} trahit une renonce : un coup précédent exclut cette carte de cette main",
    "refusal.no_such_deal": (
        "aucune donne ne permet ici {card:the} : une main aurait trop de cartes, ou des cartes impossibles"
    ),
    "refusal.no_deal_for_move": (
        "aucune donne ne permet ce coup : la main ne peut pas avoir les cartes nécessaires"
    ),
    "refusal.face_down": "l'écart d'un autre joueur est face cachée : indiquez None",
    "refusal.wrong_draw": "ce coup met en main {needed} cartes cachées, mais drew en indique {given}",
    "refusal.wrong_stock_shown": (
        "ce coup en retourne {needed} du talon : indiquez-les dans shown, par place ou sous None"
    ),
    "refusal.wrong_meld_shown": (
        "cette annonce montre les {needed} premières de sa liste qu'a la place {seat} : mettez-les dans shown"
    ),
    "refusal.wrong_hands_shown": "ce coup montre les mains des places {needed}, mais shown indique {given}",
    "refusal.part_of_hand_shown": (
        "shown doit indiquer toute la main de la place {seat}, avec la retourne si elle l'a piochée"
    ),
    "refusal.word_expected": "on ne peut pas dire cela maintenant : choisissez parmi {words}",
    "refusal.bid_too_low": "vous ne pouvez pas demander « {bid} » : il faut dépasser « {standing} »",
    "refusal.bid_not_open": "vous ne pouvez pas demander « {bid} » avant que quelqu'un ait dit « {needs} »",
    "refusal.must_bid": "vous ne pouvez pas passer : tous les autres ont passé, vous devez prendre",
    "refusal.cannot_throw_in": (
        "vous ne pouvez pas dire « {word} » : votre main ne permet pas d'annuler la donne"
    ),
    "refusal.condition_not_met": (
        "vous ne pouvez pas dire {word} : les règles ne le permettent pas dans cette situation"
    ),
    "refusal.bids_would_be_even": (
        "vous ne pouvez pas annoncer {bid} : le donneur ne peut pas égaler le nombre de plis"
    ),
    "refusal.bid_too_high": (
        "vous ne pouvez pas annoncer {bid} : les annonces de votre camp ne peuvent pas dépasser {count}"
    ),
    "refusal.cannot_call": "vous ne pouvez pas appeler {card:the} : votre enchère ne le permet pas",
    "refusal.never_called": (
        "vous ne pouvez pas appeler {card:the} : dans ce jeu, cette carte ne s'appelle pas"
    ),
    "refusal.call_not_open": (
        "vous ne pouvez appeler {card:the} que si vous avez toutes les cartes qui s'appellent avant"
    ),
    "refusal.must_keep": "vous ne pouvez pas écarter {card:the} : cette carte doit rester en main",
    "refusal.last_resort": (
        "vous ne pouvez pas écarter {card:the} tant qu'une autre carte peut aller face cachée"
    ),
    "refusal.must_open": "vous ne pouvez pas jouer {card:the} : on entame avec {opening:the}",
    "refusal.banned": "vous ne pouvez pas entamer avec {card:the} tant que vous avez une entame permise",
    "refusal.banned_until": (
        "vous ne pouvez pas encore entamer avec {card:the}, tant que vous avez une entame permise"
    ),
    "refusal.called_suit": (
        "vous ne pouvez pas entamer avec {card:the} : seule la carte appelée peut ouvrir sa couleur"
    ),
    "refusal.banned_on_first_trick": (
        "vous ne pouvez pas jouer {card:the} au premier pli tant que vous avez une autre carte permise"
    ),
    "refusal.cannot_meld": "vous ne pouvez pas annoncer « {meld} » : vous n'avez pas les cartes nécessaires",
    "refusal.meld_spoilt": (
        "vous ne pouvez pas annoncer « {meld} » : vous avez aussi une carte qui en est exclue"
    ),
    "refusal.meld_repeated": "vous ne pouvez pas annoncer « {meld} » : vous avez déjà annoncé ces cartes",
    "refusal.meld_too_late": "vous ne pouvez annoncer « {meld} » qu'avant votre première carte",
    "refusal.meld_unplayable": (
        "vous ne pouvez pas annoncer « {meld} » : aucune de ses cartes ne peut être jouée"
    ),
    "refusal.bound_by_meld": "vous avez annoncé « {meld} » : vous devez jouer l'une de ses cartes",
    "refusal.cannot_swap": "vous ne pouvez pas échanger : vous n'avez pas {card:the}",
    "refusal.no_swap_for_card": "vous ne pouvez pas échanger : aucune carte ne se donne contre {card:the}",
    "refusal.swap_too_early": "vous ne pouvez pas échanger avant que votre camp ait fait un pli",
    "refusal.swap_too_late": "vous ne pouvez pas échanger : la retourne a déjà été piochée",
    "refusal.passed_face_down": "la carte passée par un autre joueur est face cachée : indiquez None",
    "refusal.turn_needed": "c'est à qui détient {card:the} de jouer : indiquez sa place avec turn",
    "refusal.wrong_turn": "le prochain à jouer ne peut pas être la place {seat}",
    "refusal.no_such_action": "une action va de 0 à {last}, et non {action}",
    "refusal.in_row": "ligne {row} : {problem}",
    "refusal.nothing_to_undo": "il n'y a aucun coup à annuler",
    "refusal.deal_not_over": "la donne en cours n'est pas terminée",
    "refusal.match_over": "le match est terminé",
    # Advice.
    "advice.play": "joue en solo, avec {length} et {strength} en main",
    "advice.pass": "passe, avec {length} et {strength} en main",
    "advice.bids": "demande {bid}, avec {length} et {strength} en main",
    "advice.holds": "tient l'enchère de {bid}, avec {length} et {strength} en main",
    "advice.throws_in": "annule la donne, avec {length} et {strength} en main",
    "advice.announces": "annonce {word}, avec {length} et {strength} en main",
    "advice.names_trump": "choisit {suit} comme atout, et vous en avez {count}",
    "advice.calls_unseen": "appelle une carte que vous n'avez pas : qui la détient est votre partenaire",
    "advice.calls_known": "appelle une carte dont vous connaissez le détenteur, qui sera votre partenaire",
    "advice.calls_own": "appelle une de vos cartes : vous jouez donc en solo",
    "advice.calls_nobody": "appelle une carte que personne ne détient : vous jouez donc en solo",
    "advice.gives": "passe {card}",
    "advice.gives_points": "passe {card}, qui vaut {points}",
    "advice.melds": "montre {cards}, pour une annonce qui vaut {value}",
    "advice.swaps": "prend la retourne, {took:the}, et laisse {gave:the} à sa place",
    "advice.banks": "met {points} à l'abri",
    "advice.lays_aside": "écarte {card}",
    "advice.voids": "met {points} à l'abri et vous laisse sans {suit}",
    "advice.excuses": "ne peut pas faire le pli, mais préserve le reste de votre main",
    "advice.excuses_last": "est votre dernière carte, et ne peut pas faire le pli",
    "advice.last_card": "est votre dernière carte",
    "advice.supports": "ajoute {points} alors que votre partenaire est maître",
    "advice.trails": "ajoute {points} alors qu'un adversaire est maître",
    "advice.ducks": "reste en dessous avec {card}, et ajoute {points} au pli",
    "advice.follows": "ajoute {points} alors qu'un joueur de camp inconnu est maître",
    "advice.leaves": "laisse {points} à un joueur de camp inconnu",
    "advice.loses": "cède un pli de {points}",
    "advice.dodges": "laisse {points} à un adversaire",
    "advice.takes": "prend {points} avec {card}",
    "advice.secures": "fait le pli avec {card}, que personne ne peut battre",
    "advice.leads": "entame avec {card}, avec {points} en jeu",
    "advice.overtakes": "passe devant avec {card}, avec {points} en jeu",
    # The same where cards have no points.
    "advice.trick.leads": "entame avec {card}",
    "advice.trick.takes": "fait le pli avec {card}",
    "advice.trick.overtakes": "passe devant avec {card}",
    "advice.trick.supports": "joue {card} alors que votre partenaire est maître",
    "advice.trick.concedes": "joue {card} alors qu'un adversaire est maître",
    "advice.trick.follows": "joue {card} alors qu'un joueur de camp inconnu est maître",
    # Phrases that go into advice.
    "phrase.trumps": _counted("atout", "atouts"),
    "phrase.suit_trumps": _counted("atout", "atouts"),
    "phrase.cards": _counted("carte", "cartes"),
    "phrase.top_cards": _counted("carte maîtresse hors atout", "cartes maîtresses hors atout"),
    "phrase.tricks": _counted("pli", "plis"),
    "phrase.penalty_points": _counted("point de pénalité", "points de pénalité"),
    "phrase.points": _counted("point", "points"),
    "phrase.card_points": _counted("point nominal", "points nominaux"),
    "phrase.penalty": "une pénalité de {points}",
    "phrase.bonus": "un bonus de {points}",
    "phrase.of_suit": "{cards} à {suit}",
    "phrase.excuse": "l'Excuse",
    "phrase.plain_card": "une carte hors atout",
    "phrase.only_trump": "votre seul atout",
    "phrase.lowest_trump": "votre plus petit atout",
    "phrase.highest_trump": "votre plus gros atout",
    "phrase.some_trump": "un atout",
    "phrase.only_tarot_trump": "votre seul atout",
    "phrase.lowest_tarot_trump": "votre plus petit atout",
    "phrase.highest_tarot_trump": "votre plus gros atout",
    "phrase.some_tarot_trump": "un atout",
    "phrase.only_of_suit": "votre seule carte à {suit}",
    "phrase.lowest_of_suit": "votre plus petite carte à {suit}",
    "phrase.highest_of_suit": "votre plus forte carte à {suit}",
    "phrase.some_of_suit": "une carte moyenne à {suit}",
    "phrase.and": "{reason} ; {fact}",
    "phrase.may_call": "parmi les cartes à appeler, vous en avez {held} sur {count}",
    "phrase.would_need": "votre camp devrait faire {points}",
    "phrase.now": "vous êtes {standing}",
    "phrase.then": "vous serez alors {standing}",
    "phrase.under_bid": "{tricks} en dessous de votre annonce de {bid}",
    "phrase.on_bid": "exactement à votre annonce de {bid}",
    "phrase.over_bid": "{tricks} au-dessus de votre annonce de {bid}",
    # What a move risks, keeps or gives away.
    "phrase.quoted": "« {word} »",
    "phrase.both": "{first} et {second}",
    "phrase.either": "{first} ou {second}",
    "phrase.in_trumps": "atout",
    "phrase.in_tarot_trumps": "atout",
    "phrase.higher_cards": _counted("carte plus forte", "cartes plus fortes"),
    "phrase.lower_cards": _counted("carte plus faible", "cartes plus faibles"),
    "phrase.risks": "risque de perdre contre {cards} encore en jeu",
    "phrase.keeps": "garde {card:the}",
    "phrase.keeps_two": "garde {card:the} et {other:the}",
    "phrase.keeps_many": "garde {cards} à {suit}",
    "phrase.keeps_none": "vous laisse sans {suit}",
    "phrase.gives_up_top": "lâche une carte que personne d'autre ne peut battre à {suit}",
    "phrase.shows_side": "révèle que vous êtes avec le preneur",
    "phrase.shows_alone": "révèle que vous jouez en solo",
    "phrase.draws_turn_up": "vous piochez ensuite la retourne, {card:the}",
    "phrase.leaves_turn_up": "un autre pioche ensuite la retourne, {card:the}",
    "phrase.you_hold": "vous avez {cards}",
    "phrase.outranked": "sa couleur compte {cards}",
    "phrase.declares": "c'est « {meld} »",
    "phrase.bids_total": "les annonces font alors {total}, pour {tricks}",
    "phrase.pass_throws_in": "la donne est alors annulée",
    "phrase.pass_leaves_open": "laisse le contrat aux autres",
    "phrase.pass_must_play": "en tant que donneur, vous devrez quand même jouer",
    "phrase.pass_settles": "un autre est alors le preneur",
    "phrase.takes_stock": "vous prendriez {cards} du talon",
    "phrase.stock_for": "vous renonceriez à {cards} du talon, qui compte tout de même pour vous",
    "phrase.stock_against": "vous renonceriez à {cards} du talon, qui compte contre vous",
    "phrase.bid_value": "dans le score, cette enchère vaut {value}",
    # Seats and their sides.
    "seat.number": "Joueur {seat}",
    "seat.you": "vous",
    "role.soloist": "preneur",
    "role.partner": "partenaire",
    "role.defender": "défenseur",
    "role.ally": "défenseur",
    "role.sitting_out": "ne joue pas",
    "role.team": "équipe {number}",
    "role.unknown": "?",
    # Events.
    "phrase.unseen_card": "une carte",
    **by_person("event.dealt", "{name} donne.", "Vous donnez."),
    "event.turn_up": "La retourne est {card}.",
    "event.trump": "L'atout est {suit}.",
    "event.carried": "{label} : {amounts}.",
    **by_person("event.passed", "{name} passe.", "Vous passez."),
    **by_person("event.bid", "{name} demande « {word} ».", "Vous demandez « {word} »."),
    **by_person("event.said", "{name} dit « {word} ».", "Vous dites « {word} »."),
    **by_person("event.bid_tricks", "{name} annonce {tricks}.", "Vous annoncez {tricks}."),
    **by_person("event.announced", "{name} annonce « {word} ».", "Vous annoncez « {word} »."),
    **by_person("event.announced_nothing", "{name} n'annonce rien.", "Vous n'annoncez rien."),
    **by_person("event.sat_out", "{name} ne joue pas cette donne.", "Vous ne jouez pas cette donne."),
    **by_person("event.drew", "{name} pioche {card}.", "Vous piochez {card}."),
    **by_person("event.discarded", "{name} écarte {card}.", "Vous écartez {card}."),
    **by_person(
        "event.trump_named", "{name} choisit {suit} comme atout.", "Vous choisissez {suit} comme atout."
    ),
    **by_person("event.card_called", "{name} appelle {card}.", "Vous appelez {card}."),
    **by_person(
        "event.card_passed",
        "{name} passe {card} à {to}.",
        "Vous passez {card} à {to}.",
        "{name} vous passe {card}.",
    ),
    **by_person(
        "event.received",
        "{to} a passé {cards} à {name}.",
        "{to} vous a passé {cards}.",
        "Vous avez passé {cards} à {name}.",
    ),
    **by_person("event.holder_found", "{name} a {card}.", "Vous avez {card}."),
    **by_person(
        "event.melded",
        "{name} annonce « {meld} » et montre {cards}.",
        "Vous annoncez « {meld} » et montrez {cards}.",
    ),
    **by_person(
        "event.swapped", "{name} échange {gave} contre {took}.", "Vous échangez {gave} contre {took}."
    ),
    **by_person("event.played", "{name} joue {card}.", "Vous jouez {card}."),
    **by_person(
        "event.partner",
        "{name} joue {card}, et est donc avec le preneur.",
        "Vous jouez {card} : tous savent que vous êtes avec le preneur.",
    ),
    **by_person(
        "event.no_partner",
        "{name} joue {card}, et n'a donc pas de partenaire.",
        "Vous jouez {card} : tous savent que vous n'avez pas de partenaire.",
    ),
    **by_person("event.trick_won", "{name} fait le pli.", "Vous faites le pli."),
    **by_person(
        "event.points_won", "{name} fait le pli, avec {points}.", "Vous faites le pli, avec {points}."
    ),
    **by_person(
        "event.pip_paid",
        "{name} donne {card} à {to} en échange du Mat.",
        "Vous donnez {card} à {to} en échange du Mat.",
        "{name} vous donne {card} en échange du Mat.",
    ),
    **by_person("event.hand_shown", "{name} montre {cards}.", "Vous montrez {cards}."),
    "event.scored": "Score : {scores}.",
    "event.scored_low": "Score (le plus bas gagne) : {scores}.",
    "event.discards_counted": "À l'écart : {cards}.",
    "event.stock_counted": "Au talon : {cards}.",
    # How a deal ended.
    "result.soloist": "preneur",
    "result.takers": "preneur et partenaire",
    "result.allies": "défense",
    "result.defender": "défenseur",
    "result.defenders": "défense",
    "result.of_seats": "{names} : {figure}",
    "result.tricks": _counted("pli", "plis"),
    "result.needed": "il en fallait {count}",
    "result.bid": "pour {count} à faire",
    "result.melds": "plus {count} d'annonces",
    "result.between_sides": " ; ",
    "result.won.one": "{names} gagne.",
    "result.won.several": "{names} gagnent.",
    "result.won.you": "Vous gagnez.",
    "result.won.you_with": "Vous gagnez, avec {names}.",
    "result.won.draw": "Il y a égalité.",
    "result.all_passed": "Tout le monde a passé : la donne est annulée.",
    "result.thrown_in": "La donne est annulée.",
    "result.ended_early": "La donne s'arrête avant la fin.",
    # A prompt.
    "prompt.watching": "Vous regardez la partie.",
    "prompt.alone": "Vous jouez pour vous.",
    "prompt.partners": "Vous jouez avec {names}.",
    "prompt.no_soloist": "Il n'y a pas encore de preneur.",
    "prompt.soloist_is": "Le preneur est {name}.",
    "prompt.soloist": "Vous êtes le preneur.",
    "prompt.partner": "Vous êtes le partenaire du preneur, {name}.",
    "prompt.secret_partner": "Vous avez {card:the} : vous êtes le partenaire secret du preneur, {name}.",
    "prompt.allies": "Vous jouez avec {names} contre le preneur, {name}.",
    "prompt.defender": "Vous jouez contre le preneur, {name}.",
    **by_person(
        "prompt.partner_is", "Le partenaire du preneur est {partner}.", "Votre partenaire est {partner}."
    ),
    **by_person(
        "prompt.partner_holds",
        "Qui détient {card:the} est avec le preneur.",
        "Qui détient {card:the} est avec vous.",
    ),
    **by_person("prompt.no_partner", "Le preneur n'a pas de partenaire.", "Vous n'avez pas de partenaire."),
    **by_person("prompt.needs", "Le preneur doit faire {points}.", "Vous devez faire {points}."),
    **by_person(
        "prompt.side_needs", "Le camp du preneur doit faire {points}.", "Votre camp doit faire {points}."
    ),
    "prompt.own_bid": "Vous avez annoncé {tricks} et vous en êtes à {taken}.",
    "prompt.game_is": "On joue « {word} ».",
    "prompt.lowest_wins": "Le score le plus bas gagne.",
    "prompt.carry": "Vous avez reporté {amount} à cette donne ({label}).",
    "prompt.next_carry": "Vous reportez {amount} à la prochaine donne ({label}).",
    # Whom the table is waiting for.
    "waiting.bidding": "C'est à {name} de parler.",
    "waiting.discarding": "C'est à {name} d'écarter.",
    "waiting.playing": "C'est à {name} de jouer.",
    "waiting.passing": "C'est à {name} de passer des cartes.",
    "waiting.calling": "C'est à {name} d'appeler une carte.",
    "waiting.naming_trump": "C'est à {name} de choisir l'atout.",
    "waiting.declaring": "C'est à {name} de choisir.",
    "waiting.announcing": "C'est à {name} d'annoncer ou de passer.",
    # What the seat to move must do, and why.
    "task.offer": "Dites « {word} » pour être le preneur, ou passez.",
    "task.first_bid": "Dites {words} pour être le preneur, ou passez.",
    "task.stuck": "Tous les autres ont passé : vous devez dire {words}.",
    "task.hold": "Dites « {word} » pour tenir l'enchère de « {bid} », ou passez.",
    "task.only_pass": "Aucune enchère ne vous est permise : vous devez passer.",
    "task.bid_names_trump": "La couleur du preneur sera l'atout.",
    "task.would_need": "Le preneur doit faire {points}.",
    "task.open_bidding": "Enchérissez ou passez : la plus forte enchère désigne le preneur.",
    "task.outbid": "Dépassez « {bid} » ou passez : la plus forte enchère désigne le preneur.",
    "task.bid_limits_call": "L'enchère décide de la carte que le preneur peut appeler.",
    "task.bid_is_target": (
        "Une enchère de {first} ou plus indique les points que le camp du preneur doit faire."
    ),
    "task.stock_for": "Avec « {bid} », le talon reste caché et compte pour le preneur.",
    "task.stock_against": "Avec « {bid} », le talon compte contre le preneur.",
    "task.alone": "Avec « {word} », vous jouez sans votre partenaire.",
    "task.throw_in": "Votre main vous permet de dire « {word} », ce qui annule la donne.",
    "task.bid_tricks": "Annoncez le nombre de plis que vous pensez faire.",
    "task.not_even": "En tant que donneur, vous ne pouvez pas porter le total des annonces à {count}.",
    "task.side_may_not_exceed": "Les annonces de votre camp ne peuvent pas dépasser {count}.",
    "task.name_trump": "Choisissez la couleur d'atout.",
    "task.call": (
        "Appelez une carte. Qui la détient est votre partenaire secret ; si c'est vous, vous jouez en solo."
    ),
    "task.call_names_trump": "Sa couleur sera l'atout.",
    "task.declare": "Dites {words}.",
    "task.announce": "Annoncez « {word} » ou passez. Si vous l'annoncez, le score en tient compte.",
    "task.announce_and_lead": (
        "Annoncez « {word} » ou passez. Si vous l'annoncez, vous entamez et le score en tient compte."
    ),
    "task.pass_cards": "Passez {cards} à {name}.",
    "task.discard": "Écartez {cards}. L'écart compte pour votre camp.",
    "task.discard_for_nobody": "Écartez {cards}.",
    "task.must_keep": "Vous ne pouvez pas écarter {cards}.",
    "task.lead": "À vous d'entamer : jouez la carte de votre choix.",
    "task.lead_limited": "À vous d'entamer.",
    "task.any_card": "la carte de votre choix",
    "task.another_card": "une autre couleur",
    "task.no_duty": "Rien n'oblige à fournir : vous pouvez jouer {anything}.",
    "task.no_suit_yet": "Aucune couleur n'est encore demandée : vous pouvez jouer {anything}.",
    "task.follow": "On joue {suit} : vous devez fournir.",
    "task.follow_trump": "On joue {trumps} : vous devez fournir.",
    "task.follow_higher": "On joue {trumps} : vous devez fournir et monter.",
    "task.trump": "Vous n'avez pas {suit:of} : vous devez couper.",
    "task.overtrump": "Vous n'avez pas {suit:of} : vous devez surcouper.",
    "task.follow_or_trump": "On joue {suit} : vous devez fournir, ou couper en étant maître.",
    "task.no_undertrump": "Vous n'avez pas {suit:of} : tout est permis, sauf de sous-couper.",
    "task.only_top_trump": "Le plus fort atout n'est jamais forcé : vous pouvez jouer {anything}.",
    "task.partner_winning": (
        "Vous n'avez pas {suit:of} et votre partenaire est maître : vous pouvez jouer {anything}."
    ),
    "task.void": "Vous n'avez pas {suit:of} : vous pouvez jouer {anything}.",
    "task.void_without_trumps": "Vous n'avez ni {suit} ni atout : vous pouvez jouer {anything}.",
    "task.no_trumps": "Vous n'avez pas {trumps:of} : vous pouvez jouer {anything}.",
    "task.excuse": "Vous pouvez aussi jouer {card:the}.",
    "task.must_open": "On entame avec {card:the}.",
    "task.banned": "Vous ne pouvez pas jouer {cards} maintenant, car vous avez d'autres cartes.",
    "task.banned_until": "Vous ne pouvez pas encore ouvrir {cards} : personne n'a joué {until}.",
    "task.banned_on_first_trick": "Au premier pli, vous ne pouvez pas jouer {cards}.",
    "task.called_suit": "Vous ne pouvez pas jouer {cards} : seule la carte appelée peut ouvrir sa couleur.",
    "task.meld": "Vous pouvez d'abord annoncer {melds}.",
    "task.meld_binds": "Après {melds}, vous devez jouer l'une de ses cartes.",
    "task.bound": "Vous avez annoncé : vous devez jouer {cards}.",
    "task.swap": "Vous pouvez d'abord échanger {gave:the} contre la retourne, {took:the}.",
    # How a match stands.
    "match.wins": "Donnes gagnées : {wins}.",
    "match.totals": "Score total : {scores}.",
    "match.totals_to_target": "Score total, dans un match en {target} : {scores}.",
    **by_person("match.resigned", "{name} a abandonné.", "Vous avez abandonné."),
    "match.won.one": "{names} gagne le match.",
    "match.won.several": "{names} gagnent le match.",
    "match.won.you": "Vous gagnez le match.",
    "match.won.you_with": "Vous gagnez le match, avec {names}.",
    "match.won.draw": "Le match est nul.",
    # The picture's labels.
    "picture.points": "points : {points}",
    "picture.bid": "dit : {bid}",
    "picture.tricks": "plis : {count}",
    "picture.melds": "annonces : {value}",
    "picture.carry": "{label} : {amount}",
    "picture.score": "score : {score}",
    "picture.called": "appel : {card}",
    "picture.announced": "annoncé : {words}",
    "picture.passing": "cartes pour {name}",
    "picture.stock": "talon : {count}",
    "picture.left_out": "hors jeu : {count}",
    "picture.target": "objectif : {points}",
    "picture.trump": "atout : {suit}",
    "picture.last_trick": "dernier pli",
    # The letter in the corner of a card.
    "corner.A": "A",
    "corner.J": "V",
    "corner.N": "C",
    "corner.Q": "D",
    "corner.K": "R",
    # The terminal.
    "terminal.partner": "Partenaire {seat}",
    "terminal.deal": "Donne {number}",
    "terminal.turn_up": "Retourne : {card}",
    "terminal.stock": "Talon : {cards}",
    "terminal.called": "Appel : {card}",
    "terminal.announced": "Annoncé : {words}",
    "terminal.left_out": "Hors jeu : {cards}",
    "terminal.points": "Points : {points}",
    "terminal.table": "Sur la table : {cards}",
    "terminal.holds": "{name} a en main : {cards}",
    "terminal.nothing": "rien",
    "terminal.trick": "Pli {number}",
    "terminal.unfinished": "La donne n'est pas terminée : c'est à {name} de jouer.",
    "terminal.your_hand": "Votre main",
    "terminal.only_marked": "Vous ne pouvez choisir que les cartes marquées d'un *.",
    "terminal.before_card": "Avant votre carte, vous pouvez aussi choisir",
    "terminal.choices": "Vos choix",
    "terminal.column_bid": "enchère",
    "terminal.column_tricks": "plis",
    "terminal.column_melds": "annonces",
    "terminal.column_points": "points",
    "terminal.column_side_points": "points, avec alliés connus",
    "terminal.column_total": "match",
    "terminal.column_side": "rôle",
    "terminal.guide_several": "Choisissez les cartes une à une, ou ensemble : par exemple 1 2.",
    "terminal.ask_bidding": "Votre enchère",
    "terminal.ask_discarding": "Votre écart",
    "terminal.ask_playing": "Votre carte",
    "terminal.ask_passing": "Les cartes que vous passez",
    "terminal.ask_calling": "La carte que vous appelez",
    "terminal.ask_naming_trump": "Votre atout",
    "terminal.ask_declaring": "Votre choix",
    "terminal.ask_announcing": "Votre annonce",
    "terminal.range": "de {first} à {last}",
    "terminal.help": (
        "Tapez le numéro ou le nom d'un coup ; ou bien conseil, annuler,\nsauver [FICHIER], aide ou quitter."
    ),
    "terminal.number": "Choisissez un numéro de 1 à {last}.",
    "terminal.too_many": "N'en choisissez pas plus de {count}.",
    "terminal.no_undo": "Vous n'avez aucun coup à annuler dans cette donne.",
    "terminal.undone": "Coup annulé : {move}",
    "terminal.move": "coup",
    "terminal.payoff": "gain",
    "terminal.chance": "victoire",
    "terminal.expected": "points",
    "terminal.why": "son effet",
    "terminal.review": (
        "Analyse ({name}). Choix : {choices} ; identiques à ceux d'Expert : {agreed} ; erreurs : {mistakes}."
    ),
    "terminal.mistake": "{moment} : {loss} de gain perdu, à {error} près",
    "terminal.played": "  joué : {move} (victoire {chance}) : {why}",
    "terminal.better": "  mieux : {move} (victoire {chance}) : {why}",
    "terminal.worst": "L'erreur la plus chère : {move}. {moment}.",
    "terminal.leading_trick": "Pli {number}, à l'entame",
    "terminal.in_trick": "Pli {number}, après {cards}",
    "terminal.in_bidding": "Aux enchères",
    "terminal.in_discarding": "À l'écart",
    "terminal.in_passing": "En passant les cartes",
    "terminal.in_calling": "À l'appel",
    "terminal.in_naming_trump": "Au choix de l'atout",
    "terminal.in_declaring": "Au choix du jeu",
    "terminal.in_announcing": "À l'annonce",
    "terminal.offer_review": "Tapez analyse pour revoir cette donne.",
    "terminal.ask_review": "Tapez analyse pour revoir cette donne, ou Entrée pour quitter",
    "terminal.no_review": "Aucune donne n'est encore terminée.",
    "terminal.saved": "Partie sauvée. Pour la reprendre : trickcore play --resume {path}",
    "terminal.saved_over": "Partie sauvée. Pour la revoir : trickcore replay {path}",
    "terminal.open_quote": "Il manque le guillemet fermant.",
    "terminal.not_saved": "Impossible de sauver dans {path} : {reason}",
    "terminal.exists": "ce fichier existe déjà",
    "terminal.resume_or_overwrite": (
        "Changez de fichier, ou ajoutez --overwrite. Pour reprendre : trickcore play --resume {path}"
    ),
    "terminal.save_elsewhere": "Indiquez un autre fichier avec --save.",
    "terminal.record": "Gardez ce texte dans un fichier pour reprendre la partie :",
    # What a player may type there.
    "command.hint": "conseil",
    "command.review": "analyse",
    "command.yes": "oui, o",
    "command.undo": "annuler",
    "command.save": "sauver, enregistrer",
    "command.quit": "quitter",
    "command.help": "aide",
}
