// The page: it shows each update in turn, at a pace that a person can follow, and sends that person's requests.
import { drawHint, drawReview, drawTable, drawValues, element, make } from "./draw.js";
import { server, worker } from "./links.js";
import { language, word } from "./words.js";

const PACE = Number(new URLSearchParams(location.search).get("pace") ?? 1); // ?pace=0.5 halves the pauses
const [MOVE_MS, TRICK_MS] = [450, 1600];
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms * PACE));
const notify = (text) => { element("notice").textContent = text; };

const state = { log: [] };
const updates = [];
let closedBecause = null;
let mayMove = false;
let usesKeyboard = false;
let send = null;

function offerMoves() {
  mayMove = !closedBecause && state.view.legal_moves.length > 0;
  drawTable(state, { mayMove });
  if (usesKeyboard) document.querySelector(".playable, #review:not([hidden])")?.focus();
}

async function showUpdates() {
  for (; updates.length; updates.shift()) {
    const update = updates[0];
    const log = [...state.log.slice(0, update.since), ...update.events];
    Object.assign(state, update, { log, glossary: update.glossary ?? state.glossary });
    mayMove = false;
    notify(closedBecause ?? "");
    element("hints").replaceChildren();
    const won = (update.since && update.events.find(({ type }) => type === "trick_won")) || null;
    drawTable(state, { won });
    if (update.since) await pause(won ? TRICK_MS : MOVE_MS);
  }
  offerMoves();
}

function receive(message) {
  if (message.view) {
    closedBecause = null;
    const hasAsked = message.rematch?.includes(message.view.seat) ?? false;
    const rematch = message.rematch?.length && (hasAsked ? "rematchAsked" : "rematchOffered");
    element("friend").textContent = [rematch, message.friend].filter(Boolean).map(word).join(" ");
    element("rematch").disabled = hasAsked;
    element("invite").hidden = !(message.friend === "invited" && message.invitation);
    element("invitation").value = message.invitation ?? "";
    if (message.events.length && updates.push(message) === 1) showUpdates();
  } else if (message.hint) {
    if (mayMove) drawHint(message.hint, state);
  } else if (message.review) {
    drawReview(message.review, state);
  } else if (!message.is_stale) {
    notify(message.error);
    if (message.is_closed) closedBecause = message.error;
    if (!state.view) element("prompt").textContent = "";
    else if (message.is_closed || !updates.length) offerMoves();
  }
}

// A card that may not be played is sent too, since the answer says why not.
element("play").onclick = element("facts").onclick = ({ target, detail }) => {
  const button = target.closest("[data-move]");
  const isOnlyOnShow = state.view.phase === "calling" && element("hand").contains(button);
  if (!button || !mayMove || detail > 1 || isOnlyOnShow) return; // detail counts the clicks of a double click
  mayMove = false;
  usesKeyboard = detail === 0;
  send({ move: button.dataset.move, at: state.at });
};

addEventListener("keydown", (event) => {
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  const buttons = [...document.querySelectorAll(".playable")];
  if (event.repeat && event.key === "Enter") event.preventDefault(); // or holding it would play the whole hand
  if (!step || !buttons.length || event.altKey || event.target.closest("select, input, dialog")) return;
  const place = buttons.indexOf(document.activeElement);
  buttons.at(place < 0 ? Math.min(step, 0) : (place + step) % buttons.length).focus();
});

for (const ask of ["hint", "review", "rematch"]) element(ask).onclick = () => send({ ask });
element("values").onclick = () => drawValues(state);
element("copy").onclick = async () => {
  element("invitation").select();
  await navigator.clipboard.writeText(element("invitation").value);
  element("copy").textContent = word("copied");
};

document.documentElement.lang = element("language").value = language;
for (const labelled of document.querySelectorAll("[data-word]")) labelled.textContent = word(labelled.dataset.word);
for (const labelled of document.querySelectorAll("[data-label]")) labelled.ariaLabel = word(labelled.dataset.label);
element("language").onchange = ({ target }) => {
  localStorage.language = target.value;
  location.reload();
};
addEventListener("hashchange", () => location.reload());
addEventListener("unhandledrejection", ({ reason }) => notify(reason.message));

const { games, wheel } = await (await fetch("setup.json")).json();
const link = wheel ? worker(wheel) : server;
const { game, opponent } = element("lobby").elements;
game.append(...Object.entries(games).map(([value, title]) => make("option", { value }, title)));
game.value = localStorage.game in games ? localStorage.game : game.value;
opponent.hidden = Boolean(wheel);
element("lobby").onsubmit = async (submitted) => {
  submitted.preventDefault();
  if (link.wouldLoseGame(Boolean(state.view?.result)) && !confirm(word("discard"))) return;
  element("deal").disabled = true;
  localStorage.game = game.value;
  await link.newGame({ game: game.value, opponent: opponent.value }).finally(() => { element("deal").disabled = false; });
  location.reload();
};
send = await link.connect(receive).catch(({ message }) => notify(message));
if (!state.view && !closedBecause) element("prompt").textContent = word(send ? "loading" : "welcome");
