import gc

import pytest

from pbem.engine.collector import uncollected


def test_the_collector_is_left_as_it_was_found_even_after_an_error():
    with pytest.raises(ZeroDivisionError), uncollected():
        with uncollected():
            pass
        assert not gc.isenabled()
        raise ZeroDivisionError
    assert gc.isenabled()
