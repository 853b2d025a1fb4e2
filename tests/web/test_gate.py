import re
import signal
import socket
from collections import defaultdict

import httpx
import pytest

from tests.club import ANN, Club
from tests.web.desks import ORIGIN, VALE, Referee, running_desk, words

RULING = {"ruling": "SET Brunhild gold 4321", "why": "a test"}


@pytest.fixture(scope="module")
def swords_club(tmp_path_factory):
    """One will do for all, since what is refused changes nothing."""
    with Club(tmp_path_factory.mktemp("host")) as club:
        yield club.started("swords")


def routes(client, method):
    """Every route that the app has, with its blanks filled in."""
    blanks = defaultdict(lambda: 1, name="vale", ending="csv", mail_id="out-1")
    paths = client.app.openapi()["paths"]
    return [path.format_map(blanks) for path, methods in paths.items() if method.lower() in methods]


def untouched(club):
    return club.show(), len(club.mails())


@pytest.mark.parametrize("cookie", [None, "wrong", ""])
def test_without_the_token_no_route_is_served(swords_club, cookie):
    stranger, before = Referee(swords_club), untouched(swords_club)
    if cookie is not None:
        stranger.cookies.set("pbem-desk-8025", cookie)
    pages, forms = routes(stranger, "GET"), routes(stranger, "POST")
    assert {"/", "/mail/out-1.eml", "/mail/out-1/html", f"{VALE}/rolls.csv"} < set(pages)
    assert {f"{VALE}/rule", "/mail/retry"} < set(forms)
    answers = [stranger.get(path, params={"token": "wröng"}) for path in [*pages, "/docs", "/nowhere"]]
    answers += [stranger.submit(path, **RULING) for path in forms]
    for answer in answers:
        assert answer.status_code == 401
        assert "Sign in" in words(answer)
        assert not re.search(f"vale|Brunhild|{ANN}", words(answer))
        assert stranger.desk.secrets.csrf not in answer.text
    assert untouched(swords_club) == before


def test_the_token_moves_from_the_address_to_a_cookie(swords_club):
    referee = Referee(swords_club)
    token = referee.desk.secrets.token
    answer = referee.get(f"{VALE}/rolls?turn=1&token={token}", follow_redirects=False)
    assert answer.headers["location"] == f"{ORIGIN}{VALE}/rolls?turn=1"
    assert {"httponly", "samesite=strict"} < set(answer.headers["set-cookie"].lower().split("; "))
    page = referee.get(answer.headers["location"])
    assert page.status_code == 200 and token not in page.text
    assert Referee(swords_club).desk.secrets.token != token


def test_no_form_is_taken_without_its_csrf_token_or_from_another_site(swords_club, referee):
    before, csrf = untouched(swords_club), referee.desk.secrets.csrf
    for path in routes(referee, "POST"):
        for fields in ({}, {"csrf": "wröng"}):
            assert referee.post(path, data=RULING | fields).status_code == 403
        for origin in ("https://example.org", "http://127.0.0.1:9", "null"):
            assert (
                referee.post(path, data=RULING | {"csrf": csrf}, headers={"Origin": origin}).status_code
                == 403
            )
    assert untouched(swords_club) == before
    referee.post(f"{VALE}/rule", data=RULING | {"csrf": csrf}, headers={"Origin": ORIGIN})
    assert swords_club.character()["gold"] == 4321


@pytest.mark.parametrize("name", ["example.org", "127.0.0.1.example.org:8025", "localhost@example.org"])
def test_another_host_name_is_refused_even_with_the_token(referee, name):
    answer = referee.get("/", params={"token": referee.desk.secrets.token}, headers={"Host": name})
    assert answer.status_code == 400 and "set-cookie" not in answer.headers


def test_no_answer_may_load_anything_or_run_another_script_or_be_cached(referee):
    for path in [*routes(referee, "GET"), "/nowhere"]:
        headers = referee.get(path).headers
        assert "default-src 'none'" in headers["content-security-policy"]
        for allowed in re.findall("script-src ([^;]*)", headers["content-security-policy"]):
            assert re.fullmatch(r"'sha256-\S+'", allowed)
        assert headers["cache-control"] == "no-store"
    assert {referee.get(path).status_code for path in ("/docs", "/redoc", "/openapi.json")} == {404}


def test_an_upload_past_the_limit_is_refused(referee):
    answer = referee.submit(f"{VALE}/verify", files={"report": ("big.eml", bytes(36 << 20))})
    assert answer.status_code == 413 and "35 MB" in words(answer)


def test_a_port_in_use_is_refused_with_the_mend(swords_club):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = swords_club.run("web", "--port", taken.getsockname()[1])
    assert result.status == 1 and "in use" in result.err and "--port" in result.err


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_the_desk_cleanly_and_the_token_was_never_logged(tmp_path, stop):
    with Club(tmp_path).started("tabletop") as club, running_desk(club) as (process, address):
        assert address.startswith("http://127.0.0.1:")
        assert "vale" in httpx.get(address, follow_redirects=True, trust_env=False, timeout=30).text
        process.send_signal(stop)
        printed = "".join(process.communicate(timeout=30))
    assert process.returncode == 0
    assert address.partition("token=")[2] not in printed and "Traceback" not in printed
