"""Keeping a library from loading slow modules that it has no use for here."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any


@contextmanager
def stand_ins(modules: Mapping[str, Any]) -> Iterator[None]:
    """Inside the block, importing one of these gives its stand-in, or fails if that is None.

    A module that is loaded already is left alone, and any can be loaded afterwards.
    """
    added = {name: module for name, module in modules.items() if name not in sys.modules}
    sys.modules.update(added)
    try:
        yield
    finally:
        for name in added:
            del sys.modules[name]
