"""A whole campaign in bad weather. All that happens follows from one seed."""

import os
import random
from datetime import timedelta
from email.utils import format_datetime

from sqlmodel import func, select

from pbem.host.campaign.campaigns import Setup, new_campaign
from pbem.host.campaign.players import Recruit, add_players
from pbem.host.core.host import Host
from pbem.host.core.sitting import look
from pbem.host.inbound import fetching
from pbem.host.tick import answer_stored_mail, tick
from pbem.reports.templates import Templates
from pbem.store.campaigns import find_hosting
from pbem.store.tables import InboxMail, OutboxMail
from tests.club import ANN, BOB, REFEREE, Club
from tests.survival.adversaries import EVE, Adversaries
from tests.survival.mishaps import Death, Mishaps
from tests.survival.promises import Posted, Watch, check_no_harm, check_promises

HOUR = timedelta(hours=1)
_PLAYERS = {ANN: "Brunhild", BOB: "Osric"}
_RIVAL = Recruit(EVE, "Morgana")
_TEMPLATES = Templates()


def simulate(seed, home, database_url=None, *, turns=4, everywhere=False, only=None):
    """Play and judge one campaign, and return the count of each kind of fault.

    With `everywhere`, the process dies at every point that it reaches, and not at random, and
    nobody is hostile. `only` gives the chance of some kinds of fault, and then no others strike at random.
    """
    with Club(home, database_url) as club:
        try:
            return _Simulation(seed, club, everywhere, only).run(turns)
        except Exception as error:
            raise AssertionError(f"Seed {seed} fails: {error!r}") from error


