"""Reads the text and the attachments of a PDF, within bounds."""

import io
import logging
from collections.abc import Iterator
from typing import Any

import pypdf
from pypdf.errors import DependencyError, FileNotDecryptedError, LimitReachedError

from lookglass.base.cancel import Cancellation, CancelledError, DeadlineError
from lookglass.skills.formats import limits
from lookglass.skills.formats.file_entry import FileEntry, UnopenedError
from lookglass.skills.report import Gap, Impact

# Its warnings quote the document, and would otherwise reach the terminal.
logging.getLogger("pypdf").addHandler(logging.NullHandler())

_DAMAGED = Gap("document_damaged", "damaged, so it cannot be read in full", Impact.NOT_SAFE)
_ENCRYPTED = Gap("document_encrypted", "encrypted, so it cannot be read", Impact.NOT_SAFE)
_ACTIVE = Gap("document_script", "holds a script or starts a program", Impact.NOT_SAFE)
_TOO_LARGE = limits.over_limit(
    "size_limit",
    f"more than {limits.PDF_PAGES:,} pages or {limits.mebibytes(limits.PDF_CONTENT_BYTES)} of "
    "page content",
)
_STEPS_PER_PAGE = 500_000
_BYTES_PER_STEP = 4
_BOUNDS = {
    "array_based_stream_maximum_output_length": limits.PDF_CONTENT_BYTES,
    "zlib_maximum_output_length": limits.PDF_CONTENT_BYTES,
    "lzw_maximum_output_length": limits.PDF_CONTENT_BYTES,
    "brotli_maximum_output_length": limits.PDF_CONTENT_BYTES,
    "run_length_maximum_output_length": limits.PDF_CONTENT_BYTES,
    "embedded_files_maximum_output_length": limits.PDF_CONTENT_BYTES,
    "stream_parsing_work_maximum_count": _STEPS_PER_PAGE,
    "jbig2dec_binary": None,
}


def pdf_members(data: bytes, budget: limits.Budget, cancel: Cancellation) -> Iterator[FileEntry]:
    """`text.txt` and each attachment. Raises `UnopenedError` after them if more went unread."""
    document = _Document(cancel)
    gap = document.read(data)
    text = "\n".join(filter(None, document.texts)).encode(errors="replace")
    for name, content in [("text.txt", text), *document.attachments]:
        if content and budget.admit_file():
            wanted, cut = budget.grant_unpacked(len(content))
            yield FileEntry(name, content[:wanted], len(content), gap=cut)
    if gap:
        raise UnopenedError(gap)


class _Document:
    def __init__(self, cancel: Cancellation) -> None:
        self.texts: list[str] = []
        self.attachments: list[tuple[str, bytes]] = []
        self._cancel = cancel
        self._room = limits.PDF_CONTENT_BYTES
        self._is_active = False

    def read(self, data: bytes) -> Gap | None:
        try:
            with pypdf.apply_configuration(None, **_BOUNDS):
                self._read(pypdf.PdfReader(io.BytesIO(data)))
        except (CancelledError, DeadlineError):
            raise
        except LimitReachedError:
            return _TOO_LARGE
        except (FileNotDecryptedError, DependencyError):
            return _ENCRYPTED
        except Exception:  # A malformed PDF can make the library raise anything.
            return _DAMAGED
        return _ACTIVE if self._is_active else None

    def _read(self, reader: pypdf.PdfReader) -> None:
        self._note_actions(reader.root_object)
        self._is_active |= "/JavaScript" in _child(reader.root_object, "/Names")
        for number, page in enumerate(reader.pages):
            if number >= limits.PDF_PAGES:
                raise LimitReachedError
            self._read_page(page)
        for number, (name, versions) in enumerate(reader.attachments.items(), 1):
            content = b"\n".join(versions)
            self._spend(len(content))
            plain_name = name.replace("\\", "/").rpartition("/")[2].encode(errors="replace")
            self.attachments.append((f"attachments/{number}-{plain_name.decode()}", content))

    def _read_page(self, page: pypdf.PageObject) -> None:
        contents = page.get_contents()
        self._spend(0 if contents is None else len(contents.get_data()))
        self.texts.append(
            page.extract_text(visitor_operand_before=lambda *_: self._spend(_BYTES_PER_STEP))
        )
        # The library swallows what is raised while it reads a form.
        self._spend(len(self.texts[-1]))
        self._note_actions(page)
        for reference in page.annotations or ():
            annotation = reference.get_object()
            if isinstance(annotation, dict):
                self._note_actions(annotation)
                notes = annotation.get("/FileCollector"), _child(annotation, "/A").get("/URI")
                self.texts += (note for note in notes if isinstance(note, str))

    def _note_actions(self, owner: Any) -> None:
        triggers = _child(owner, "/AA")
        actions = [_child(owner, "/A"), _child(owner, "/OpenAction")]
        actions += (_child(triggers, trigger) for trigger in triggers)
        self._is_active |= any(action.get("/S") in ("/JavaScript", "/Launch") for action in actions)

    def _spend(self, size: int) -> None:
        self._cancel.check()
        self._room -= size
        if self._room < 0:
            raise LimitReachedError


def _child(owner: Any, key: str) -> dict[str, Any]:
    """Only indexing resolves a reference to another object."""
    child = owner[key] if key in owner else None  # noqa: SIM401
    return child if isinstance(child, dict) else {}
