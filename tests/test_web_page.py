"""The web table's page in real headless Chromium, with its server and with none. `make test-web` runs it."""

import contextlib
import functools
import http.server
import json
import os
import shutil
import threading

import pytest
from helpers import ROOT, after
from web_server import Server, assert_only_its_own_view

import trickcore as tc
from trickcore.games._preset import BUILT_IN

pytestmark = pytest.mark.browser
sync_api = pytest.importorskip("playwright.sync_api")
PHONE, DESK = {"width": 390, "height": 844}, {"width": 1280, "height": 800}
PICTURES = ROOT / "build" / "screenshots"
# Clicks the first move on offer until the deal ends, and passes only if it must.
PLAY_ON = """() => new Promise((resolve) => {
  const timer = setInterval(() => {
    const first = (selector) => document.querySelector(selector);
    if (!first("#rematch").hidden) resolve(clearInterval(timer));
    else (first(".playable:not([data-move=pass])") ?? first(".playable"))?.click();
  }, 5);
})"""


class Tab:
    def __init__(self, context, url):
        self.page, self.frames = context.new_page(), []
        self.page.on("websocket", lambda ws: ws.on("framereceived", lambda text: self.frames.append(text)))
        self.page.on("pageerror", lambda error: context.faults.append(error))
        self.page.goto(url)

    def deal(self, game, opponent=None):
        self.page.select_option("[name=game]", game)
        if opponent:
            self.page.select_option("[name=opponent]", opponent)
        with self.page.expect_event("load"):
            self.page.click("#deal")
        self.page.wait_for_selector("#hand .card")
        return self

    def sit_at(self, server, game):
        server.replace_game(game)
        self.page.reload()
        self.page.wait_for_selector(".playable")
        return self.page

    def play_on(self):
        self.page.evaluate(PLAY_ON)
        return self.page.inner_text("#prompt")

    def hand(self):
        self.page.wait_for_selector("#hand .card")
        return self.page.eval_on_selector_all(
            "#hand .card", "cards => cards.map((card) => card.dataset.move)"
        )


@pytest.fixture(scope="module")
def chromium():
    quiet = [
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        "--disable-quic",
    ]
    program = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "no chromium on PATH, and CHROMIUM is not set"
    with sync_api.sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=quiet)


@pytest.fixture
def person(chromium):
    """Makes a browser profile of its own."""
    faults = []
    with contextlib.ExitStack() as stack:

        def profile(viewport=PHONE):
            permissions = ["clipboard-read", "clipboard-write"]
            context = stack.enter_context(chromium.new_context(viewport=viewport, permissions=permissions))
            context.set_default_timeout(120_000)
            context.faults = faults
            return context

        yield profile
    assert faults == []


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("web") / "tables.sqlite3")
    yield server
    server.kill()


@pytest.fixture
def site():
    """Under a path of its own, as a host of static files may put it."""
    files = functools.partial(http.server.SimpleHTTPRequestHandler, directory=ROOT / "build")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), files) as host:
        threading.Thread(target=host.serve_forever).start()
        yield f"http://127.0.0.1:{host.server_port}/site/"
        host.shutdown()


@pytest.mark.parametrize("game", BUILT_IN)
def test_each_preset_plays_to_its_result(server, person, game):
    tab = Tab(person(), server.url + "?pace=0").deal(game, "expert")
    prompt, played = tab.play_on(), server.game()
    assert played.rules.name == game and played.tricks
    assert prompt == played.view(0).prompt(names=json.loads(tab.frames[0])["names"])
    assert_only_its_own_view(tab.frames, played, 0)


@pytest.mark.parametrize(("name", "viewport"), [("phone", PHONE), ("desk", DESK)])
def test_28_cards_are_readable_and_the_playable_ones_stand_out(server, person, name, viewport):
    game = tc.Game(tc.Tarocchi(all_pass="dealer"), 3)
    game.play("play")
    page = Tab(person(viewport), server.url).deal("tarocchi", "expert").sit_at(server, game)
    page.screenshot(path=PICTURES / f"discarding-{name}.png")
    boxes = [card.bounding_box() for card in page.locator("#hand .card").all()]
    assert len({(box["x"], box["y"]) for box in boxes}) == 28
    assert min(min(box["width"], box["height"]) for box in boxes) >= 44
    assert max(box["y"] + box["height"] for box in boxes) <= viewport["height"]
    assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
    sizes = page.eval_on_selector_all(
        "body *", "all => all.map((one) => parseFloat(getComputedStyle(one).fontSize))"
    )
    assert min(sizes) >= 12
    playable = {card.get_attribute("data-move") for card in page.locator(".playable").all()}
    assert playable == set(map(str, game.legal_moves()))
    assert page.inner_text("#prompt").startswith("You are the soloist. You need 61 points. Discard 3 cards.")
    page.click("[data-move='king of batons']", force=True)
    page.wait_for_selector("#notice >> text=you cannot discard king of batons")


