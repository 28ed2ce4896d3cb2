// Draws one seat's view. Text only ever goes in as text.
import { word } from "./words.js";

const FRENCH_SIGNS = { coins: "♦", cups: "♥", swords: "♠", batons: "♣" };
const FRACTIONS = { 2: ["", "½"], 3: ["", "⅓", "⅔"] };
export const element = (id) => document.getElementById(id);

export function make(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const realPoints = (points, { unit }) => `${Math.floor(points / unit) || ""}${FRACTIONS[unit]?.[points % unit] ?? ""}` || "0";
const nameOf = (move, glossary) => glossary.cards[move]?.name ?? glossary.words[move];

function card(key, glossary, tag = "div") {
  const { name, suit, rank, points } = glossary.cards[key];
  const isFrench = glossary.family.startsWith("french") && suit in FRENCH_SIGNS;
  const isNumber = suit === "trumps" ? rank > 0 : rank > 1 && rank <= 10;
  const sign = make("span", { className: "sign" }, isFrench ? `${FRENCH_SIGNS[suit]}\uFE0E` : "");
  if (!isFrench) sign.innerHTML = `<svg><use href="#${suit}"/></svg>`;
  const properties = { className: `card ${suit}${isFrench ? " french" : ""}`, title: name, ariaLabel: name };
  const index = isNumber ? make("span", {}, rank) : make("span", { className: "word" }, name.split(" ")[0]);
  const made = make(tag, properties, index, sign, make("small", {}, points ? realPoints(points, glossary) : ""));
  if (tag === "div") made.role = "img";
  return made;
}

// The keys of each suit, strongest first. A trump goes with the trumps, whatever suit is printed on it.
function bySuit(keys, { cards, suits }) {
  const suitOf = (key) => (cards[key].is_trump ? "trumps" : cards[key].suit);
  const strongestFirst = keys.toSorted((a, b) => cards[b].strength - cards[a].strength);
  return Object.keys({ ...suits, trumps: null })
    .map((suit) => strongestFirst.filter((key) => suitOf(key) === suit)).filter(({ length }) => length);
}

const row = (keys, glossary) => make("div", { className: "suit" }, ...keys.map((key) => card(key, glossary)));
const figure = (drawn, caption, className = "") => make("figure", { className }, drawn, make("figcaption", {}, caption));

function seatPlate(seat, { view, names, glossary, log }) {
  const [ours, theirs] = [view.side[view.seat], view.side[seat]];
  const relation = ours === null || theirs === null ? "" : ours === theirs ? "ally" : "opponent";
  const said = log.filter((event) => event.type === "bid_made" && event.seat === seat).map((event) => event.bid);
  const bid = seat === view.soloist ? said.filter((one) => one !== "pass") : said.slice(-1);
  const hasPoints = Object.values(glossary.cards).some(({ points }) => points);
  const roles = [
    seat === view.soloist && word("soloist"),
    seat !== view.seat && relation && word(relation),
    seat === view.dealer && !view.tricks.length && word("dealer"),
    bid.length && `“${glossary.words[bid.at(-1)]}”`,
  ];
  const figures = ["playing", "over"].includes(view.phase) ? [
    hasPoints && `${word("points")}\u00a0${realPoints(view.points[seat], glossary)}`,
    `${word("tricks")}\u00a0${view.tricks.filter(({ winner }) => winner === seat).length}`,
  ] : [];
  const lines = [roles, figures].map((parts) => make("div", {}, parts.filter(Boolean).join(", ")));
  const className = `${relation} ${seat === (view.on_play ?? view.turn) ? "to-move" : ""}`;
  return make("li", { className }, make("b", {}, names[seat]), ...lines);
}

function moveButton(move, { view, glossary }, mayMove) {
  const button = move in glossary.cards ? card(move, glossary, "button") : make("button", {}, glossary.words[move]);
  const isPlayable = mayMove && view.legal_moves.includes(move);
  button.classList.toggle("playable", isPlayable);
  button.dataset.move = move;
  return Object.assign(button, { tabIndex: isPlayable ? 0 : -1, ariaDisabled: String(!isPlayable) });
}

// A declarer chooses its dummy's card here.
function openHand(seat, state, mayMove) {
  const keys = bySuit(state.view.known[seat], state.glossary).flat();
  if (!mayMove || seat !== state.view.on_play) return row(keys, state.glossary);
  return make("div", { className: "suit" }, ...keys.map((key) => moveButton(key, state, true)));
}

// `won` is the event of a trick that has just been taken, and is to stay on show.
export function drawTable(state, { mayMove = false, won = null } = {}) {
  const { view, names, glossary, log } = state;
  const playerOf = Object.fromEntries(log.filter(({ type }) => type === "played").map((event) => [event.card, event.seat]));
  // It may have been picked up, or turned down for another suit.
  const isOnStock = (key) => view.stock_size && (view.closed_by ?? null) === null && !(key in playerOf) && !view.known.flat().includes(key)
    && [null, glossary.cards[key].suit].includes(view.trump);
  const openHands = log.filter(({ type, seat }) => type === "hand_shown" && seat !== view.seat && !view.result);
  element("seats").replaceChildren(...names.map((_, step) => seatPlate((view.seat + step) % names.length, state)));
  element("facts").replaceChildren(...[
    view.turn_up && isOnStock(view.turn_up) && figure(card(view.turn_up, glossary), `${word("stock")} ${view.stock_size}`),
    view.called && figure(card(view.called, glossary), word("called")),
    ...openHands.map(({ seat }) => figure(openHand(seat, state, mayMove), names[seat])),
  ].filter(Boolean));
  const trick = ((won || view.result) && view.tricks.at(-1)) || { cards: view.table };
  element("trick").replaceChildren(...trick.cards.map((key) =>
    figure(card(key, glossary), names[playerOf[key]], playerOf[key] === trick.winner ? "winner" : "")));
  element("middle").hidden = view.phase !== "playing" && !element("middle").querySelector(".card");
  element("title").textContent = document.title = state.title;
  element("taken").textContent = won?.message ?? "";
  element("prompt").textContent = state.prompt;

  const isCalling = view.phase === "calling";
  const choices = view.legal_moves.filter((move) => isCalling || !(move in glossary.cards));
  const passFirst = choices.toSorted((a, b) => (b === "pass") - (a === "pass"));
  element("choices").replaceChildren(...(mayMove ? passFirst : []).map((move) => moveButton(move, state, true)));
  element("hand").replaceChildren(
    ...bySuit(view.hand, glossary).flat().map((key) => moveButton(key, state, mayMove && !isCalling)));
  element("hint").disabled = !mayMove;
  element("hint").hidden = view.result !== null;
  element("review").hidden = element("rematch").hidden = view.result === null || won !== null;
  element("table").hidden = element("tools").hidden = false;
  const told = log.filter((event) => event.type !== "drew" || event.card);
  element("log").replaceChildren(...told.map(({ message }) => make("li", {}, message)));
}

// Only a certainty may read as 0% or 100%.
const adviceLine = ({ move, figure, why }, glossary, label = "") => make("li", {},
  label, make("b", {}, nameOf(move, glossary)), ` (${figure}): ${why}`);

export function drawHint(hint, { glossary }) {
  element("hints").replaceChildren(...hint.map((advice) => adviceLine(advice, glossary)));
  document.querySelector(`.playable[data-move="${CSS.escape(hint[0].move)}"]`)?.classList.add("best");
  element("hints").scrollIntoView({ block: "nearest" });
}

function openDialog(title, ...parts) {
  element("details").replaceChildren(make("h2", {}, word(title)), ...parts);
  element("dialog").showModal();
}

export function drawValues({ glossary }) {
  const suits = bySuit(Object.keys(glossary.cards), glossary);
  openDialog("values", make("p", {}, word("order")), ...suits.map((keys) => row(keys, glossary)));
}

export function drawReview(choices, { glossary }) {
  const mistakes = choices.filter((choice) => choice.is_mistake);
  const summary = make("p", {}, `${word("choices")}: ${choices.length}. ${word("mistakes")}: ${mistakes.length}.`);
  openDialog("review", summary, ...mistakes.map(({ played, best }) => make("ul", {},
    adviceLine(played, glossary, `${word("played")} `), adviceLine(best, glossary, `${word("better")}: `))));
}
