"""A card table in the browser, on this machine only: python examples/web_table/app.py"""

import argparse
import contextlib
from pathlib import Path

import uvicorn
from seat import GAMES, TITLES, Seat, field
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.responses import JSONResponse
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocketDisconnect
from store import Store
from tables import Client, Tables

import trickcore as tc

NOT_SEATED = 4403  # a close code that tells the page not to try again


async def setup(request):
    return JSONResponse({"games": TITLES})


async def create_table(request):
    body = await request.body()
    game, opponent = field(body, "game", str), field(body, "opponent", str)
    if game not in GAMES or opponent not in ("expert", "person"):
        return JSONResponse({"error": "choose a game and an opponent"}, 400)
    token, invitation = request.state.tables.store.create(tc.Game(GAMES[game][1]), opponent == "person")
    return JSONResponse({"token": token, "invitation": invitation})


async def accept_invitation(request):
    token = request.state.tables.store.accept(field(await request.body(), "invitation", str))
    if token is None:
        return JSONResponse({"error": "this invitation is unknown, or has been used"}, 403)
    return JSONResponse({"token": token})


async def sit(socket):
    """The first message has the token. Each later one is a request of that seat."""
    tables, client = socket.state.tables, None
    await socket.accept()
    try:
        while (received := await socket.receive())["type"] == "websocket.receive":
            message = received.get("text")
            if client is not None:
                await tables.request(client, message)
            elif place := tables.store.seat_of(field(message, "token", str)):
                client = Client(socket, place[0], Seat(place[1], message))
                await tables.join(client)
            else:
                await socket.close(NOT_SEATED)
                return
    except WebSocketDisconnect:
        return
    finally:
        if client is not None:
            await tables.leave(client)


def make_app(database):
    @contextlib.asynccontextmanager
    async def lifespan(app):
        store = Store(database)
        with contextlib.closing(store.database):
            yield {"tables": Tables(store)}

    routes = [
        Route("/setup.json", setup),
        Route("/tables", create_table, methods=["POST"]),
        Route("/invitations", accept_invitation, methods=["POST"]),
        WebSocketRoute("/seat", sit),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
    ]
    hosts = Middleware(TrustedHostMiddleware, allowed_hosts=["127.0.0.1", "localhost"])
    return Starlette(routes=routes, middleware=[hosts], lifespan=lifespan)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    parser.add_argument("--database", default="web_table.sqlite3")
    args = parser.parse_args()
    uvicorn.run(make_app(args.database), host="127.0.0.1", port=args.port, ws_max_size=4096)
