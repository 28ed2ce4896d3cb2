"""The authoritative games: they take moves, let Expert answer, and tell each client what its seat saw."""

import asyncio
import collections
import contextlib
from dataclasses import dataclass

from seat import EXPERT, Seat
from starlette.websockets import WebSocket, WebSocketDisconnect


@dataclass(eq=False)
class Client:
    socket: WebSocket
    table: int
    seat: Seat

    async def send(self, message):
        with contextlib.suppress(WebSocketDisconnect, RuntimeError):  # it can reconnect and catch up
            await self.socket.send_json(message)


class Tables:
    def __init__(self, store):
        self.store = store
        self.clients = collections.defaultdict(list)
        self.locks = collections.defaultdict(asyncio.Lock)

    async def join(self, client):
        async with self.locks[client.table]:
            self.clients[client.table].append(client)
            # A restart may have cut Expert off.
            await self.play_on(client.table, self.store.load(client.table))

    async def leave(self, client):
        async with self.locks[client.table]:
            self.clients[client.table].remove(client)
            await self.publish(client.table, self.store.load(client.table))

    async def request(self, client, message):
        async with self.locks[client.table]:
            game = self.store.load(client.table)
            answer = await asyncio.to_thread(client.seat.request, game, message)
            if isinstance(answer, dict):
                await client.send(answer)
            elif answer is game or self.agree_to_rematch(client, answer):
                await self.play_on(client.table, answer)
            else:
                await self.publish(client.table, game)

    def agree_to_rematch(self, client, next_game):
        """Returns whether it has begun. It replaces the result, so every person must have asked for it."""
        self.store.ask_for_rematch(client.table, client.seat.number)
        if self.store.want_rematch(client.table) != self.store.people(client.table):
            return False
        self.store.start_rematch(client.table, next_game)
        for other in self.clients[client.table]:
            other.seat.events_known = 0
        return True

    async def play_on(self, table, game):
        while True:
            self.store.save(table, game)
            await self.publish(table, game)
            if game.is_over or game.turn in self.store.people(table):
                return
            game.play(await asyncio.to_thread(EXPERT, game.view(game.turn)))

    async def publish(self, table, game):
        people, present = self.store.people(table), {client.seat.number for client in self.clients[table]}
        friend = "here" if present == people else "invited" if self.store.awaits_guest(table) else "away"
        company = {
            "friend": friend if len(people) > 1 else None,
            "rematch": [*self.store.want_rematch(table)],
        }
        for client in self.clients[table]:
            await client.send(client.seat.update(game, people) | company)