class _Simulation:
    def __init__(self, seed, club, everywhere, only):
        self.club, self.random = club, random.Random(seed)
        self.mishaps = Mishaps(self.random, self._progress if everywhere else None, only)
        self.game, self.piped = "swords" if seed % 10 == 9 else "fishing", seed % 4 == 3
        self.adversaries = None if everywhere else Adversaries(club, self.mishaps, self.random)
        self.watch = Watch(self.mishaps)
        if seed % 3 == 1:
            club.configure("# max_per_day = 450", "max_per_day = 100")
        self.skew = timedelta()
        """How far the host's clock is from the true time, which is `club.now`."""
        self.posted, self.in_the_post, self.deadlines = [], [], {}
        club.host.templates = _TEMPLATES
        options = {
            "deadline": "daily 18:00",
            "settings": {"missed_turns": "50", "open": "true"},
            "demo_seed": str(seed),
        }
        new_campaign(club.host, "vale", Setup(self.game, referee=REFEREE, **options), club.now)
        add_players(club.host, "vale", [*(Recruit(*player) for player in _PLAYERS.items()), _RIVAL], club.now)
        club.tick()
        self._observe(club.now)

    def run(self, turns):
        club, mishaps = self.club, self.mishaps
        with mishaps.installed():
            while max(self.deadlines) <= turns:
                self._pass_time(self._next_wait())
                self._tick()
            mishaps.calm = True
            self._pass_time(max(self.skew, timedelta()) + 72 * HOUR, writing=False)
            self.skew = timedelta()
            last = max(self.deadlines) + 2  # The first turn is overdue. The second takes what came too late.
            for _ in range(6):  # Late reports may move each deadline first.
                self._tick()
                if max(self.deadlines) < last:
                    club.now = max(club.now + HOUR, self.deadlines[max(self.deadlines)])
            assert max(self.deadlines) == last, "the campaign goes on once the trouble is over"
        with look(club.host, "vale", club.now) as sitting:
            check_promises(sitting, self.posted, self.deadlines, mishaps.sent)
            check_no_harm(sitting, mishaps.sent)
        return +mishaps.counts

    def _next_wait(self):
        if self.mishaps.strikes("clock jumps forward", 0.06):
            self.skew = min(self.skew + self._up_to(30 * HOUR), 30 * HOUR)
        elif self.mishaps.strikes("clock jumps back", 0.08):
            self.skew = max(self.skew - self._up_to(30 * HOUR), -30 * HOUR)
        if self.mishaps.strikes("host down for days", 0.03):
            return 24 * HOUR + self._up_to(36 * HOUR)
        wait, left = self._up_to(12 * HOUR), self.deadlines[max(self.deadlines)] - self.club.now - self.skew
        if timedelta(seconds=2) < left < wait and self.random.random() < 0.5:
            return left + timedelta(seconds=self.random.choice((-1, 0, 1)))
        return wait

    def _pass_time(self, wait, writing=True):
        club, end = self.club, self.club.now + wait
        for sender in _PLAYERS:
            if writing and self.random.random() < 0.6:
                self._write(sender, club.now + self._up_to(wait))
        self.in_the_post.sort(key=lambda copy: copy[0])
        while self.in_the_post and self.in_the_post[0][0] <= end:
            club.now, letter = self.in_the_post.pop(0)
            self._arrive(letter)
        club.now = end
        if self.adversaries:
            self.mishaps.provider.pass_time(end)
            for raw in self.adversaries.mail():
                self._deliver(raw)

    def _write(self, sender, written):
        verb = "FISH" if self.game == "fishing" else "REST"
        lines = [f"{verb} {self.random.randint(2, 7)}", f"LUCK charm{len(self.posted)}"]
        letter = Posted(sender, lines, written, self.club.letter(sender, "\n".join(lines), written=written))
        self.posted.append(letter)
        arrival, deadline = written, self.deadlines[max(self.deadlines)]
        if self.mishaps.strikes("mail late", 0.3):
            arrival += self._up_to(20 * HOUR)
        elif written < deadline and self.mishaps.strikes("mail within a second of the deadline", 0.1):
            arrival = deadline + timedelta(seconds=self.random.choice((-1, 0, 1)))
        self.in_the_post.append((arrival, letter))
        if self.mishaps.strikes("mail doubled", 0.25):
            self.in_the_post.append((arrival + self._up_to(30 * HOUR), letter))

    def _arrive(self, letter):
        club = self.club
        if letter.arrived is None:
            self.mishaps.counts["mail reordered"] += any(
                other.sender == letter.sender and other.arrived and other.written > letter.written
                for other in self.posted
            )
            letter.arrived, letter.open_turn = club.now, max(self.deadlines)
        self._deliver(letter.raw)

    def _deliver(self, raw):
        club = self.club
        if self.piped:
            raw = f"Received: by mx.example.org; {format_datetime(club.now)}\n".encode() + raw
            # The mail server tries again until `pbem deliver` has ended well.
            self._until_done(
                lambda host, now: (fetching.deliver(host, raw, now), answer_stored_mail(host, now))
            )
            return
        folder = club.host.inbox / "new"
        path = folder / f"{len(list(folder.iterdir())):05}"
        path.write_bytes(raw)
        os.utime(path, (club.now.timestamp(),) * 2)

    def _tick(self):
        self._return_mail()
        self.mishaps.provider.refused.clear()
        if done := self._until_done(tick, restarts=self.mishaps.calm or self.random.random() < 0.8):
            self.watch.check_alarm(done, self.club.now + self.skew)
        self._return_mail()

    def _return_mail(self):
        while bounces := self.mishaps.provider.bounces:
            self._deliver(bounces.pop(0))

    def _until_done(self, work, restarts=True):
        club, now = self.club, self.club.now + self.skew
        for letter in self.posted:
            if letter.arrived and letter.arrived > now and not letter.ahead_of_clock:
                letter.ahead_of_clock = letter.open_turn >= max(self.deadlines) - 1
        while True:
            try:
                return work(club.host, now)
            except Death:
                self._restart()
                if not restarts:
                    return None
            finally:
                self._observe(now)

    def _restart(self):
        old, fresh = self.club.host, Host(self.club.home)
        old.database.close()
        # Every connection has gone. Only compiled templates and SQL are kept, for speed.
        fresh.templates, fresh.database = _TEMPLATES, old.database
        self.club.host, self.mishaps.dead = fresh, False

    def _observe(self, now):
        with self.club.host.database.reading() as session:
            hosting = find_hosting(session, "vale")
            assert not hosting.failure, hosting.failure
        self.watch.note(now, hosting.turn, self.deadlines.get(hosting.turn), hosting.deadline)
        self.deadlines[hosting.turn] = hosting.deadline

    def _progress(self):
        with self.club.host.database.reading() as session:
            return tuple(
                tuple(
                    session.exec(
                        select(mail.status, func.count()).group_by(mail.status).order_by(mail.status)
                    )
                )
                for mail in (InboxMail, OutboxMail)
            )

    def _up_to(self, longest):
        return timedelta(seconds=self.random.randint(1, max(1, int(longest.total_seconds()))))
