// The two ways to reach a game. Each resolves to the function that sends a request.
// Secrets stay in localStorage. The address holds only the number of a seat there, which is no use to anybody else.
import { language, word } from "./words.js";

const NOT_SEATED = 4403;
const savedSeats = () => JSON.parse(localStorage.seats ?? "[]");

function keepSeat(seat) {
  const seats = [...savedSeats(), seat];
  localStorage.seats = JSON.stringify(seats);
  return seats.length - 1;
}

async function post(path, body) {
  const response = await fetch(path, { method: "POST", body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

async function numberOfSeat() {
  const { invitation, seat } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  history.replaceState(null, "", location.pathname + location.search);
  if (!invitation) return Number(seat ?? savedSeats().length - 1);
  const known = savedSeats().findIndex(({ accepted }) => accepted === invitation);
  return known >= 0 ? known : keepSeat({ ...await post("invitations", { invitation }), accepted: invitation });
}

export const server = {
  async newGame(choice) {
    history.pushState(null, "", `#seat=${keepSeat(await post("tables", choice))}`);
  },
  async connect(receive) {
    const number = await numberOfSeat();
    const seat = savedSeats()[number];
    if (!seat) return null;
    history.replaceState(null, "", `#seat=${number}`);
    const invitation = `${location.origin}${location.pathname}#invitation=${seat.invitation}`;
    let socket;
    (function open() {
      socket = new WebSocket(new URL("seat", location.href.replace(/^http/, "ws")));
      socket.onopen = () => socket.send(JSON.stringify({ language, token: seat.token }));
      socket.onmessage = ({ data }) => receive({ ...JSON.parse(data), invitation: seat.invitation && invitation });
      socket.onclose = ({ code }) => {
        receive({ error: word(code === NOT_SEATED ? "noSeat" : "reconnecting"), is_closed: true });
        if (code !== NOT_SEATED) setTimeout(open, 500);
      };
    })();
    return (request) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(request));
  },
};

export const worker = (wheel) => ({
  async newGame({ game }) {
    localStorage.solo = JSON.stringify({ game });
  },
  async connect(receive) {
    if (!localStorage.solo) return null;
    const python = new Worker(`worker.js?wheel=${encodeURIComponent(wheel)}`, { type: "module" });
    python.onerror = ({ message }) => receive({ error: message ?? "the worker did not load", is_closed: true });
    python.onmessage = ({ data: { message, record } }) => {
      if (record) localStorage.solo = JSON.stringify({ record });
      receive(JSON.parse(message));
    };
    const send = (request) => python.postMessage(JSON.stringify(request));
    send({ language, ...JSON.parse(localStorage.solo) });
    return send;
  },
});
