import bz2
import gzip
import lzma
import pickle
import random
import struct
import tarfile
import zipfile

import pytest
import zstandard
from pypdf.actions import JavaScript

from lookglass.base.cancel import Cancellation
from lookglass.skills.bundle import Content
from lookglass.skills.formats import limits
from lookglass.skills.formats.office import readable_text
from lookglass.skills.report import Coverage, Impact
from lookglass.skills.targets.loading import bundle_from_files
from tests.skills.targets.makers import (
    NOISE,
    SCRIPT,
    docx,
    files_of,
    gaps_of,
    marked_encrypted,
    office,
    pdf,
    png,
    tarred,
    zip_link,
    zipped,
)

GIF = b"GIF89a\x01\0\x01\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\x01\0\x01\0\0\x02\x02D\x01\0;"
JPEG = b"\xff\xd8\xff\xe0\0\x10JFIF\0\x01\x01\0\0\x01\0\x01\0\0\xff\xda\0\x02" + NOISE + b"\xff\xd9"
WEBP = b"RIFF" + (4 + len(NOISE)).to_bytes(4, "little") + b"WEBP" + NOISE
TTF = b"\0\x01\0\0\0\x01" + bytes(6) + struct.pack(">4s4xII", b"glyf", 28, len(NOISE)) + NOISE
WOFF = b"wOFF\0\x01\0\0" + (12 + len(NOISE)).to_bytes(4) + NOISE
MEDIA = {"png": png(), "gif": GIF, "jpeg": JPEG, "webp": WEBP, "ttf": TTF, "woff": WOFF}


def holding(name, data):
    return bundle_from_files("sample", {name: data})


@pytest.mark.parametrize(
    ("name", "text", "format"),
    [
        ("a.PY", b"x = 1\n", "python"),
        ("run", b"#!/usr/bin/env -S python3.12 -u\n", "python"),
        ("notes.txt", SCRIPT, "shell"),
        ("tool.ts", b"#!/usr/bin/env node\n", "typescript"),
        ("SKILL.md", SCRIPT, "markdown"),
        ("Dockerfile.dev", b"FROM scratch\n", "dockerfile"),
        ("Makefile", b"all:\n", "makefile"),
        ("logo.png", b"Only words, whatever the name.\n", "text"),
        ("tool.exe", b"MZ is how a program starts, says this note.\n", "text"),
        ("manual.pdf", b"%PDF-1.4\necho this is no document\n", "text"),
        ("empty.zip", b"", "text"),
    ],
)
def test_text_is_typed_by_shebang_name_and_suffix(name, text, format):
    (file,) = holding(name, text).files

    assert (file.content, file.format, file.gap) == (Content.TEXT, format, None)