def test_the_table_follows_the_contract(server, person):
    tab = Tab(person(), server.url + "?pace=0").deal("euchre", "expert")
    # Seat 1 plays alone, so seat 3 has no card in the trick. The turn-up has been picked up.
    page = tab.sit_at(server, after(tc.Game(tc.Euchre(), 5, dealer=0), "clubs", "AD", "alone", "KD", "QD"))
    assert page.locator("#trick figcaption").all_inner_texts() == ["Expert 1", "Expert 2"]
    assert page.locator("#facts .card").count() == 0

    game = after(tc.Game(tc.Skat(), 5, dealer=2), "18", "pass", "pass", "hand", "grand", "ouvert")
    page = tab.sit_at(server, game)
    page.screenshot(path=PICTURES / "ouvert-phone.png")
    shown = [card.get_attribute("title") for card in page.locator("#facts .card").all()]
    assert sorted(shown) == sorted(map(game.rules.deck.name, game.hand(1)))
    assert shown[-3:] == ["jack of clubs", "jack of spades", "jack of hearts"]

    game = tc.Game(tc.Belote(), 5, dealer=3)
    page = tab.sit_at(server, game)
    page.click(".playable:not([data-move=pass])")
    page.wait_for_selector("#hand .playable")
    page.click("#values")
    trumps = page.locator("#details .suit").last.locator("small").all_inner_texts()
    assert trumps == ["20", "14", "11", "10", "4", "3", "", ""]


def test_the_declarer_clicks_the_dummys_cards(server, person):
    game = after(tc.Game(tc.Bridge(), 1, dealer=0), "1NT", "pass", "pass", "pass")
    game.play(game.legal_moves()[0])
    page = Tab(person(), server.url + "?pace=0").deal("bridge", "expert").sit_at(server, game)
    page.screenshot(path=PICTURES / "dummy-phone.png")
    offered = {card.get_attribute("data-move") for card in page.locator("#facts .playable").all()}
    assert (offered, page.locator("#hand .playable").count()) == (set(map(str, game.legal_moves())), 0)
    page.locator("#facts .playable").first.click()
    page.wait_for_selector("#hand .playable")


def test_a_double_click_makes_one_move_and_the_keyboard_plays(server, person):
    page = Tab(person(), server.url + "?pace=0").deal("hearts", "expert").page
    box = page.locator(".playable").first.bounding_box()
    page.mouse.move(box["x"] + 20, box["y"] + 20)
    for clicks in (1, 2):  # the second lands on the next card, once the page has moved on
        page.mouse.down(click_count=clicks), page.mouse.up(click_count=clicks)
        page.wait_for_selector("#prompt >> text=Pass 2 cards")
        page.wait_for_selector(".playable")
    page.keyboard.press("ArrowRight"), page.keyboard.press("ArrowRight")
    card = page.evaluate("document.activeElement.dataset.move")
    for _ in range(3):  # held down
        page.keyboard.down("Enter")
        page.wait_for_selector("#prompt >> text=Pass 1 card ")
        page.wait_for_selector(".playable:focus")
    assert list(map(str, server.game().history[1:])) == [card]


def test_a_trick_stays_on_show_and_there_are_hints_values_and_a_review(server, person):
    game = tc.Game.from_view(tc.View.start(tc.Briscola(), 0, "2C AS 4S", "7C", dealer=0).after("AD"), 1)
    tab = Tab(person(DESK), server.url).deal("briscola", "expert")
    page = tab.sit_at(server, game)
    page.click("#hint")
    assert page.get_attribute(".best", "data-move") == "2 of cups"
    assert page.locator("#hints li").first.inner_text().startswith("2 of cups (")
    page.click("#values")
    assert page.locator("#details .card").count() == 40
    assert page.locator("#details .card").first.inner_text().split() == ["ace", "11"]
    page.keyboard.press("Escape")
    page.click("[data-move='ace of swords']")
    page.wait_for_selector("#taken >> text=Expert 1 takes the trick, with 22 points.")
    assert page.locator("#trick .card").count() == 2
    assert page.inner_text(".winner figcaption") == "Expert 1"
    page.goto(server.url + "?pace=0")
    tab.play_on()
    page.click("#review")
    page.wait_for_selector("#details >> text=You played ace of swords")
    page.screenshot(path=PICTURES / "review-desk.png")


