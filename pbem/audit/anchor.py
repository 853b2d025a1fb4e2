"""Holding a log against a report that was mailed from it, which the host cannot rewrite."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from pbem.audit.chain import Logged, installed_game
from pbem.audit.difference import difference
from pbem.audit.mailed import read_mailed
from pbem.audit.verdict import Disagreement, Verdict
from pbem.engine.dice import Rolled
from pbem.engine.events import Event
from pbem.engine.json_forms import roll_json, stream_json
from pbem.engine.replay import TurnVoided
from pbem.engine.state import Campaign
from pbem.engine.streams import StreamCommitted, StreamRevealed
from pbem.engine.text import listed
from pbem.engine.turns import TurnEnded, without_voided
from pbem.engine.upgrade import can_play, with_later_settings
from pbem.reports.visibility import Accounts, shown_to
from pbem.reports.wording import WORDING, with_summary

_RollKey = tuple[str, str, int]


class Anchor:
    """One report. Show it every act, and then let it `conclude`."""

    def __init__(self, report: Mapping[str, Any]) -> None:
        self._report, self._rolls = read_mailed(report)
        self._json = report
        self._since: list[Event] = []
        """What has happened since the report's turn opened."""
        self._compared = ["rolls", "streams"]
        self._reworded: list[str] = []
        self._name = f"the report of turn {self._report.turn}"
        self._stream_ids = {stream.id for stream in self._report.streams}
        self._commitments = {stream.commitment for stream in self._report.streams}
        self._commitments |= {self._report.next_commitment, self._report.next_between_commitment}
        self._is_known = False
        """Whether the log has any of those commitments."""
        self._streams: dict[str, tuple[Logged, StreamRevealed]] = {}
        self._logged_rolls: dict[_RollKey, tuple[Logged, Rolled]] = {}
        self._turn_ended: Logged | None = None
        self._found: Logged | None = None
        self._voided: Logged | None = None

    def follow(self, act: Sequence[Logged], campaign: Campaign[Any]) -> None:
        """`campaign` is as the act left it."""
        if campaign.name != self._report.campaign:
            raise Disagreement(f"The report is from campaign {self._report.campaign}, not {campaign.name}.")
        if self._report.game not in ("", campaign.game):
            raise Disagreement(
                f"The report is from another campaign called {campaign.name}, "
                f"which plays {self._report.game} and not {campaign.game}."
            )
        if self._found:
            void = act[0].event
            if isinstance(void, TurnVoided) and void.back_to < self._found.seq:
                self._voided = self._voided or act[0]
            return
        turn = campaign.turn - isinstance(act[-1].event, TurnEnded)
        if turn < self._report.turn:
            self._since = []
        elif turn <= self._report.turn + 1:  # The report's turn may yet be voided and run again.
            self._since += (logged.event for logged in act)
        for logged in act:
            self._collect(logged)
            if logged.hash == self._report.chain:
                self._found = logged
                self._compare_streams(logged)
                reader = self._reader(logged, campaign)
                self._compare_rolls(logged, act, reader)
                self._compare_figures(logged, campaign, reader)

    def conclude(self, verdict: Verdict) -> None:
        """Add what the report proves, or raise `Disagreement` if its chain never came."""
        if not self._found:
            raise self._not_found()
        voided = f" That turn was later voided, by event {self._voided.seq}." if self._voided else ""
        verdict.checked.append(
            f"History up to event {self._found.seq} is unchanged since {self._name} was mailed, "
            f"and its {listed(self._compared)} are those of the log.{voided}"
        )
        if self._reworded:
            verdict.unchecked.append(
                f"The {listed(self._reworded)} of {self._name}. The log is told in other words today, "
                "so either another release wrote them or they were edited."
            )
        held = self._compared + self._reworded
        rest = [key for key in ("character", *WORDING) if self._json.get(key) and key not in held]
        verdict.notes.append(
            f"Not held against the log: the {listed([*rest, 'advice', 'plan', 'deadline'])} in {self._name}."
        )

    def _not_found(self) -> Disagreement:
        if not self._is_known:
            older = (
                "" if self._turn_ended else ", as would a copy that was cut short or is older than the mail"
            )
            return Disagreement(
                f"The report seems to be from another campaign called {self._report.campaign}: none of its "
                "dice commitments is in this log. A log made afresh with other seeds, from its very start or "
                f"from well before that mail, would look the same{older}. "
                "If a player's welcome fits this log, it is the same campaign, and a restore may have undone "
                "that turn."
            )
        if self._turn_ended:
            return self._turn_ended.disagrees(
                f"no event has the hash that {self._name} gives as its chain. "
                "History up to here was rewritten after that mail"
            )
        return Disagreement(
            f"No event has the hash that {self._name} gives as its chain, and that turn never ends in this "
            "log. The log was cut short or rewritten, or this copy is older than the mail."
        )

    def _compare_figures(self, end: Logged, campaign: Campaign[Any], reader: str) -> None:
        """The sheet and the game's own keys, which only a game that plays these rules can work out again."""
        game, character = installed_game(campaign.game), campaign.latest(reader)
        if not (game and character and can_play(game, campaign.rules)):
            return
        with with_later_settings(game, campaign):
            sheet = {"name": character.name, "alive": character.alive, **game.sheet(campaign, character.name)}
            due: dict[str, Any] = {"character": sheet}
            if isinstance(end.event, TurnEnded):
                events = without_voided(self._since, end.seq - len(self._since))
                accounts = Accounts(game, campaign, events)
                account = accounts.of(reader)
                due |= account.story.data
                told = accounts.report_json(account, turn=0, address=None, deadline=None, chain="")
                self._compare_wording(with_summary(told, account.story))
        # A later release may add keys, which an old report cannot have.
        figures = _shared(due, self._json, game.unaudited), _shared(self._json, due, game.unaudited)
        if how := difference(*figures, "by the log", f"in {self._name}"):
            raise end.disagrees(how)
        self._compared.insert(2, "character")

    def _compare_wording(self, told: Mapping[str, Any]) -> None:
        """Any release may reword a sentence, so a difference proves nothing."""
        for key in WORDING:
            if self._json.get(key):
                (self._compared if self._json[key] == told.get(key) else self._reworded).append(key)

    def _collect(self, logged: Logged) -> None:
        event = logged.event
        if type(event) is Rolled and event.stream in self._stream_ids:
            self._logged_rolls[_key(event)] = logged, event
        elif type(event) is StreamRevealed and event.stream in self._stream_ids:
            self._streams[event.stream] = logged, event
            # A redo starts the stream afresh.
            self._logged_rolls = {k: roll for k, roll in self._logged_rolls.items() if k[0] != event.stream}
        elif type(event) is StreamCommitted and event.commitment in self._commitments:
            self._is_known = True
        elif type(event) is TurnEnded and event.turn == self._report.turn:
            self._turn_ended = logged

    def _reader(self, end: Logged, campaign: Campaign[Any]) -> str:
        if isinstance(end.event, TurnEnded) and end.event.turn != self._report.turn:
            raise end.disagrees(f"{self._name} gives this event's hash as its chain")
        for owner, streams in campaign.streams.items():
            if streams.turn and streams.turn.commitment == self._report.next_commitment:
                return owner
        raise end.disagrees(f"the next commitment in {self._name} is nobody's in the log")

    def _compare_streams(self, end: Logged) -> None:
        for mailed in self._report.streams:
            if mailed.id not in self._streams:
                raise end.disagrees(f"{self._name} has stream {mailed.id}, which the log has not used")
            logged, stream = self._streams[mailed.id]
            shown = stream_json(stream, with_seed=mailed.seed is not None)
            if how := difference(shown, mailed, "in the log", f"in {self._name}"):
                raise logged.disagrees(how)

    def _compare_rolls(self, end: Logged, act: Sequence[Logged], reader: str) -> None:
        unmailed = dict(self._logged_rolls)
        for stated, mailed in zip(self._report.rolls, self._rolls, strict=True):
            if _key(mailed) not in unmailed:
                raise end.disagrees(f"roll #{stated.id} of {self._name} is not in the log")
            logged, roll = unmailed.pop(_key(mailed))
            shown = roll_json(mailed, 0, 0) | {"total": stated.total}
            if how := difference(roll_json(roll, 0, 0), shown, "in the log", f"in {self._name}"):
                raise logged.disagrees(how)
        mailed_keys = {_key(roll) for roll in self._rolls}
        owed = [logged for logged, roll in unmailed.values() if roll.stream.startswith(f"{reader}/")]
        for logged in [*owed, *act] if isinstance(end.event, TurnEnded) else owed:
            event = logged.event
            if type(event) is Rolled and shown_to(reader, [event]) and _key(event) not in mailed_keys:
                raise logged.disagrees(f"{self._name} leaves out this roll, which its reader should see")


def _shared(figures: Any, others: Any, unaudited: Collection[str]) -> Any:
    """The keys that the others have too, at every depth."""
    if not (isinstance(figures, dict) and isinstance(others, dict)):
        return figures
    shared = (key for key in figures if key in others and key not in unaudited)
    return {key: _shared(figures[key], others[key], unaudited) for key in shared}


def _key(roll: Rolled) -> _RollKey:
    return roll.stream, roll.purpose, roll.n
