import pytest

from pbem.store.statuses import CampaignStatus, InboxStatus, OutboxStatus


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (InboxStatus.DONE, InboxStatus.NEW),
        (InboxStatus.DONE, InboxStatus.FAILED),
        (OutboxStatus.SENT, OutboxStatus.CANCELLED),
        (CampaignStatus.ENDED, CampaignStatus.RUNNING),
        (CampaignStatus.RESTORED, CampaignStatus.PAUSED),
    ],
)
def test_a_change_that_would_repeat_or_deny_what_has_happened_is_a_fault(old, new):
    with pytest.raises(ValueError, match=f"{old} cannot become {new}"):
        old.to(new)
