import random
from datetime import timedelta

import pytest

from pbem.engine.errors import Refused
from pbem.host.queries.mail_log import find_page, list_mail
from pbem.host.queries.mail_search import Filters, Paging
from pbem.store.statuses import InboxStatus, OutboxStatus
from pbem.store.tables import InboxMail, OutboxMail
from tests.club import ANN, BOB
from tests.host.replies import confirm, on_both_databases

NEW, CY = "a_smith@example.net", "cy@example.org"


@on_both_databases
def test_a_player_is_found_by_any_address_or_character_that_he_has_had(club):
    club.send(ANN, "FISH 1")
    club.send(BOB, "FISH 2")
    confirm(club, ANN, "RETIRE")
    club.send(ANN, "CREATE Ásdís")
    club.ok("player", "set", "vale", ANN, "--email", NEW)
    club.send(NEW, "FISH 3")
    club.send(ANN, "FISH 4", keyed=False)
    club.send(CY, "FISH 5", keyed=False, subject="For Osric")

    def found(words, **more):
        return {(line.id, line.address) for line in list_mail(club.host, player=words, **more)}

    hers = {(line.id, line.address) for line in list_mail(club.host) if line.address in (ANN, NEW)}
    for words in (ANN, NEW, "ANN@", f"Ann Smith <{ANN}>", "brun", "asdis", "_"):
        assert found(words) == found(words, campaign="vale") == hers, words
    assert found("cy@") == {("in-8", CY)}
    assert {address for _, address in found("Osric")} == {BOB, CY}
    assert found("%") == found("nobody") == found("' OR 1=1 --\x00") == set()
    with pytest.raises(Refused, match="Search for a part"):
        found("a" * 1000)


@on_both_databases
def test_pages_neither_repeat_nor_skip_when_ids_and_times_disagree_and_mail_arrives(empty_club):
    host, dice = empty_club.host, random.Random(1)

    def add(count, minutes):
        with host.database.writing() as session:
            for _ in range(count):
                time, name = empty_club.now + timedelta(minutes=dice.choice(minutes)), str(dice.random())
                same = {"subject": "", "packed": b""}
                came = {"arrived_at": time, "status": InboxStatus.DONE, "size": 0}
                went = {"queued_at": time, "status": OutboxStatus.SENT, "kind": "notice"}
                session.add(InboxMail(fingerprint=name, sender=ANN, **came, **same))
                session.add(OutboxMail(message_id=name, recipient=ANN, **went, **same))

    def page(**where):
        return find_page(host, Filters(), Paging(7, **where))

    add(20, range(5))
    everything = list_mail(host)[::-1]
    assert (len(everything), everything) == (40, sorted(everything, key=lambda line: line.time, reverse=True))
    assert [line for number in range(1, 8) for line in page(number=number).lines] == everything
    pages = [page()]
    while pages[-1].older:
        add(1, [9])
        pages.append(page(older=pages[-1].older))
    assert [line for each in pages for line in each.lines] == everything
    back = pages[-1:]
    while back[0].newer:
        back.insert(0, page(newer=back[0].newer))
    assert [line for each in back for line in each.lines] == list_mail(host)[::-1]
    with pytest.raises(Refused, match="no place in the list"):
        page(older="20271341T000000.000000-in-1")
