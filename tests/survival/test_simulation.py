from contextlib import contextmanager, nullcontext, suppress

import pytest

from pbem.host import tick
from pbem.host.inbound import fetching, submit
from pbem.host.outbound import sending
from pbem.mail.errors import MailboxError
from pbem.store.tables import OutboxMail
from tests.survival.simulation import game_of, is_piped, simulate

DEATHS = {f"death {when} a {step}" for when in ("before", "after") for step in ("commit", "send")}


@pytest.mark.parametrize("seed", [3, 5, 9])
def test_a_campaign_keeps_its_promises_in_bad_weather(seed, tmp_path):
    assert simulate(seed, tmp_path, turns=3).total() >= 20


def test_it_keeps_them_on_postgres_too(tmp_path, postgres_url):
    assert simulate(1, tmp_path, postgres_url, turns=2).total() > 20


def test_the_process_may_die_before_and_after_every_commit_and_send(tmp_path):
    assert simulate(1, tmp_path, turns=1, everywhere=True).keys() >= DEATHS


def run_turns_on_an_unread_mailbox(monkeypatch):
    fetch = tick.fetch

    def careless(*arguments):
        with suppress(MailboxError):
            return fetch(*arguments)
        return {}

    monkeypatch.setattr(tick, "fetch", careless)


def mark_mail_sent_before_sending(monkeypatch):
    open_carrier = sending.open_carrier

    @contextmanager
    def hopeful(host):
        with open_carrier(host) as carrier:

            def carry(row):
                with host.database.writing() as session:
                    session.get(OutboxMail, row.id).status = "sent"
                carrier(row)

            yield carry

    monkeypatch.setattr(sending, "open_carrier", hopeful)


def run_turns_on_unsent_reports(monkeypatch):
    monkeypatch.setattr(tick, "awaits_reports", lambda _: False)


def keep_quiet_about_trouble(monkeypatch):
    monkeypatch.setattr(tick, "troubles", lambda *_: [])


def allow_any_amount_of_talk(monkeypatch):
    monkeypatch.setattr(submit, "spending", lambda *_: nullcontext())


def keep_all_spam(monkeypatch):
    monkeypatch.setattr(fetching, "kept_of", lambda session, mail, raw, *_, known: raw)


@pytest.mark.parametrize(
    ("plant", "first", "broken"),
    [
        (run_turns_on_an_unread_mailbox, 8, "no order is lost"),
        (mark_mail_sent_before_sending, 0, "one receipt|one Message-ID|last reports have gone"),
        (run_turns_on_unsent_reports, 18, "last reports have gone"),
        (keep_quiet_about_trouble, 5, "no trouble passes"),
        (allow_any_amount_of_talk, 1, "normal size"),
        (keep_all_spam, 4, "little is kept"),
    ],
)
def test_the_simulation_catches_a_planted_fault_and_names_its_seed(
    plant, first, broken, tmp_path, monkeypatch
):
    """Any change to the host can change a seed's weather, so the next seeds are tried too.

    Those whose mail is piped, or whose game is `swords`, take three times as long and are passed over.
    """
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=rf"Seed \d+ fails: .*({broken})"):
        for seed in range(first, first + 30):
            if not (is_piped(seed) or game_of(seed) == "swords"):
                simulate(seed, tmp_path / str(seed), turns=3)
