from pbem.audit.rolls import acts_in
from pbem.host.queries.log_index import LogIndex


def indexed(played):
    """The index of a rehearsal's log."""
    index = LogIndex(played.game)
    for act in acts_in(played.log):
        index.take(act)
    index.last = len(played.log)
    return index
