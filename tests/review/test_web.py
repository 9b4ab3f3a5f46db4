"""`lexlint review` without a browser. tests/browser has the whole way through one."""

import json
import os
import re
import socket
import stat
import zipfile
from http.client import HTTPConnection
from queue import Queue
from threading import Thread
from urllib.parse import urlsplit

import msgspec
import pytest
from lxml import html

from dictionaries import headword, lift
from lexlint.dictionary.opening import open_dictionaries
from lexlint.engine import verdicts
from lexlint.engine.approvals import Approval
from lexlint.engine.checking import Options
from lexlint.engine.verdicts import Decision
from lexlint.report.page_data import PageData
from lexlint.review import keeping
from lexlint.web import server
from lexlint.web.open_review import OpenReview
from review.slips import bare_pos, tei

ORIGIN = "http://127.0.0.1:4321"
UNCLOSED = ("the ", "the (")


@pytest.fixture(autouse=True)
def kept(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("kept")
    monkeypatch.setattr(keeping, "folder", lambda: folder)
    return folder


def review_of(path, checks=("unbalanced-bracket", "structure")):
    return OpenReview([path], open_dictionaries([path]), Options(checks))


class Browser:
    def __init__(self, path, *checks):
        self.review = review_of(path, *checks)
        self.client = server.app_of(self.review, server.Visitors(), "secret", "ticket").test_client()

    def ask(self, path, method="GET", **request):
        return self.client.open(path, method=method, base_url=ORIGIN, **request)

    def page(self, name=""):
        """As it stands once the work that it asks for is done."""
        self.ask(f"/secret/{name}")
        self.review.catch_up()
        self.review.catch_up()
        return html.fromstring(self.ask(f"/secret/{name}").data)

    def says(self, name=""):
        page = self.page(name)
        return " ".join(" ".join(page.xpath("//body//text()[not(parent::script | parent::style)]")).split())

    def finding(self, number):
        self.page()
        return next(
            each for each in self.review.checked.report.findings if each.entry.headword == headword(number)
        )

    def decide(self, decision, file="any"):
        item = msgspec.to_builtins(decision) | {"file": file}
        decided = {"format": "lexlint-review", "version": 2, "decisions": [item], "withdrawn": []}
        return self.ask("/secret/sync", "POST", json={"view": "list", "saves": 0, "decided": decided}).json

    def approve(self, number):
        finding = self.finding(number)
        return self.decide(Decision.on(finding, "mistake", approval=Approval.of(finding, finding.fixes[0])))

    def press(self, action, **fields):
        return self.ask(f"/secret/{action}", "POST", data=fields)

    def undo(self):
        return self.press("undo", written=self.page("corrections").xpath("//*[@name='written']/@value")[0])

    def write(self):
        return self.press("write", state=self.page("corrections").xpath("//input[@name='state']/@value")[0])


@pytest.fixture
def path(write):
    return write("a.tei", tei(changes={3: UNCLOSED, 4: UNCLOSED}))


@pytest.mark.parametrize(
    ("address", "headers"),
    [
        ("/", {}),
        ("/secre/", {}),
        ("/sécret/sync", {}),
        ("/secret/sync", {"Host": "dictionary.example:4321"}),
        ("/secret/sync", {"Host": "127.0.0.1:4322"}),
        ("/secret/sync", {"Origin": "http://dictionary.example"}),
        ("/secret/sync", {"Origin": "http://127.0.0.1:4322"}),
        ("/secret/sync", {"Origin": "null"}),
    ],
)
def test_only_its_own_page_with_the_secret_is_answered(path, address, headers):
    browser, body = Browser(path), {"view": "list", "saves": 0}
    refused = browser.ask(address, "POST", json=body, headers=headers)
    assert refused.status_code == 403 and b"a.tei" not in refused.data
    assert browser.ask("/secret/sync", "POST", json=body, headers={"Origin": ORIGIN}).status_code == 200


def test_the_address_that_the_browser_is_started_with_works_once(path):
    browser = Browser(path)
    assert browser.ask("/ticket/").location == "/secret/"
    assert browser.ask("/ticket/").status_code == 403


def test_no_request_reaches_a_file_by_name(path, write, tmp_path):
    other, browser = write("other/b.tei", tei(5)), Browser(path)
    for name in ("a.tei", "other/b.tei", "../a.tei", "static/a.tei", "templates/step.html"):
        assert browser.ask(f"/secret/{name}").status_code == 404
    browser.decide(Decision.on(browser.finding(3), "intended"), file=str(other))
    assert [each.parent for each in tmp_path.rglob("*.jsonl")] == [tmp_path]


def test_a_page_cannot_be_framed_or_cached_and_a_get_changes_nothing(path):
    browser = Browser(path)
    headers = browser.ask("/secret/").headers
    assert "frame-ancestors 'none'" in headers["Content-Security-Policy"]
    assert headers["Cache-Control"] == "no-store"
    assert {browser.ask(f"/secret/{name}").status_code for name in ("write", "undo", "sync")} == {405}


@pytest.mark.parametrize("body", [b"", b"\xff", b"[]", b'{"view": "other", "saves": 0}'])
def test_a_request_that_makes_no_sense_is_refused(path, body):
    assert Browser(path).ask("/secret/sync", "POST", data=body).status_code == 400


def test_it_listens_on_loopback_and_stops_when_its_page_has_left(path, monkeypatch):
    monkeypatch.setattr(server, "_CLOSED", 0)
    monkeypatch.setattr(server, "LOOK_SECONDS", 0.01)
    listeners, listen, addresses = [], socket.create_server, Queue()
    monkeypatch.setattr(socket, "create_server", lambda at: listeners.append(listen(at)) or listeners[-1])
    serving = Thread(
        target=server.serve, args=[review_of(path), lambda *both: addresses.put(both)], daemon=True
    )
    serving.start()
    address = urlsplit(addresses.get(timeout=60)[0])
    assert [each.getsockname() for each in listeners] == [("127.0.0.1", address.port)]
    connection = HTTPConnection(address.netloc)
    connection.request("POST", f"{address.path}sync?page=1", json.dumps({"view": "list", "saves": 0}))
    assert "edition" in json.load(connection.getresponse()) and serving.is_alive()
    connection.request("POST", f"{address.path}sync?page=1&leaving")
    serving.join(60)
    connection.close()
    assert not serving.is_alive()


def test_it_waits_while_any_page_is_open_but_not_for_ever():
    visitors = server.Visitors()
    assert server.Visitors().are_gone_after(1000)
    for page, is_leaving in [("a", False), ("b", True), ("b", False)]:
        visitors.hear(page, is_leaving)
    assert not visitors.are_gone_after(3 * 3600)
    assert visitors.are_gone_after(3600)


def test_details_are_given_when_they_are_asked_for_and_only_to_the_list_that_they_are_of(path, monkeypatch):
    monkeypatch.setattr(PageData, "describe_next", lambda *_: None)
    monkeypatch.setattr(PageData, "is_whole", True)
    browser = Browser(path)
    edition = json.loads(browser.page().get_element_by_id("working").text)["edition"]

    def details(**query):
        return browser.ask("/secret/details", query_string={"edition": edition} | query)

    assert details().json == []
    (second,) = details(place=1).json
    (first,) = details(place=0, **{"from": 1}).json
    assert (list(first["details"]), list(second["details"])) == (["0"], ["1"])
    assert details().json == [second, first]
    assert [details(place=2).status_code, details(edition="old").status_code] == [400, 409]


def test_only_what_was_shown_is_written(path):
    browser, text = Browser(path), path.read_text()
    browser.approve(3)
    (state,) = browser.page("corrections").xpath("//input[@name='state']/@value")
    browser.approve(4)
    browser.page("corrections")
    assert (browser.press("write", state=state).status_code, path.read_text()) == (409, text)
    state = browser.review.state
    path.write_text(text + "\n")
    assert (browser.press("write", state=state).status_code, path.read_text()) == (409, text + "\n")


def test_undo_gives_back_every_byte_but_never_takes_a_later_edit(path):
    path.write_bytes(old := path.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    browser = Browser(path)
    browser.approve(3)
    browser.write()
    new = path.read_bytes()
    assert len(new) == len(old) + 1
    path.write_bytes(new + b" ")
    assert (browser.press("undo").status_code, path.read_bytes()) == (409, new + b" ")
    path.write_bytes(new)
    Browser(path).undo()
    assert path.read_bytes() == old


def test_undo_takes_back_only_the_write_that_its_page_named(path):
    browser = Browser(path)
    browser.approve(3)
    browser.write()
    once = path.read_text()
    (first,) = browser.page("written").xpath("//*[@name='written']/@value")
    browser.approve(4)
    browser.write()
    assert browser.press("undo", written=first).status_code == 409 and path.read_text() != once
    assert "Earlier writes cannot be undone" in browser.says("corrections")
    browser.undo()
    assert path.read_text() == once and "Undo" not in browser.says("corrections")


def test_a_page_names_no_command(write):
    records = "".join(f"\\lx {headword(n)}\n\\ge reed\n\\zz x\n\n" for n in range(5))
    said = Browser(write("a.sfm", records)).says()
    assert "Read as a Toolbox file" in said and "what is wrong in any dictionary." in said
    assert "lexlint init" not in said and "--" not in said


def test_what_is_lacking_is_listed_on_request_and_on_a_later_day_too(write):
    path = write("a.tei", re.sub(r"<gramGrp>.*?</gramGrp>", "", tei(), flags=re.DOTALL))
    browser = Browser(path, ["value"])
    assert "0 probable mistakes" in browser.says()
    browser.press("require", name=["part-of-speech", "unknown"])
    later = Browser(path, ["value"])
    assert later.page().xpath("//input[@checked]/@value") == ["part-of-speech"]
    assert "lacks" in later.finding(3).reason
    later.press("require")
    assert "0 probable mistakes" in later.says()


def test_a_pattern_called_a_mistake_gets_its_sure_fixes_after_they_are_shown(write):
    browser = Browser(path := write("a.tei", tei(changes={3: bare_pos, 50: bare_pos})))
    browser.decide(Decision.on(browser.finding(3), "mistake", everywhere=True))
    assert set(browser.page("corrections").xpath("//*[@id='changes']//h3//text()")) == {
        headword(3),
        headword(50),
    }
    browser.write()
    assert path.read_text() == tei()


def test_a_zip_is_copied_whole_and_no_file_of_the_user_is_replaced(write, tmp_path):
    members = {"m/m.lift": lift(1000, {3: UNCLOSED}).encode(), "m/audio/a.wav": b"RIFF"}
    with zipfile.ZipFile(tmp_path / "m.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    own, browser = write("m-corrected.zip", "mine"), Browser(tmp_path / "m.zip")
    browser.approve(3)
    browser.write()
    browser.write()
    with zipfile.ZipFile(tmp_path / "m-corrected-2.zip") as archive:
        assert archive.read("m/audio/a.wav") == b"RIFF"
        assert archive.read("m/m.lift").count(b")<") == 1
    assert "That deletes m-corrected-2.zip, of " in browser.says("written")
    browser.undo()
    assert sorted(each.name for each in tmp_path.glob("m*")) == ["m-corrected.zip", "m.zip"]
    assert own.read_text() == "mine"


@pytest.mark.skipif(os.name == "nt", reason="A new file has the permissions of its folder there.")
def test_what_is_made_from_a_private_export_is_private(write, tmp_path, kept):
    (path := write("m.lift", lift(1000, {3: UNCLOSED, 4: UNCLOSED}))).chmod(0o600)
    browser = Browser(path)
    browser.approve(3)
    browser.decide(Decision.on(browser.finding(4), "mistake"))
    browser.write()
    made = [*tmp_path.iterdir(), *kept.iterdir()]
    assert len(made) == 6 and {stat.S_IMODE(each.stat().st_mode) for each in made} == {0o600}


def test_decisions_follow_an_export_and_not_another_dictionary(write):
    may = Browser(write("may/m.lift", lift(1000, {3: UNCLOSED, 4: UNCLOSED})))
    may.decide(Decision.on(may.finding(3), "intended"))
    other = write("other/m.lift", lift(1000, {3: UNCLOSED}).replace("-4000-", "-4001-"))
    assert "Since the export" not in Browser(other).says()
    said = Browser(write("june/n.lift", lift(1000, {3: UNCLOSED, 9: UNCLOSED}))).says()
    assert "1 fixed, 0 still open, 1 new" in said and "1 decision on the earlier export" in said
    assert not other.with_name("lexlint-decisions.jsonl").exists()


def test_the_corrected_places_of_a_question_count_as_fixed(write):
    stops = {n * 7: ("</def>", ".</def>") for n in range(60)}
    browser = Browser(path := write("a.tei", tei(3000, changes=stops)), ["house-style"])
    browser.page()
    (question,) = browser.review.checked.report.questions
    browser.decide(question.answer("mistake"))
    browser.write()
    left = path.read_text().count(".</def>")
    assert left < 30 and f"{60 - left} fixed, {left} still open, none new" in browser.says()


def test_what_is_no_longer_checked_is_not_called_fixed(path, write):
    Browser(path).page()
    path.write_text(path.read_text().replace("the (", "the  ("))
    write("lexlint.toml", 'ignore = ["text"]')
    assert "fixed," not in Browser(path).says()


def test_what_is_kept_may_be_damaged(path, kept):
    Browser(path).page()
    (record,) = kept.iterdir()
    record.write_bytes(record.read_bytes()[:50])
    assert "2 probable mistakes" in Browser(path).says()


def test_the_list_follows_decisions_made_elsewhere_and_they_can_be_taken_back(path):
    browser = Browser(path)
    decision = Decision.on(browser.finding(3), "intended")
    verdicts.update(path.with_name("lexlint-decisions.jsonl"), [decision])
    assert "1 probable mistake " in browser.says() and headword(3) in browser.says("intended")
    browser.press("intended", id=decision.id)
    assert "2 probable mistakes" in browser.says()


def test_its_own_decisions_set_off_no_check(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    browser = Browser(path.relative_to(path.parent))
    browser.approve(3)
    browser.page()
    assert browser.review.checks == 1


def test_a_decision_that_cannot_be_stored_is_not_called_stored(path):
    browser = Browser(path)
    finding = browser.finding(3)
    path.with_name("lexlint-decisions.jsonl").write_text("<<<<<<<\n")
    assert "merge marker" in browser.decide(Decision.on(finding, "mistake"))["problem"]


def test_a_folder_of_several_dictionaries_asks_which(write, tmp_path):
    for name in ("a", "b"):
        write(f"{name}.lift", lift())
    browser = Browser(tmp_path)
    assert "Which dictionary" in browser.says()
    browser.press("choose/1")
    assert browser.page().findtext(".//h1") == "b.lift"


def test_without_a_dictionary_it_says_what_to_do(run):
    assert "Drop its file on the launcher" in run("review", "--no-browser", code=2).stderr
    assert "gone.lift" in run("review", "gone.lift", "--no-browser", code=2).stderr
