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
  // Whoever sent the invitation goes back to their own seat, and leaves it unused.
  const known = savedSeats().findIndex((saved) => [saved.invitation, saved.accepted].includes(invitation));
  return known >= 0 ? known : keepSeat({ ...await post("invitations", { invitation }), accepted: invitation });
}

export const server = {
  wouldLoseGame: () => false, // the server keeps every table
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

// The browser keeps one game. A tab may change it only while it is as that tab last read or wrote it.
export function worker(wheel) {
  let ours = localStorage.solo;
  const isOurs = () => localStorage.solo === ours;
  return {
    wouldLoseGame: (showsResult) => Boolean(localStorage.solo) && !(showsResult && isOurs()),
    async newGame({ game }) {
      localStorage.solo = JSON.stringify({ game });
    },
    async connect(receive) {
      if (!ours) return null;
      const python = new Worker(`worker.js?wheel=${encodeURIComponent(wheel)}`, { type: "module" });
      const giveWay = () => {
        python.terminate();
        receive({ error: word("otherTab"), is_closed: true });
      };
      addEventListener("storage", () => isOurs() || giveWay());
      python.onerror = ({ message }) => receive({ error: message ?? "the worker did not load", is_closed: true });
      python.onmessage = ({ data: { message, record } }) => {
        if (!isOurs()) return giveWay();
        if (record) ours = localStorage.solo = JSON.stringify({ record });
        receive(JSON.parse(message));
      };
      const send = (request) => python.postMessage(JSON.stringify(request));
      send({ language, ...JSON.parse(ours) });
      return send;
    },
  };
}
