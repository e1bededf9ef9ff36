"""Run once in a fork server, apart from the program's own names. See python_script.hpp."""

import sys

MODULES = set(sys.modules)
import gc  # noqa: E402

# With any of these, code may be waiting to run at the end, or objects may be hidden from the search below.
ENDING_MATTERS = ("atexit", "threading", "weakref", "gc")


def has_nothing_to_finish() -> bool:
    """Flushes the standard streams, and says whether shutting the interpreter down would do no more than that."""
    if sys.stdout is not sys.__stdout__ or sys.stderr is not sys.__stderr__:
        return False
    if any(name in sys.modules for name in ENDING_MATTERS):
        return False
    # Open files and generators have this method too. What the server had is frozen, and so is not listed.
    if any(hasattr(kind, "__del__") for kind in set(map(type, gc.get_objects()))):
        return False
    sys.stdout.flush()
    sys.stderr.flush()
    return True


if "gc" not in MODULES:
    del sys.modules["gc"]
gc.freeze()
