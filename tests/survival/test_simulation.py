from contextlib import contextmanager, nullcontext, suppress

import pytest

from pbem.host import tick
from pbem.host.inbound import fetching, submit
from pbem.host.outbound import sending
from pbem.mail.errors import MailboxError
from pbem.store.tables import OutboxMail
from tests.survival.simulation import simulate

DEATHS = {f"death {when} a {step}" for when in ("before", "after") for step in ("commit", "send")}


@pytest.mark.parametrize(("seed", "turns"), [(3, 2), (5, 3), (9, 2)], ids=["piped", "fetched", "swords"])
def test_a_campaign_keeps_its_promises_in_bad_weather(seed, turns, tmp_path):
    assert simulate(seed, tmp_path, turns=turns).total() >= 20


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
    ("plant", "weather", "turns", "broken"),
    [
        (run_turns_on_an_unread_mailbox, {"fetch fails": 0.9}, 1, "no order is lost"),
        (
            mark_mail_sent_before_sending,
            {"death before a send": 0.5},
            1,
            "one receipt|one Message-ID|last reports",
        ),
        (run_turns_on_unsent_reports, {"send fails": 0.9}, 2, "last reports have gone"),
        (keep_quiet_about_trouble, {"Gmail's limit": 1}, 1, "no trouble passes"),
        (allow_any_amount_of_talk, {"rival floods with SAY": 0.5}, 1, "normal size"),
        (keep_all_spam, {"strangers send attachments": 0.3}, 1, "little is kept"),
    ],
)
def test_the_simulation_catches_a_planted_fault_and_names_its_seed(
    plant, weather, turns, broken, tmp_path, monkeypatch
):
    """Any change to the host can change a seed's luck, so several are tried."""
    plant(monkeypatch)
    with pytest.raises(AssertionError, match=rf"Seed \d+ fails: .*({broken})"):
        for seed in range(0, 60, 6):
            simulate(seed, tmp_path / str(seed), turns=turns, only=weather)