def test_a_friend_arrives_leaves_comes_back_and_has_a_rematch(server, person):
    host = Tab(person(), server.url + "?pace=0").deal("oh_hell", "person")
    host.page.click("#copy")
    host.page.wait_for_selector("text=Copied")
    host.page.screenshot(path=PICTURES / "inviting-phone.png")
    invitation, friend = host.page.evaluate("navigator.clipboard.readText()"), person()
    own = Tab(host.page.context, invitation)
    assert (own.hand(), own.page.is_visible("#invite")) == (host.hand(), True)
    own.page.close()
    guest = Tab(friend, invitation)
    hand = guest.hand()
    host.page.wait_for_selector("text=Your friend is here.")
    assert not host.page.is_visible("#invite")
    assert {tab.page.url.partition("#")[2] for tab in (host, guest)} == {"seat=0"}
    Tab(person(), invitation).page.wait_for_selector("text=has been used")
    Tab(person(), host.page.url).page.wait_for_selector("text=Choose a game")

    for address in (invitation, server.url + "?pace=0"):
        guest.page.close()
        host.page.wait_for_selector("text=stepped away")
        guest = Tab(friend, address)
        assert guest.hand() == hand
        host.page.wait_for_selector("text=Your friend is here.")
    guest.page.evaluate(f"void ({PLAY_ON})()")
    host.play_on(), guest.play_on()
    first = server.game()
    assert_only_its_own_view(host.frames, first, 0), assert_only_its_own_view(guest.frames, first, 1)

    result = host.page.inner_text("#prompt")
    host.page.goto("about:blank")
    guest.page.click("#rematch")
    guest.page.wait_for_selector("text=when your friend asks for it too")
    host.page.goto(server.url + "?pace=0")
    host.page.wait_for_selector("text=would like a rematch")
    assert (host.page.inner_text("#prompt"), server.game()) == (result, first)
    host.page.screenshot(path=PICTURES / "rematch-phone.png")
    host.page.click("#review")
    host.page.wait_for_selector("#details >> text=Mistakes")
    host.page.keyboard.press("Escape")
    host.page.click("#rematch")
    hands, second = [set(tab.hand()) for tab in (host, guest)], server.game()
    assert hands == [set(map(str, second.hand(seat))) for seat in (0, 1)]
    assert (second.rules, second.dealer) == (first.rules, (first.dealer + 1) % 4)


def test_a_game_survives_a_killed_server(server, person):
    tab = Tab(person(), server.url + "?pace=0").deal("briscola", "expert")
    tab.page.click(".playable")
    tab.page.wait_for_selector("#log >> text=the trick")
    server.kill()
    tab.page.wait_for_selector("text=Reconnecting")
    server.start()
    tab.play_on()
    assert_only_its_own_view(tab.frames, server.game(), 0)
    tab.page.evaluate("""localStorage.seats = '[{"token": "guess"}]'""")
    tab.page.reload()
    tab.page.wait_for_selector("text=There is no such seat")


def test_with_no_server_it_plays_in_a_worker_and_keeps_the_game(site, person):
    tab = Tab(person(), site + "?pace=0")
    with tab.page.expect_event("load"):
        tab.page.select_option("#language", "fr")
    page = tab.deal("french_tarot").page
    assert len(page.workers) == 1 and not page.is_visible("[name=opponent]")
    page.click(".playable[data-move='garde']")
    page.wait_for_selector("#log >> text=Vous demandez « garde »")
    page.wait_for_selector(".playable")
    hand = tab.hand()
    page.reload()
    assert tab.hand() == hand
    page.click("#hint")
    page.wait_for_selector(".best")
    page.screenshot(path=PICTURES / "worker-phone.png", full_page=True)

    def saved():
        return tc.loads(json.loads(page.evaluate("localStorage.solo"))["record"])

    assert "Preneur" in tab.play_on()
    first = saved()
    page.click("#review")
    page.wait_for_selector("#details >> text=Erreurs")
    page.keyboard.press("Escape")
    page.click("#rematch")
    assert len(tab.hand()) == 18
    assert (first.is_over, saved().dealer, tab.frames) == (True, (first.dealer + 1) % 4, [])


def test_with_no_server_neither_new_game_nor_a_second_tab_loses_the_save(site, person):
    """It starts from what release 1.1 left in the browser."""
    context, questions = person(), []
    storage = json.loads((ROOT / "tests" / "samples" / "v2" / "web_table.storage").read_text())
    first = Tab(context, site + "?pace=0")
    first.page.evaluate("(storage) => Object.assign(localStorage, storage)", storage)
    first.page.reload()

    def saved():
        return tc.loads(json.loads(first.page.evaluate("localStorage.solo"))["record"])

    first.page.wait_for_selector(".playable")
    before = saved()
    assert before.history[:4] == tc.loads(json.loads(storage["solo"])["record"]).history
    first.page.once("dialog", lambda dialog: (questions.append(dialog.message), dialog.dismiss()))
    first.page.click("#deal")
    assert (questions, saved()) == (["A new game replaces the saved one. Go on?"], before)

    second = Tab(context, site + "?pace=0")
    second.page.click(".playable")
    first.page.wait_for_selector("text=moved on in another tab")
    first.page.screenshot(path=PICTURES / "other-tab-phone.png")
    assert first.page.locator(".playable").count() == 0
    second.page.wait_for_selector(".playable")
    after = saved()
    first.page.click("#hand .card", force=True)
    assert saved() == after != before

    first.page.once("dialog", lambda dialog: dialog.accept())
    first.deal("hearts")
    second.page.wait_for_selector("text=moved on in another tab")
    assert saved().rules == tc.Hearts()
