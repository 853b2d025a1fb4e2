import copy

import pytest
from pbem_fishing import Create, FishGained, Fishing

from pbem.audit.log import verify_log
from pbem.engine.errors import Refused
from tests.audit.campaigns import entries_of, lake, void


@pytest.mark.parametrize("error", [Refused("No."), KeyError("bug")], ids=repr)
@pytest.mark.parametrize(
    ("owner", "method", "act"),
    [
        (Fishing, "resolve", lambda played: played.run_turn()),
        (Create, "perform", lambda played: played.send("p3", "CREATE Maud")),
    ],
    ids=["a turn", "an order"],
)
def test_an_act_that_fails_at_its_very_end_has_not_happened(monkeypatch, error, owner, method, act):
    def prepared():
        played = lake(1)
        void(played)
        played.send(played.join())
        return played

    played, untroubled, whole = prepared(), prepared(), getattr(owner, method)
    before = copy.deepcopy((played.log, played.campaign))

    def failing(self, table, *arguments):
        whole(self, table, *arguments)
        table.emit(FishGained("Brunhild", 99))
        raise error

    # An order that is refused once its dice are known is the game's fault, and not the player's mistake.
    raised = RuntimeError if owner is Create and isinstance(error, Refused) else type(error)
    with monkeypatch.context() as patch, pytest.raises(raised):
        patch.setattr(owner, method, failing)
        act(played)
    assert (played.log, played.campaign) == before
    for each in (played, untroubled):
        act(each)
    assert played.log == untroubled.log
    assert verify_log(entries_of(played)).word == "verified"
