"""Tables and seats in SQLite. Every change is committed before any client hears of it."""

import hashlib
import secrets
import sqlite3

import trickcore as tc

SCHEMA = """
CREATE TABLE IF NOT EXISTS games (id INTEGER PRIMARY KEY, record TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS seats (game INTEGER, seat INTEGER, token TEXT UNIQUE, invitation TEXT UNIQUE);
CREATE TABLE IF NOT EXISTS rematches (game INTEGER, seat INTEGER, UNIQUE (game, seat));
"""


def digest(secret):
    """Only digests are stored, so a copy of the database seats nobody."""
    return hashlib.sha256(str(secret).encode(errors="replace")).hexdigest()


class Store:
    def __init__(self, path):
        self.database = sqlite3.connect(path)
        self.database.executescript(SCHEMA)

    def create(self, game, with_guest):
        """Returns seat 0's token, and an invitation to seat 1 if a person is to sit there."""
        token, invitation = secrets.token_urlsafe(), secrets.token_urlsafe() if with_guest else None
        with self.database as database:
            table = database.execute("INSERT INTO games (record) VALUES (?)", [tc.dumps(game)]).lastrowid
            database.execute("INSERT INTO seats VALUES (?, 0, ?, NULL)", [table, digest(token)])
            if with_guest:
                database.execute("INSERT INTO seats VALUES (?, 1, NULL, ?)", [table, digest(invitation)])
        return token, invitation

    def accept(self, invitation):
        """Swaps an invitation for a token, once, so that the host cannot use it to see the guest's hand."""
        token = secrets.token_urlsafe()
        with self.database as database:
            change = "UPDATE seats SET token = ?, invitation = NULL WHERE invitation = ?"
            return token if database.execute(change, [digest(token), digest(invitation)]).rowcount else None

    def seat_of(self, token):
        """The table and the seat that a token proves, or None."""
        return self.database.execute(
            "SELECT game, seat FROM seats WHERE token = ?", [digest(token)]
        ).fetchone()

    def people(self, table):
        return {seat for (seat,) in self.database.execute("SELECT seat FROM seats WHERE game = ?", [table])}

    def awaits_guest(self, table):
        return any(self.database.execute("SELECT 1 FROM seats WHERE game = ? AND token IS NULL", [table]))

    def want_rematch(self, table):
        return {
            seat for (seat,) in self.database.execute("SELECT seat FROM rematches WHERE game = ?", [table])
        }

    def ask_for_rematch(self, table, seat):
        with self.database as database:
            database.execute("INSERT OR IGNORE INTO rematches VALUES (?, ?)", [table, seat])

    def start_rematch(self, table, game):
        with self.database as database:
            database.execute("DELETE FROM rematches WHERE game = ?", [table])
            self.save(table, game)  # which commits both

    def load(self, table):
        (record,) = self.database.execute("SELECT record FROM games WHERE id = ?", [table]).fetchone()
        return tc.loads(record, tc.Game)

    def save(self, table, game):
        with self.database as database:
            database.execute("UPDATE games SET record = ? WHERE id = ?", [tc.dumps(game), table])
