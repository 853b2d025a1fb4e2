from datetime import timedelta

from sqlalchemy import event

from pbem.store.statuses import InboxStatus, Lane, OutboxStatus
from pbem.store.tables import InboxMail, OutboxMail
from tests.club import ANN, Club

OLD_MAILS = 500


def steps_in_a_week(club):
    """How many instructions SQLite runs, which unlike time is the same on every machine."""
    steps = []

    def count(connection, *_):
        connection.set_progress_handler(lambda: steps.append(None), 1)

    event.listen(club.host.database.engine, "checkout", count)
    club.send(ANN, "FISH 2")
    club.run_turn()
    return len(steps)


def test_a_week_reads_none_of_the_mail_of_years_gone_by(tmp_path):
    with Club(tmp_path) as club:
        club.started("fishing").run_turn()
        young = steps_in_a_week(club)
        then = club.now - timedelta(days=400)
        same = {"campaign_id": 1, "person_id": 2, "subject": "", "packed": b""}
        with club.host.database.writing() as session:
            for n in map(str, range(OLD_MAILS)):
                sent = {"queued_at": then, "sent_at": then, "status": OutboxStatus.SENT, "lane": Lane.REPORT}
                session.add(OutboxMail(message_id=n, recipient=ANN, kind="report", turn=0, **sent, **same))
                taken = {"arrived_at": then, "status": InboxStatus.DONE}
                session.add(InboxMail(fingerprint=n, sender=ANN, size=0, **taken, **same))
        assert steps_in_a_week(club) - young < OLD_MAILS
