#!/usr/bin/python3 -B
"""The analysis board, used as a player would. usage: board_test.py PROGRAM [FILE]

Without FILE it tests what `fewsteps board` serves. With it, that one HTML file, from disk and with the network off.
"""

import http.client
import json
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlencode, urlsplit

from browser import DESKTOP, PHONE, Browser
from selenium.webdriver import Keys

PROGRAM = Path(sys.argv.pop(1)).resolve()
FILE = Path(sys.argv.pop(1)).resolve() if sys.argv[1:] and sys.argv[1].endswith(".html") else None
DATA = Path(__file__).resolve().parents[2] / "data"
FORUM = (DATA / "forum.txt").read_text()[:81]
COLLECTION = [line[:81] for line in (DATA / "collection.txt").read_text().splitlines()]
PUZZLE, RULES = COLLECTION[15], {"rules": "basics,fish,xy-wing,xy-chain:4", "free": "singles"}
FLAGS = [word for name, value in RULES.items() for word in [f"--{name}", value]]
MARKUP = "</script><img src=x onerror=alert(1)>"
PATIENCE = 60


def fewsteps(*words: str | Path, given: str = "") -> str:
    return subprocess.run([PROGRAM, *words], input=given, capture_output=True, text=True, check=True).stdout


@contextmanager
def served(*words: str | Path) -> Iterator[str]:
    with subprocess.Popen([PROGRAM, "board", *words], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as board:
        assert board.stdout
        try:
            yield board.stdout.readline().decode().strip()
        finally:
            board.send_signal(signal.SIGINT)
            assert board.wait(PATIENCE) == 128 + signal.SIGINT


def wait_until(holds: Callable[[], Any], describe: Callable[[], str] = str) -> None:
    end = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < end, f"waited in vain: {describe()}"
        time.sleep(0.05)


@unittest.skipIf(FILE, "the file has no server")
class Server(unittest.TestCase):
    def setUp(self) -> None:
        self.host = urlsplit(self.enterContext(served())).netloc

    def send(self, request: Any, **headers: str) -> http.client.HTTPResponse:
        connection = self.enterContext(closing(http.client.HTTPConnection(self.host, timeout=PATIENCE)))
        connection.request("POST", "/api", json.dumps(request), {"Content-Type": "application/json"} | {
            name.replace("_", "-"): value for name, value in headers.items()})
        return connection.getresponse()

    def response(self, request: Any) -> Any:
        return json.loads(self.send(request).read().splitlines()[-1])["response"]

    def test_only_its_own_page_is_answered(self) -> None:
        for headers, status in [
            ({"Origin": f"http://{self.host}"}, 200), ({"Host": "localhost:1", "Origin": "http://localhost:1"}, 200),
            ({"Host": "other.example"}, 403), ({"Host": "localhost.other.example"}, 403),
            ({"Origin": "http://other.example"}, 403), ({"Origin": "null"}, 403),
            ({"Origin": "http://127.0.0.1:1"}, 403), ({"Content_Type": "text/plain"}, 415),
            ({"Content_Encoding": "gzip"}, 415),
        ]:
            self.assertEqual(self.send({"call": "rules"}, **headers).status, status, headers)
        port = int(self.host.split(":")[1])
        listeners = [line.split()[1] for line in Path("/proc/net/tcp").read_text().splitlines() if " 0A " in line]
        self.assertEqual([place for place in listeners if place.endswith(f":{port:04X}")], [f"0100007F:{port:04X}"])

    def test_a_long_request_is_refused(self) -> None:
        self.assertEqual(self.send({"call": "steps", "inputs": [" " * (6 << 20)]}).status, 413)

    def test_no_file_is_read(self) -> None:
        file = str(DATA / "forum.txt")
        self.assertEqual(self.response({"call": "line", "inputs": [file]})["answers"][0]["error_code"], "unreadable")
        for request in [{"call": "show", "options": {"db": file}}, {"call": "rules", "options": {"config": file}},
                        {"call": "board"}]:
            self.assertEqual(self.response(request)["error_code"], "usage")

    def test_hanging_up_ends_the_search(self) -> None:
        # There are more of these than the server has threads on a small machine.
        endless = {"call": "solve", "inputs": [(DATA / "long-proof.txt").read_text()],
                   "options": {"rules": "whip", "time": "1h", "threads": 1}}
        for _ in range(10):
            self.send(endless).close()
        self.assertTrue(self.response({"call": "rules"})["ok"])

    def test_a_taken_port_and_a_wrong_file_are_refused(self) -> None:
        for words, cause in [(["--port", self.host.split(":")[1]], "cannot listen"), (["--db", "no.db"], "no.db"),
                             (["no.txt"], "no.txt")]:
            done = subprocess.run([PROGRAM, "board", *words], capture_output=True, text=True, timeout=PATIENCE)
            self.assertEqual((done.returncode, cause in done.stderr), (1, True), done.stderr)


class OnTheBoard(unittest.TestCase):
    browser: Browser
    page: Path | str

    def setUp(self) -> None:
        self.addCleanup(lambda: self.assertEqual(self.browser.errors(), []))

    def text(self, selector: str) -> str:
        return " ".join(self.browser.texts(selector))

    def see(self, selector: str, part: str) -> None:
        wait_until(lambda: part in self.text(selector), lambda: f"{part!r} in {self.text('body > :not(script)')!r}")

    def settle(self) -> None:
        wait_until(lambda: self.text("#verdict") and not self.browser.texts(".thinking"))

    def open(self, size: tuple[int, int] = DESKTOP, theme: str = "light", **fields: str) -> None:
        self.browser.open(self.page, "#" + urlencode({"puzzle": PUZZLE} | RULES | fields), size, theme)
        self.settle()

    def fill(self, selector: str, text: str) -> None:
        wait_until(lambda: self.browser.find(selector).is_displayed())
        self.browser.driver.execute_script("arguments[0].value = arguments[1]", self.browser.find(selector), text)
        self.browser.find(selector).send_keys(Keys.ENTER)

    def paste(self, text: str) -> None:
        self.browser.open(self.page)
        self.fill("#paste", text)

    def play_row(self, row: int) -> None:
        place = self.text("#line [aria-current=true]")
        self.browser.press(Keys.ESCAPE, *[Keys.DOWN] * row, Keys.RIGHT)
        wait_until(lambda: self.text("#line [aria-current=true]") != place)
        self.settle()

    def shared(self, form: int) -> str:
        self.browser.press("s")
        self.see("#share-forms", "Grid")
        self.browser.find(f"#share-forms :nth-child({form})").click()
        wait_until(lambda: self.browser.texts(f"#share-forms :nth-child({form})[aria-pressed=true]"))
        text = str(self.browser.find("#shared").get_property("value"))
        self.browser.screenshot(f"board-share-{form}")
        self.browser.press(Keys.ESCAPE)
        return text


class Playing(OnTheBoard):
    def test_the_labels_are_the_programs(self) -> None:
        self.open()
        steps = json.loads(fewsteps("steps", PUZZLE, *FLAGS, "--lookahead", "--format", "json"))["steps"]
        expected = {" ".join(f"{name[2:]}≠{name[1]}" for name in step["eliminations"]): str(step["best"])
                    for step in steps}
        labels = self.browser.texts("#rows .finish.proven")
        self.assertEqual(dict(zip(self.browser.texts("#rows td:nth-child(3)"), labels, strict=True)), expected)
        self.assertEqual(labels, sorted(labels, key=int))
        length = json.loads(fewsteps("solve", PUZZLE, *FLAGS, "--format", "json"))["length"]
        for _ in range(length):
            self.assertEqual(self.text("#verdict"), f"{length} steps")
            self.play_row(1)
        self.assertEqual(self.text("#verdict"), "Solved")
        self.assertIn("no path is shorter", fewsteps("verify", "--post", "-", given=self.shared(1)))
        self.assertEqual(len(json.loads(self.shared(3))["steps"]), length)

    def test_the_next_position_gets_the_dead_ends(self) -> None:
        self.open()
        self.browser.driver.execute_script("""
            const ask = Engine.prototype.ask;
            Engine.prototype.ask = function(call, inputs, options, watch) {
              if (options.lookahead) window.handed = options["dead-ends"];
              return ask.call(this, call, inputs, options, watch);
            };""")
        self.play_row(1)
        for dead_end in self.browser.driver.execute_script("return window.handed").split(","):
            self.assertEqual(len(dead_end.split()), 81)

    def test_variations_outlast_a_reload(self) -> None:
        self.open()
        self.play_row(1)
        self.play_row(1)
        self.browser.press(Keys.HOME)
        self.settle()
        self.play_row(2)
        before = [self.text(part) for part in ["#line", "#line .variation [aria-current=true]", "#grid", "#rows"]]
        self.assertTrue(all(before))
        self.browser.screenshot("board-variations")
        self.browser.driver.refresh()
        self.settle()
        self.assertEqual([self.text(part) for part in ["#line", ".variation [aria-current=true]", "#grid", "#rows"]],
                         before)
        self.browser.press(Keys.DELETE)
        self.assertEqual(len(self.browser.texts("#line button")), 3)

    def test_an_address_cannot_make_up_a_step(self) -> None:
        self.open(line="1.aic.111_2.x-wing.222_nonsense", at="2")
        self.see("#notice", "3 steps of the line")
        self.assertEqual(self.text("#line"), "")

    def test_filters(self) -> None:
        self.open()
        rows = self.browser.texts("#rows td:nth-child(3)")
        cell, digit = rows[0].split()[0].split("≠")
        self.browser.press(digit)
        self.assertCountEqual(self.browser.texts("#rows td:nth-child(3)"), [row for row in rows if f"≠{digit}" in row])
        self.browser.press(Keys.DOWN)
        self.see("#legend", "removed")
        self.browser.press(Keys.ESCAPE, Keys.DOWN)
        self.see("#legend", "removed")
        for kept in [f"{cell}≠{digit}", cell, ""]:
            self.browser.click_at(f"#grid .removal[data-candidate=n{digit}{cell}]")
            self.assertCountEqual(self.browser.texts("#rows td:nth-child(3)"), [row for row in rows if kept in row])

    def test_on_ones_own_with_hints(self) -> None:
        self.open()
        self.browser.press("l", "h")
        self.see("#hint", "A candidate can go in r")
        self.assertEqual((self.text("#rows"), self.text("#legend")), ("", "look here"))
        self.browser.press("h")
        self.see("#hint", "The technique: ")
        self.browser.screenshot("board-hint")
        self.browser.press("h")
        self.see("#legend", "removed")
        self.assertLess(len(self.browser.texts("#grid :is(.given, .placed)")), 81)
        self.browser.press("a")
        self.assertEqual(len(self.browser.texts("#grid :is(.given, .placed)")), 81)
        self.browser.press("f")
        self.see("#notice", "proven shortest")
        self.browser.press(Keys.END)
        self.see("#verdict", "Solved")

    def test_a_typed_chain_is_checked(self) -> None:
        self.open()
        steps = json.loads(fewsteps("steps", PUZZLE, *FLAGS, "--format", "json"))["steps"]
        chain = next(step["text"] for step in steps if step["technique"] == "xy-chain")
        self.browser.press("o")
        self.fill("#own", "(1=2)r1c1 - (2=1)r9c9 => -1 r1c9")
        self.see("#own-problem", "n1r1c9")
        self.browser.screenshot("board-own")
        self.fill("#own", chain)
        self.see("#notice", "It holds")
        self.assertEqual(len(self.browser.texts("#line button")), 2)

    def test_rules_are_switched_and_capped(self) -> None:
        self.open()
        self.browser.press("r")
        self.see("#rule-rows", "XY-chain")
        self.browser.screenshot("board-rules")
        self.browser.find("[name=xy-wing]").click()
        self.fill("#rule-rows div:has([name=xy-chain]) [type=number]", "3")
        self.see("#title", "basics,fish,xy-chain:3")

    def test_a_point_of_the_trade_off_becomes_a_line(self) -> None:
        self.open()
        front = json.loads(fewsteps("tradeoff", PUZZLE, *FLAGS, "--format", "json"))["front"]
        self.browser.press("t")
        self.see("#front-paths", "proven")
        self.assertEqual(len(self.browser.texts("#front .point")), len(front))
        self.browser.screenshot("board-trade-off")
        self.browser.find("#front-paths button").click()
        wait_until(lambda: len(self.browser.texts("#line button")) == front[0]["length"] + 1)

    def test_a_move_does_not_wait_for_the_search(self) -> None:
        self.browser.open(self.page, "#" + urlencode({"puzzle": FORUM, "rules": "tabling"}))
        self.see("#rows", "Tabling")
        self.browser.press(Keys.DOWN, Keys.RIGHT)
        self.see("#line [aria-current=true]", "1.")
        self.see("#rows", "Tabling")
        self.browser.press("n")
        self.see("#examples", "Ruud")


class Starting(OnTheBoard):
    def test_a_post_is_laid_out_and_its_markup_stays_text(self) -> None:
        post = fewsteps("solve", PUZZLE, *FLAGS, "--format", "forum")
        self.paste(f"{MARKUP}\n{post}")
        for _ in range(2):
            self.see("#report", "The path is valid")
            self.assertEqual(len(self.browser.texts("#line button")), post.count("[b]"))
            self.see("#legend", "removed")
            self.settle()
            self.browser.screenshot("board-post")
            self.browser.driver.refresh()
        self.paste(f"{PUZZLE}\n{MARKUP}: (1=2)r1c1 - (2=1)r9c9 => -1 r1c9")
        self.see("#report", "The post fails")
        self.assertEqual(self.browser.value("document.images.length"), 0)

    def test_a_name_stays_text(self) -> None:
        self.paste(f"{PUZZLE} {MARKUP}\n{FORUM}")
        self.see("#results-rows", MARKUP)
        self.browser.press(Keys.ESCAPE, Keys.DOWN, Keys.ENTER)
        self.see("#title", MARKUP)
        self.assertEqual(self.browser.value("document.images.length"), 0)

    def test_other_forms_and_nonsense(self) -> None:
        rows = [PUZZLE[at:at + 9] for at in range(0, 81, 9)]
        for text in [f"<opensudoku><game data='{PUZZLE.replace('.', '0')}'/></opensudoku>", "\n".join(rows)]:
            self.paste(text)
            wait_until(lambda: f"puzzle={PUZZLE}" in self.browser.driver.current_url)
        self.paste("no puzzle")
        wait_until(lambda: self.text("#paste-problem"))

    def test_typing_shows_mistakes(self) -> None:
        self.browser.open(self.page)
        self.see("#examples", "Ruud")
        self.browser.press("e", "1", "1")
        self.see("#editor-status", "twice")
        self.assertEqual(len({*self.browser.value("[...document.querySelectorAll('#editor .area')].map("
                                                  "area => area.getAttribute('x'))")}), 2)
        self.browser.screenshot("board-editor")
        self.browser.press(Keys.LEFT, Keys.LEFT, FORUM, "p", "1", "9")
        self.see("#editor-status", "solution")
        self.browser.press("5")
        self.see("#editor-status", "exactly one")
        self.browser.driver.refresh()
        self.see("#editor-status", "exactly one")
        self.browser.press(Keys.ENTER)
        wait_until(lambda: self.text("#grid"))
        self.assertIn(f"puzzle={FORUM}&marks=159+", self.browser.driver.current_url)

    @unittest.skipIf(FILE, "the file has no server")
    def test_the_command_opens_a_puzzle_or_a_database(self) -> None:
        with served(DATA / "forum.txt") as address:
            self.browser.open(address)
            self.see("#title", "Ruud")
            self.browser.open(self.page)
        database = Path(self.enterContext(tempfile.TemporaryDirectory())) / "night.db"
        fewsteps("solve", "-", *FLAGS, "--db", database, given=f"{COLLECTION[0]} easy\n{PUZZLE} it's 100% {MARKUP}\n")
        with served("--db", database) as address:
            self.browser.open(address)
            self.see("#results-count", "2 rows")
            self.browser.find("#results-head :nth-child(2) button").click()
            self.see("#results-rows tr:first-child", MARKUP)
            self.browser.screenshot("board-results")
            self.browser.press("/", "'S 100%")
            self.see("#results-count", "1 row")
            length = int(self.text("#results-rows td:nth-child(2)"))
            self.browser.press(Keys.ENTER, Keys.DOWN, Keys.ENTER)
            self.settle()
            self.assertEqual(len(self.browser.texts("#line button")), length + 1)


class Screens(OnTheBoard):
    def test_a_phone_and_the_dark(self) -> None:
        for size, theme in [(DESKTOP, "light"), (DESKTOP, "dark"), (PHONE, "light"), (PHONE, "dark")]:
            self.open(size, theme)
            self.browser.value("scrollTo(0, 9999)")
            self.browser.screenshot(f"board-{theme}-{size[0]}-list")
            self.browser.find("#rows tr:nth-child(2)").click()
            self.see("#legend", "removed")
            self.assertGreaterEqual(self.browser.value("byId('grid').getBoundingClientRect().top"), -1)
            self.assertEqual(self.browser.is_dark(), theme == "dark")
            self.assertGreater(self.browser.smallest_text(), 8)
            for key, shown in [("c", "#rows"), ("?", "#keys"), ("r", "#rule-rows"), ("e", "#keypad"), ("n", "h3")]:
                self.browser.press(key)
                wait_until(lambda: self.text(shown), lambda: f"{shown} after {key!r}, {theme} at {size}")
                self.assertFalse(self.browser.scrolls_sideways(), shown)
                self.browser.screenshot(f"board-{theme}-{size[0]}-{shown.strip('#')}")
                self.browser.press(Keys.ESCAPE)


@unittest.skipUnless(FILE, "scripts/board-file.sh builds the file")
class TheFile(OnTheBoard):
    def test_it_is_small(self) -> None:
        self.assertLess(Path(self.page).stat().st_size, 5_000_000)

    def test_it_answers_as_the_server_does(self) -> None:
        requests = [["steps", [puzzle], {"rules": "players,uniqueness,whip:5,tabling", "free": "basics"}]
                    for puzzle in [FORUM, *COLLECTION[14:17]]]
        requests += [["line", [FORUM], {"after": "n1r8c3", "format": "forum"}], ["line", ["11" + FORUM[2:]], {}]]
        ask_all = """const engine = new Engine();
                     return Promise.all(arguments[0].map(request => engine.ask(...request)));"""
        self.browser.open(self.page)
        from_file = self.browser.driver.execute_script(ask_all, requests)
        self.browser.set_offline(False)
        self.addCleanup(self.browser.set_offline, True)
        with served() as address:
            self.browser.open(address)
            self.assertEqual(from_file, self.browser.driver.execute_script(ask_all, requests))
        self.assertTrue(all(reply["answers"] for reply in from_file))


if __name__ == "__main__":
    with served() as served_page:
        OnTheBoard.page = FILE or served_page
        OnTheBoard.browser = Browser()
        try:
            OnTheBoard.browser.set_offline(FILE is not None)
            unittest.main(verbosity=2)
        finally:
            OnTheBoard.browser.driver.quit()
