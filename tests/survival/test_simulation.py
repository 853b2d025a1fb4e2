from contextlib import suppress

import pytest

from pbem.host import tick
from pbem.host.outbound import sending
from pbem.mail.errors import MailboxError
from pbem.store.tables import OutboxMail
from tests.survival.simulation import simulate

DEATHS = {f"death {when} a {step}" for when in ("before", "after") for step in ("commit", "send")}


@pytest.mark.parametrize("seed", [3, 5, 9])
def test_a_campaign_keeps_its_promises_in_bad_weather(seed, tmp_path):
    assert simulate(seed, tmp_path, turns=3).total() > 20


def test_it_keeps_them_on_postgres_too(tmp_path, postgres_url):
    assert simulate(1, tmp_path, postgres_url, turns=2).total() > 20


def test_the_process_may_die_before_and_after_every_commit_and_send(tmp_path):
    assert simulate(1, tmp_path, turns=1, everywhere=True).keys() >= DEATHS


def run_turns_on_an_unread_mailbox(monkeypatch):
    fetch = tick.fetch

    def careless(host, now):
        with suppress(MailboxError):
            return fetch(host, now)
        return {}

    monkeypatch.setattr(tick, "fetch", careless)


def mark_mail_sent_before_sending(monkeypatch):
    send_each = sending._send_each

    def hopeful(host, carrier, due, now):
        def carry(row):
            with host.database.writing() as session:
                session.get(OutboxMail, row.id).status = "sent"
            carrier(row)

        return send_each(host, carry, due, now)

    monkeypatch.setattr(sending, "_send_each", hopeful)


@pytest.mark.parametrize(
    ("plant", "seed", "broken"),
    [
        (run_turns_on_an_unread_mailbox, 6, "no order is lost"),
        (mark_mail_sent_before_sending, 0, "one receipt|one Message-ID"),
    ],
)
def test_the_simulation_catches_a_planted_fault_and_names_its_seed(
    plant, seed, broken, tmp_path, monkeypatch
):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=f"Seed {seed} fails: .*({broken})"):
        simulate(seed, tmp_path, turns=2)
