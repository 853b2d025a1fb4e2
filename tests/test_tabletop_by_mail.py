"""Five turns of `tabletop` through Dovecot and Postfix. Once it is open, the referee uses mail alone."""

from datetime import UTC, datetime

from pbem.host.core.host import CREATED
from pbem.store.facts import remember
from tests.club import Club, Mail
from tests.host.replies import add_table, confirmation, envelope
from tests.mail.quoting import STYLES

GAME, REFEREE = "ref@game.test", "dee@game.test"
PLAYERS = {"ann@game.test": "Brunhild", "bob@game.test": "Osric", "cy@game.test": "Wren"}
ANN, BOB, CY = PLAYERS


class Post:
    """Everyone's own mailbox, and a host that reads and sends through the servers."""

    def __init__(self, club, servers):
        self.club, self.servers, self.read, self.sent = club, servers, {}, 0
        club.now = datetime.now(UTC).replace(microsecond=0)
        with club.host.database.writing() as session:
            remember(session, CREATED, club.now)
        club.configure('address = "game@example.org"', f'address = "{GAME}"')
        add_table(club, "mail.imap", servers.imap_settings())
        add_table(club, "mail.smtp", servers.smtp_settings())

    def files(self, *users):
        return [file for user in users for file in self.servers.maildir(user).glob("[nc][eu][wr]/*")]

    def delivered(self, count):
        """Waits for so many more mails, and returns them by their readers."""
        self.sent += count
        self.servers.wait_for(lambda: len(self.files(REFEREE, *PLAYERS)) == self.sent, "the game's mail")
        new = [Mail(file) for file in self.files(REFEREE, *PLAYERS) if file not in self.read]
        self.read |= {mail.path: mail for mail in new}
        return {user: [mail for mail in new if mail.to == user] for user in (REFEREE, *PLAYERS)}

    def reply(self, *replies):
        """Each is a mail, and what its reader types above it. Returns what they set off."""
        before = len(self.files(GAME))
        for mail, text in replies:
            headers = envelope(self.club, mail)
            self.servers.send(
                mail.to, headers.to, STYLES["Gmail, both"](text.split("\n"), mail.sent, headers)
            )
        self.servers.wait_for(lambda: len(self.files(GAME)) == before + len(replies), "the replies")
        done = self.club.tick(datetime.now(UTC))
        assert (done.failures, done.taken) == ([], len(replies))
        return self.delivered(done.sent)

    def confirmed(self, mail, text):
        receipt = of_kind(self.reply((mail, text))[REFEREE], "receipt")
        return self.reply((receipt, confirmation(receipt)))


def of_kind(mails, kind):
    [mail] = [mail for mail in mails if mail.kind == kind]
    return mail


def test_five_turns_with_three_players_and_a_referee_who_only_writes_mail(tmp_path, mail_servers):
    with Club(tmp_path / "host") as club:
        post = Post(club, mail_servers)
        club.ok("campaign", "new", "keep", "--game", "tabletop", "--adventure", "bx", "--referee", REFEREE)
        [latest] = post.delivered(1)[REFEREE]
        invited = post.confirmed(latest, f"INVITE {', '.join(PLAYERS)}")
        made = post.reply(*((invited[user][0], f"CREATE {name}") for user, name in PLAYERS.items()))
        last = {user: of_kind(made[user], "welcome") for user in PLAYERS}
        for turn in range(1, 6):
            moves = {
                ANN: f"I force door {turn}.\n\nROLL 1d20+str FOR the door",
                BOB: f"I hold torch {turn} high.\nADD a torch",
                CY: f"Secretly I pocket gem {turn}.",
            }
            came = post.reply(*((last[user], text) for user, text in moves.items()))
            [roll] = of_kind(came[ANN], "receipt").report["rolls"]
            questions = {
                name: mail for mail in came[REFEREE] for name in PLAYERS.values() if name in mail.subject
            }
            assert f"FOR the door: {roll['faces'][0]}" in questions["Brunhild"].text
            answers = {
                "Brunhild": f"Door {turn} gives.\n\nRoll for it.",
                "Osric": "Light.",
                "Wren": f"Gem {turn} is yours.",
            }
            told = post.reply(*((questions[name], text) for name, text in answers.items()))
            assert [len(told[user]) for user in PLAYERS] == [2, 2, 3]
            ran = post.confirmed(latest, "GIVE Wren a gem\nWHY she found it\nRUN")
            latest, last = (
                of_kind(ran[REFEREE], "digest"),
                {user: of_kind(ran[user], "report") for user in PLAYERS},
            )
            assert f"FOR the door: {roll['faces'][0]}" in latest.text and "Osric's gear" in latest.text
            for user, report in last.items():
                assert report.report["turn"] == turn and f"Door {turn} gives.\n\nRoll for it." in report.text
                assert (f"Gem {turn} is yours." in report.text) == (user == CY)
        state = club.show(campaign="keep")
        assert [each["sheet"]["gear"] for each in state["characters"]] == [[], ["torch x5"], ["gem x5"]]
        assert (state["turn"], state["questions"]) == (6, [])
        assert "verified" in club.ok("verify", "keep", "--against", last[ANN].path).splitlines()[-1]
