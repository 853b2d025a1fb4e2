import mailbox
import os
from datetime import UTC, datetime

import pytest

from pbem.mail.errors import MailboxError
from pbem.mail.incoming import read_message
from pbem.mail.transport import maildir


def arrive(path, name, seconds):
    file = maildir.deliver(path, f"Subject: {name}\r\n\r\n".encode(), name)
    os.utime(file, (seconds, seconds))
    return file


def mark_read(file):
    return file.rename(file.parent.parent / "cur" / f"{file.name}:2,S")


def test_mail_comes_oldest_first_read_or_not_and_stays_where_it_is(tmp_path):
    files = [arrive(tmp_path, "a", 30), mark_read(arrive(tmp_path, "b", 20)), arrive(tmp_path, "c", 10)]
    waiting = list(maildir.waiting(tmp_path, known={"c"}))
    assert [message.name for message in waiting] == ["b", "a"]
    assert waiting[0] == maildir.Waiting(b"Subject: b\n\n", datetime.fromtimestamp(20, UTC), 12, "b")
    assert all(file.exists() for file in files)


def test_a_message_that_a_mail_reader_moves_meanwhile_is_not_missed(tmp_path):
    arrive(tmp_path, "a", 10)
    second = arrive(tmp_path, "b", 20)
    waiting = maildir.waiting(tmp_path, known=())
    next(waiting)
    mark_read(second)
    assert [message.name for message in waiting] == ["b"]


def test_what_postfix_delivers_is_read(mail_servers):
    mail_servers.send("ann", "ref+key", b"From: ann@game.test\n\nREST 3\n")
    [message] = maildir.waiting(mail_servers.maildir("ref"), known=())
    mail = read_message(message.raw)
    assert (mail.recipients[0], mail.own) == ("ref+key@game.test", ("REST 3",))
    assert abs(mail.received - message.arrived).total_seconds() < 30


def test_only_the_head_of_an_oversized_message_is_read(tmp_path):
    os.truncate(arrive(tmp_path, "a", 10), maildir.MAX_BYTES + 1)
    [message] = maildir.waiting(tmp_path, known=())
    assert (len(message.raw), message.size) == (maildir.MAX_HEADER_BYTES, maildir.MAX_BYTES + 1)


@pytest.mark.parametrize("name", ["turn3", "<a/../b:c@game.test>", ".."])
def test_delivering_a_name_again_makes_no_second_file_even_once_it_was_read(tmp_path, name):
    maildir.deliver(tmp_path, b"Subject: 1\r\n\r\n", name)
    mark_read(maildir.deliver(tmp_path, b"Subject: 2\r\n\r\n", name))
    maildir.deliver(tmp_path, b"Subject: 3\r\n\r\n", name)
    assert [message["Subject"] for message in mailbox.Maildir(tmp_path)] == ["3"]
    assert len(list(maildir.waiting(tmp_path, known=()))) == 1


def test_mail_with_no_name_never_replaces_other_mail(tmp_path):
    assert maildir.deliver(tmp_path, b"same") != maildir.deliver(tmp_path, b"same")


def test_a_missing_or_unwritable_folder_is_an_error_and_not_an_empty_mailbox(tmp_path):
    with pytest.raises(MailboxError, match="absent cannot be read"):
        list(maildir.waiting(tmp_path / "absent", known=()))
    (tmp_path / "file").touch()
    with pytest.raises(MailboxError, match="cannot be created"):
        maildir.deliver(tmp_path / "file", b"mail")
