"""Walking a log act by act, with the state that it builds."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

import msgspec

from pbem.audit.acts import check_causes_version, check_orders, check_sequence
from pbem.audit.chain import UNREADABLE, Logged, installed_game
from pbem.audit.difference import difference
from pbem.audit.reenact import reenact
from pbem.audit.streams import StreamLedger
from pbem.engine.codec import Parted, codec_for, encode
from pbem.engine.collector import uncollected
from pbem.engine.errors import Refused
from pbem.engine.game import Game
from pbem.engine.replay import TurnVoided, replay
from pbem.engine.state import Campaign
from pbem.engine.turns import CampaignOpened, TurnEnded, TurnStarted
from pbem.engine.upgrade import RulesUpgraded, can_play, with_later_settings


class Auditor:
    """Each method raises `Disagreement` at the first event that is wrong."""

    def __init__(self, opened: CampaignOpened) -> None:
        self.game: Game[Any, Any] | None = installed_game(opened.game)
        """None if it is not installed. Only the engine's state is kept then."""
        self.campaign: Campaign[Any] = Campaign(self.game.new_world() if self.game else None)
        self.ledger = StreamLedger()
        self.turns = 0
        self.other_acts = 0
        self.voids = 0
        self.not_reenacted: dict[int, tuple[Logged, Logged]] = {}
        """By rules version, the first and last event that had to be taken on trust."""
        self._before_last_turn = Parted(b"")

    @uncollected()
    def check(self, act: Sequence[Logged], *, may_be_voided: bool = True) -> None:
        first = act[0]
        try:
            check_sequence(first.event, self.campaign)
            rules = self._prepare(first, may_be_voided)
            game = self.game if self.game and can_play(self.game, rules) else None
            if game:
                check_causes_version(first.event, game)
                check_orders(first.event, game, self.campaign)
            self.ledger.begin(first.event, self.campaign)
        except (Refused, msgspec.ValidationError) as error:
            raise first.disagrees(str(error).rstrip(".")) from None
        except (LookupError, TypeError, ValueError, RecursionError) as error:
            raise first.disagrees(f"it makes no sense here ({error!r})") from None
        if game:
            self._reenact(game, act)
        else:
            self._take_on_trust(act)
            self.not_reenacted[rules] = self.not_reenacted.get(rules, act)[0], act[-1]

    def check_snapshot(self, at: Logged, snapshot: bytes) -> None:
        if snapshot == encode(self.campaign):
            return
        try:
            state = codec_for(self.game).state(snapshot)
            if state == self.campaign:
                return
            how = difference(state, self.campaign, "in its snapshot", "by the log")
        except UNREADABLE as error:
            how = f"its snapshot cannot be read: {error}"
        if how:
            raise at.disagrees(how)

    def _prepare(self, first: Logged, may_be_voided: bool) -> int:
        """Do what must come before an act is played, and return the rules version that decides it."""
        act = first.event
        if isinstance(act, CampaignOpened | RulesUpgraded):
            return act.rules
        if isinstance(act, TurnStarted):
            # A turn of older rules may have to be played a second way. See `Table.either`.
            is_old = self.game and self.campaign.rules < self.game.rules_version
            self._before_last_turn = self._copy() if may_be_voided or is_old else Parted(b"")
        elif isinstance(act, TurnVoided):
            self.voids += 1
        return self.campaign.rules

    def _reenact(self, game: Game[Any, Any], act: Sequence[Logged]) -> None:
        # These acts decide which settings the campaign has.
        bare = isinstance(act[0].event, CampaignOpened | RulesUpgraded | TurnVoided)
        with nullcontext() if bare else with_later_settings(game, self.campaign):
            divergence = reenact(game, self.campaign, act, self._state_before_last_turn)
        for logged in act:
            self.ledger.check(logged)  # First, since it says more plainly what is wrong with a die.
            if divergence and divergence.at is logged:
                raise logged.disagrees(divergence.how)
        if isinstance(act[0].event, TurnStarted):
            self.turns += 1
        else:
            self.other_acts += 1

    def _take_on_trust(self, act: Sequence[Logged]) -> None:
        running = isinstance(act[0].event, TurnStarted)
        for logged in act:
            if isinstance(logged.event, TurnEnded):
                if not running or logged.event.turn != self.campaign.turn:
                    raise logged.disagrees(f"it ends turn {logged.event.turn}, which is not running")
                running = False
            elif self.game and not running and isinstance(act[0].event, TurnStarted):
                raise logged.disagrees("no order, ruling or turn gives rise to it")
            self.ledger.check(logged)
            try:
                replay(self.campaign, [logged.event], self._state_before_last_turn)
            except Exception as error:  # Events trust their fields, so forged ones can raise anything.
                raise logged.disagrees(f"it makes no sense here ({error!r})") from None
        if running:
            raise act[-1].disagrees("the turn breaks off after it")

    def _copy(self) -> Parted:
        return codec_for(self.game).part(self.campaign) if self.game else Parted(encode(self.campaign))

    def _state_before_last_turn(self, _seq: int) -> Campaign[Any]:
        """No other is asked for: `check_sequence` sees to that for a void."""
        if self.game:
            return codec_for(self.game).join(self._before_last_turn)
        return msgspec.json.decode(self._before_last_turn.rest, type=Campaign)
