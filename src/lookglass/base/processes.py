"""What every kind of worker needs, on this machine or on a cluster."""

import os
import signal
import threading
from typing import Any

from lookglass.base.errors import LookglassError, MissingExtraError


def usable_cores() -> int:
    """A container or `taskset` may allow fewer than the machine has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def become_worker() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    from multiprocessing import parent_process

    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=leave_with_parent, daemon=True).start()


def cluster_client(address: str) -> Any:
    """A connected `distributed.Client`, which the caller closes."""
    try:
        from distributed import Client
    except ImportError as error:
        raise MissingExtraError.for_feature("a cluster", "cluster") from error
    # A client that failed to connect must be closed here. Left to the garbage collector, it may
    # be closed while another client holds Dask's lock, and the process then hangs.
    client: Any = Client.__new__(Client)
    try:
        client.__init__(address, set_as_default=False)
    except (OSError, ValueError) as error:
        client.__del__()
        raise LookglassError(
            f"cannot reach the Dask scheduler at {address}: {error}", "check the address"
        ) from error
    return client
