import threading
import time

import pytest

from gliomaseg.contract import Stage
from gliomaseg.core.journal import Journal


def test_work_side_by_side_is_timed_once_and_announced_by_the_calling_thread():
    announced = []
    journal = Journal(lambda stage: announced.append((stage, threading.current_thread())))

    def work(number, own):
        for stage in (Stage.READING, Stage.STRIPPING):
            with own.stage(stage):
                time.sleep(0.02)
        return number * 2

    start = time.perf_counter()
    assert journal.side_by_side(Stage.READING, work, range(4)) == [0, 2, 4, 6]
    assert 0.04 <= sum(journal.seconds.values()) <= time.perf_counter() - start
    assert announced == [(stage, threading.current_thread()) for stage in ("reading", "stripping")]


def test_a_caller_can_cancel_before_any_work_side_by_side():
    def cancel(stage):
        raise KeyboardInterrupt

    done = []
    with pytest.raises(KeyboardInterrupt):
        Journal(cancel).side_by_side(Stage.READING, lambda item, _: done.append(item), [1])
    assert not done
