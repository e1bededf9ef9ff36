"""Run once in a fork server, apart from the program's own names. See python_script.hpp."""

import sys

MODULES = set(sys.modules)
import gc  # noqa: E402

# With any of these, code may be waiting to run at the end, or objects may be hidden from the search below.
ENDING_MATTERS = ("atexit", "threading", "weakref", "gc")


def has_nothing_to_finish() -> bool:
    """Flushes the standard streams, and says whether a shutdown would do no more than that."""
    if sys.stdout is not sys.__stdout__ or sys.stderr is not sys.__stderr__:
        return False
    if any(name in sys.modules for name in ENDING_MATTERS):
        return False
    # What the server had is in the oldest generation, which only these collections add to.
    if gc.get_stats()[1:] != COLLECTIONS:
        return False
    # Open files and generators have this method too.
    if any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects(0) + gc.get_objects(1)))):
        return False
    sys.stdout.flush()
    sys.stderr.flush()
    return True


def was_interrupted() -> bool:
    return getattr(sys, "last_type", None) is KeyboardInterrupt


if "gc" not in MODULES:
    del sys.modules["gc"]
# Freezing instead would keep a program's globals from being finalised, and so its files from being flushed.
gc.collect()
COLLECTIONS = gc.get_stats()[1:]
