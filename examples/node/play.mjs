// Expert plays one deal in seat 0, and tells it: node play.mjs [game] [language]
import { startEngine } from "./engine.mjs";

const [game = "briscola", language = "en"] = process.argv.slice(2);
const { call, close } = startEngine();
try {
  let { table, turn } = await call("start", { game, seed: 7 });
  while (turn !== null) {
    const move = await call("choose", { table, player: turn === 0 ? "expert" : "heuristic" });
    ({ turn } = await call("play", { table, move, seat: turn }));
  }
  for (const { message } of await call("events", { table, seat: 0, language })) console.log(message);
} finally {
  close();
}
