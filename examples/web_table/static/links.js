// The two ways to reach a game. Each resolves to the function that sends a request.
// Secrets stay in localStorage. The address holds only the number of a seat there, which is no use to anybody else.
import { language, word } from "./words.js";

const NOT_SEATED = 4403;
const HELLO = { language, picture: false };
const savedSeats = () => JSON.parse(localStorage.seats ?? "[]");

function keepSeat(seat) {
  const seats = savedSeats();
  const known = seats.findIndex(({ token }) => token === seat.token);
  if (known < 0) localStorage.seats = JSON.stringify([...seats, seat]);
  return known < 0 ? seats.length : known;
}

async function post(path, body) {
  const response = await fetch(path, { method: "POST", body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

async function numberOfSeat() {
  const { token, invitation, seat } = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  history.replaceState(null, "", location.pathname + location.search);
  if (token) return keepSeat({ token, invitation }); // a bookmark from release 1.0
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
      socket.onopen = () => socket.send(JSON.stringify({ ...HELLO, token: seat.token }));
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
    send({ ...HELLO, ...JSON.parse(localStorage.solo) });
    return send;
  },
});