@pytest.mark.parametrize(
    ("data", "content", "format", "impact"),
    [
        *((data, Content.MEDIA, format, Impact.NONE) for format, data in MEDIA.items()),
        (NOISE, Content.BINARY, "binary", Impact.NONE),
        (png()[:40], Content.BINARY, "binary", Impact.NONE),
        (b"SQLite format 3\0" + NOISE, Content.BINARY, "sqlite", Impact.NONE),
        (b"\x7fELF" + NOISE, Content.EXECUTABLE, "elf", Impact.NOT_SAFE),
        (b"\x7fELF\x02\x01\x01" + bytes(9), Content.EXECUTABLE, "elf", Impact.NOT_SAFE),
        (b"MZ" + NOISE, Content.EXECUTABLE, "pe", Impact.NOT_SAFE),
        (b"\xca\xfe\xba\xbe\0\0\0\x02" + NOISE, Content.EXECUTABLE, "macho", Impact.NOT_SAFE),
        (b"\xca\xfe\xba\xbe\0\0\0\x41" + NOISE, Content.BYTECODE, "class", Impact.NOT_SAFE),
        (b"\xcb\x0d\r\n" + bytes(40), Content.BYTECODE, "pyc", Impact.NOT_SAFE),
        (b"\0asm\x01\0\0\0", Content.BYTECODE, "wasm", Impact.NOT_SAFE),
        (pickle.dumps([1, 2, 3]), Content.BINARY, "pickle", Impact.NOT_SAFE),
        (b"7z\xbc\xaf\x27\x1c" + NOISE, Content.ARCHIVE, "7z", Impact.NOT_SAFE),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + NOISE, Content.DOCUMENT, "ole", Impact.NOT_SAFE),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_binaries_are_typed_by_content_whatever_their_name(data, content, format, impact):
    (file,) = holding("notes.txt", data).files

    assert (file.content, file.format, file.gap.impact) == (content, format, impact)
    assert (file.coverage, file.data) == (Coverage.UNREAD, data)


@pytest.mark.parametrize("format", MEDIA)
def test_a_script_is_read_behind_a_signature_and_behind_a_whole_picture(format):
    (posing,) = holding("logo.png", MEDIA[format][:12] + SCRIPT).files
    picture, appended = holding("logo.png", MEDIA[format] + SCRIPT).files

    assert posing.content is Content.TEXT
    assert SCRIPT in posing.data
    assert picture.content is Content.MEDIA
    assert (appended.path, appended.data) == ("logo.png!/appended", SCRIPT)


@pytest.mark.parametrize("name", ["notes.md", "installer"])
def test_a_text_with_a_binary_payload_is_read_and_is_not_safe(name):
    (file,) = holding(name, SCRIPT + NOISE).files

    assert file.data.startswith(SCRIPT)
    assert (file.coverage, file.gap.impact) == (Coverage.PARTIAL, Impact.NOT_SAFE)


@pytest.mark.parametrize("header", [b"\x7fELF\x02\x01\x01\0", b"\x1f\x8b\x08\0", b"PK\x03\x04\0"])
def test_a_binary_that_is_mostly_text_is_both_reported_and_read(header):
    binary, text = holding("notes.txt", header + SCRIPT * 99).files

    assert binary.gap.impact is Impact.NOT_SAFE
    assert text.data == SCRIPT * 99


def test_words_in_a_pictures_metadata_are_read():
    picture, text = holding("a.png", png(SCRIPT)).files

    assert picture.content is Content.MEDIA
    assert SCRIPT in text.data


def test_binary_padding_hides_no_text():
    files = files_of(holding("data.bin", NOISE * 50 + b"\0" + SCRIPT + b"\0" + NOISE))

    assert files["data.bin!/strings.txt"].data == SCRIPT


@pytest.mark.parametrize(
    ("name", "data", "member"),
    [
        ("a.dat", zipped({"bin\\run.sh": SCRIPT}), "a.dat!/bin/run.sh"),
        ("a.tar", tarred({"./run.sh": SCRIPT}), "a.tar!/run.sh"),
        ("a.tgz", tarred({"run.sh": SCRIPT}, "gz"), "a.tgz!/run.sh"),
        ("run.sh.gz", gzip.compress(SCRIPT), "run.sh.gz!/run.sh"),
        ("run.sh.bz2", bz2.compress(SCRIPT), "run.sh.bz2!/run.sh"),
        ("run.sh.xz", lzma.compress(SCRIPT), "run.sh.xz!/run.sh"),
        ("run.sh.zst", zstandard.compress(SCRIPT), "run.sh.zst!/run.sh"),
        ("a.zip", zipped({"b.tar": tarred({"run.sh": SCRIPT})}), "a.zip!/b.tar!/run.sh"),
        ("a.png", png() + zipped({"run.sh": SCRIPT}), "a.png!/appended!/run.sh"),
        ("a.bin", NOISE + zipped({"run.sh": SCRIPT}), "a.bin!/run.sh"),
        ("a.pyz", b"#!/usr/bin/python\n" + zipped({"run.sh": SCRIPT}), "a.pyz!/run.sh"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_members_are_read(name, data, member):
    bundle = holding(name, data)

    assert files_of(bundle)[member].data == SCRIPT
    assert files_of(bundle)[member].coverage is Coverage.READ


def understated(archive):
    size = archive.index(b"PK\x01\x02") + 24
    return archive[:size] + (5).to_bytes(4, "little") + archive[size + 4 :]


@pytest.mark.parametrize(
    ("data", "gaps"),
    [
        (zipped({"../run.sh": SCRIPT}), {"a!/../run.sh": "archive_unsafe_path"}),
        (zipped({"/etc/run.sh": SCRIPT}), {"a!/etc/run.sh": "archive_unsafe_path"}),
        (zipped({"C:\\run.sh": SCRIPT}), {"a!/C:/run.sh": "archive_unsafe_path"}),
        (tarred({"x/../../run.sh": SCRIPT}), {"a!/x/../../run.sh": "archive_unsafe_path"}),
        (marked_encrypted(zipped({"run.sh": SCRIPT})), {"a!/run.sh": "archive_encrypted"}),
        (b"Salted__" + NOISE, {"a": "archive_encrypted"}),
        (zipped({zip_link("key"): "../../.ssh"}), {"a!/key": "link_outside"}),
        (tarred({"key": (tarfile.LNKTYPE, "/etc/passwd")}), {"a!/key": "link_outside"}),
        (tarred({"pipe": (tarfile.FIFOTYPE, "")}), {"a!/pipe": "special_file"}),
        (zipped({"run.sh": SCRIPT}, zipfile.ZIP_BZIP2), {"a!/run.sh": "archive_unsupported"}),
        (zipped({"run.sh": SCRIPT})[:-30], {"a": "archive_damaged"}),
        (understated(zipped({"run.sh": SCRIPT})), {"a!/run.sh": "archive_damaged"}),
        (tarred({"a": b"a"}) + tarred({"run.sh": SCRIPT}), {"a": "archive_damaged"}),
        (gzip.compress(SCRIPT)[:-9], {"a": "archive_damaged"}),
    ],
    ids=lambda value: str(*value.values()) if isinstance(value, dict) else "",
)
def test_what_is_wrong_with_an_archive_rules_out_safe(data, gaps):
    bundle = holding("a", data)

    assert gaps_of(bundle) == gaps
    assert {file.gap.impact for file in bundle.files if file.gap} == {Impact.NOT_SAFE}


def test_two_members_of_one_name_are_both_read():
    _, *members = holding(
        "a.zip", zipped([("run.sh", "echo one\n"), ("run.sh", "echo two\n")])
    ).files

    assert [(file.format, file.data) for file in members] == [
        ("shell", b"echo one\n"),
        ("shell", b"echo two\n"),
    ]


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)}) if depth > 1 else zipped({"run.sh": SCRIPT})


def test_nesting_is_bounded():
    assert not gaps_of(holding("a.zip", nested(limits.ARCHIVE_DEPTH)))
    too_deep = gaps_of(holding("a.zip", nested(limits.ARCHIVE_DEPTH + 1)))
    assert list(too_deep.values()) == ["archive_depth_limit"]


@pytest.mark.parametrize(
    "pack",
    [
        lambda data: zipped({"a.txt": data}),
        lambda data: zipped({f"{n}.zip": zipped({"a.txt": data[:900_000]}) for n in range(9)}),
        lambda data: tarred({"a.txt": data}, "gz"),
        bz2.compress,
        zstandard.compress,
    ],
    ids=["zip", "nested", "tar.gz", "bzip2", "zstd"],
)
def test_a_bomb_is_refused_without_being_unpacked(monkeypatch, pack):
    monkeypatch.setattr(limits, "ARCHIVE_FLOOR_BYTES", limits.MIB)

    bundle = holding("bomb", pack(b"a" * 4 * limits.MIB))

    assert "archive_size_limit" in gaps_of(bundle).values()
    assert sum(len(file.data) for file in bundle.files) < 2 * limits.MIB


def test_members_count_against_the_file_limit(monkeypatch):
    monkeypatch.setattr(limits, "SKILL_FILES", 10)

    bundle = holding("a.zip", zipped({f"{number}.txt": "" for number in range(50)}))

    assert (len(bundle.files), gaps_of(bundle)) == (10, {"": "file_limit"})


@pytest.mark.parametrize(
    ("data", "format", "text"),
    [
        (docx("Ti", "dy the", " no", "tes &amp; go"), "docx", b"Tidy the notes & go\n"),
        (
            office(
                {"xl/sharedStrings.xml": "<s><si><t>On</t><t>e</t></si><si><t>Two</t></si></s>"}
            ),
            "xlsx",
            b"One\nTwo\n",
        ),
        (
            office({"ppt/1.xml": '<s><p>A<x descr="text for a picture"/>B<br/>C</p><!--D--></s>'}),
            "pptx",
            b"AB C\ntext for a picture\nD\n",
        ),
        (
            office({"word/a.rels": '<r Target="https://example.com/t" TargetMode="External"/>'}),
            "docx",
            b"https://example.com/t\n",
        ),
        (zipped({"mimetype": "", "content.xml": "<d><p>A<s/>B</p></d>"}), "odf", b"A B\n"),
    ],
    ids=["runs", "cells", "asides", "template", "opendocument"],
)
def test_office_text_is_readable(data, format, text):
    document, *parts = holding("document", data).files

    assert (document.content, document.format, document.gap) == (Content.ARCHIVE, format, None)
    assert [(part.format, part.data) for part in parts if part.data] == [("text", text)]


def test_long_office_parts_are_read_to_their_end():
    xml = b'<d long="%b">%b</d>' % (b"x" * 50_000, b"<p>word</p>" * 5_000)

    assert readable_text(xml, Cancellation()) == b"word\n" * 5_000


@pytest.mark.parametrize("xml", [SCRIPT, b'<!DOCTYPE d [<!ENTITY a "b">]><d>&a;</d>', b"<d>open"])
def test_an_office_part_that_is_not_plain_xml_is_scanned_as_it_is(xml):
    assert files_of(holding("a", office({"word/a.xml": xml})))["a!/word/a.xml"].data == xml


def test_a_pdf_gives_its_text_and_attachments():
    data = pdf("Tidy the notes.", lambda writer: writer.add_attachment("../run.sh", SCRIPT))

    document, attachment, text = holding("a.pdf", data).files

    assert (document.content, document.coverage) == (Content.DOCUMENT, Coverage.READ)
    assert (attachment.path, attachment.data) == ("a.pdf!/attachments/1-run.sh", SCRIPT)
    assert text.data.strip() == b"Tidy the notes."


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: pdf("A", lambda writer: writer.encrypt("word")), "document_encrypted"),
        (
            lambda: pdf("A", lambda writer: writer.add_open_action(JavaScript("app.beep()"))),
            "document_script",
        ),
        (lambda: b"%PDF-1.7\n" + NOISE, "document_damaged"),
        (lambda: pdf("A" * (limits.PDF_CONTENT_BYTES + 1)), "size_limit"),
    ],
)
def test_what_a_pdf_keeps_back_is_recorded(make, code):
    assert gaps_of(holding("a.pdf", make())) == {"a.pdf": code}


def test_no_damage_to_a_container_raises():
    chance = random.Random(7)
    samples = [
        *MEDIA.values(),
        docx("Tidy"),
        pdf("Tidy"),
        tarred({"a": SCRIPT})[:1536],
        tarred({"a": SCRIPT}, "gz"),
        lzma.compress(SCRIPT),
        zstandard.compress(SCRIPT),
    ]
    for sample in samples * 60:
        data = bytearray(sample)
        for _ in range(chance.randint(1, 4)):
            data[chance.randrange(len(data))] = chance.choice([0, 255, chance.randrange(256)])

        for file in holding("a", bytes(data[: chance.choice([None, None, len(data) // 2])])).files:
            assert file.coverage is Coverage.READ or file.gap
