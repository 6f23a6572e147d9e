"""`lookglass.scan`, for Python programs."""

import os
from collections.abc import Iterable

from lookglass.base.errors import LookglassError
from lookglass.skills.batches.batch import BatchSettings, open_batch
from lookglass.skills.options import ScanOptions
from lookglass.skills.report import Report


def scan(
    path: str | os.PathLike[str], *, timeout: float | None = None, exclude: Iterable[str] = ()
) -> Report:
    """Scan one skill in this process, without a model or any settings file.

    `path` is anything that `lookglass scan` takes. After `timeout` seconds the report is returned
    as it stands, marked incomplete. Files that match a glob in `exclude` are left unread.

    Raises `LookglassError` if the path holds no skill or several, or the scan fails.
    """
    globs = (exclude,) if isinstance(exclude, str) else tuple(exclude)
    settings = BatchSettings(options=ScanOptions(timeout=timeout, exclude=globs))
    with open_batch([os.fspath(path)], settings) as batch:
        if len(batch.items) > 1:
            raise LookglassError(
                f"{path} holds {len(batch.items)} things to scan",
                f"scan one at a time, such as {batch.items[0].source}",
            )
        (report,) = batch.reports()
    if report.error:
        raise LookglassError(f"cannot scan {path}: {report.error}")
    return report
