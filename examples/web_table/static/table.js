// The seat's token is in the address's fragment, so a reload or a bookmark comes back to the same seat.
const NOT_SEATED = 4403;
const PROMPTS = { bidding: "Your bid", discarding: "Discard a card", playing: "Play a card" };
const element = (id) => document.getElementById(id);
const secrets = new URLSearchParams(location.hash.slice(1));
let eventsKnown = 0;

async function post(path, body) {
  const response = await fetch(path, { method: "POST", body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

function goTo({ token, invitation }) {
  location.hash = new URLSearchParams(invitation ? { token, invitation } : { token });
}

function describe(event, names) {
  const who = names[event.seat];
  switch (event.type) {
    case "bid_made": return `${who}: ${event.bid}`;
    case "drew": return event.card && `${who} drew ${event.card}`;
    case "discarded": return `${who} discarded ${event.card ?? "a card"}`;
    case "played": return `${who} played ${event.card}`;
    case "trick_won": return `${who} took the trick`;
    case "pip_paid": return `${who} paid ${event.card} for the Fool`;
    case "ended": return `Points: ${event.result.points.map((n, seat) => `${n} (${names[seat]})`).join(", ")}`;
    default: return null;
  }
}

function show(update, socket) {
  eventsKnown += update.events.length;
  element("picture").innerHTML = update.picture;
  for (const text of update.events.map((event) => describe(event, update.names)).filter(Boolean)) {
    element("log").append(Object.assign(document.createElement("li"), { textContent: text }));
  }
  element("moves").replaceChildren(...update.moves.map((move) => Object.assign(document.createElement("button"), {
    textContent: move,
    onclick: () => {
      element("moves").replaceChildren();
      socket.send(JSON.stringify({ move }));
    },
  })));
  const winners = update.events.find((event) => event.type === "ended")?.result.winners;
  if (winners) {
    const outcome = winners.includes(update.seat) ? "you win" : winners.length ? "you lose" : "a draw";
    element("status").textContent = `Game over: ${outcome}`;
    element("status").dataset.outcome = element("status").textContent;
  } else {
    const waiting = element("status").dataset.outcome ?? "Waiting for the others";
    element("status").textContent = update.moves.length ? PROMPTS[update.phase] : waiting;
  }
}

function connect(token) {
  const socket = new WebSocket(`ws://${location.host}/seat`);
  socket.onopen = () => socket.send(JSON.stringify({ token, since: eventsKnown }));
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.error) element("status").textContent = message.error;
    else show(message, socket);
  };
  socket.onclose = ({ code }) => {
    element("moves").replaceChildren();
    element("status").textContent = code === NOT_SEATED ? "There is no such seat" : "Reconnecting";
    if (code !== NOT_SEATED) setTimeout(connect, 500, token);
  };
}

const report = (error) => { element("status").textContent = error.message; };
addEventListener("hashchange", () => location.reload());
element("lobby").onsubmit = (submitted) => {
  submitted.preventDefault();
  post("/tables", Object.fromEntries(new FormData(submitted.target))).then(goTo, report);
};
if (secrets.has("token")) {
  element("invite").hidden = !secrets.has("invitation");
  element("invitation").href = `/#invitation=${encodeURIComponent(secrets.get("invitation"))}`;
  connect(secrets.get("token"));
} else if (secrets.has("invitation")) {
  post("/invitations", { invitation: secrets.get("invitation") }).then(goTo, report);
}
