import re

from tests.club import ANN
from tests.web.desks import VALE, words


def test_a_lookup_says_what_it_lacks_and_links_to_a_voided_run(swords_club, referee):
    swords_club.ok("rule", "vale", "HURT Brunhild 3", "--why", "an ogre")
    swords_club.send(ANN, "REST 7")
    swords_club.run_turn()
    swords_club.ok("turn", "redo", "vale", "--why", "a slip")
    lacking = referee.get(f"{VALE}/rolls", params={"number": 3})
    assert lacking.status_code == 400 and "choose the player who saw it" in words(lacking)
    page = referee.get(f"{VALE}/rolls", params={"character": "Brunhild", "turn": 1, "number": 3})
    (voided,) = re.findall(r'href="([^"]+)">#3 in Brunhild&#39;s report of turn 1 \(voided\)', page.text)
    assert "no longer counts" in referee.read(voided) and "no longer counts" not in words(page)
