"""The authoritative game: it takes moves, lets Expert answer, and tells each client what its seat saw."""

import asyncio
import collections
import contextlib
from dataclasses import dataclass

from starlette.websockets import WebSocket, WebSocketDisconnect

import trickcore as tc

EXPERT = tc.ai.Expert()


@dataclass(eq=False)
class Client:
    socket: WebSocket
    table: int
    seat: int
    events_known: int

    async def update(self, game, people):
        """Everything sent comes from this seat's view, so no hidden card can leave the server."""
        view = game.view(self.seat)
        names = ["Your friend" if seat in people else f"Expert {seat}" for seat in range(view.rules.players)]
        names[self.seat] = "You"
        events = view.events
        message = {
            "events": [tc.to_dict(event) for event in events[self.events_known :]],
            "seat": self.seat,
            "names": names,
            "phase": view.phase.value,
            "moves": [str(move) for move in view.legal_moves()],
            "picture": tc.svg(view, names=names),
        }
        self.events_known = len(events)
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # it can reconnect and catch up
            await self.socket.send_json(message)


class Tables:
    def __init__(self, store):
        self.store = store
        self.clients = set()
        self.locks = collections.defaultdict(asyncio.Lock)

    async def join(self, client):
        async with self.locks[client.table]:
            self.clients.add(client)
            game = self.store.load(client.table)
            await client.update(game, self.store.people(client.table))
            await self.let_expert_move(client.table, game)  # it may have been its turn at a restart

    async def play(self, client, move):
        async with self.locks[client.table]:
            game = self.store.load(client.table)
            try:
                game.play(move, seat=client.seat)
            except tc.TrickcoreError as error:
                await client.socket.send_json({"error": error.message("en")})
                return
            await self.publish(client.table, game)
            await self.let_expert_move(client.table, game)

    async def let_expert_move(self, table, game):
        while game.turn is not None and game.turn not in self.store.people(table):
            game.play(await asyncio.to_thread(EXPERT, game.view(game.turn)))
            await self.publish(table, game)

    async def publish(self, table, game):
        self.store.save(table, game)
        for client in [client for client in self.clients if client.table == table]:
            await client.update(game, self.store.people(table))
