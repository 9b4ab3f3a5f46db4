"""The files of a LIFT export. A zip of them is read where it lies, and nothing is unpacked."""

import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from lxml import etree

from lexlint import limits, storage
from lexlint.errors import LexlintError

_AGAIN = "Unpack it, and name the .lift file."


def is_archive(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def is_unpacked(path: Path, files: Sequence[Path]) -> bool:
    """Whether each LIFT file in it is also one of these, with the same name and bytes."""
    with _opened(path) as archive:
        exports = _members(archive, ".lift")
    return all(
        any(
            file.name == _name(each).name
            and zlib.crc32(storage.read_bytes(file, each.file_size + 1)) == each.CRC
            for file in files
        )
        for each in exports
    )


def read_export(path: Path) -> bytes:
    with _opened(path) as archive:
        return _read(path, archive, _export(path, archive))


def read_ranges(path: Path) -> bytes | None:
    with _opened(path) as archive:
        wanted = _name(_export(path, archive)).with_suffix("")
        beside = (each for each in _members(archive, ".lift-ranges") if _name(each).with_suffix("") == wanted)
        return next((_read(path, archive, member) for member in beside), None)


def read_all(path: Path, suffix: str) -> dict[str, bytes]:
    """By their names, without folders."""
    with _opened(path) as archive:
        members = _members(archive, suffix)
        storage.require_small(
            f"{path}: *{suffix}", sum(each.file_size for each in members), limits.FILE_BYTES
        )
        return {_name(each).name: _read(path, archive, each) for each in members}


def parsed_beside(path: Path, data: bytes | None = None) -> etree._Element:
    """One of the other files of an export. Its `data` is given if it is in a zip."""
    if data is None:
        storage.require_small(path, path.stat().st_size, limits.FILE_BYTES)
        data = storage.read_bytes(path)
    try:
        parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise LexlintError(f"{path}:{error.lineno}: not well-formed: {error.msg}. Export it again.") from None


def copy_with_export(path: Path, copy: Path, export: bytes) -> None:
    """With its pictures, recordings and all else, so that an import of the copy finds them."""
    with _opened(path) as archive, storage.writing(copy), ZipFile(copy, "w") as new:
        replaced, members = _export(path, archive), archive.infolist()
        unpacked = sum(each.file_size for each in members)
        storage.require_small(path, unpacked, 2 * (limits.FILE_BYTES + path.stat().st_size))
        for member in members:
            data = export if member is replaced else _read(path, archive, member)
            new.writestr(ZipInfo(member.filename, member.date_time), data, member.compress_type)


@contextmanager
def _opened(path: Path) -> Iterator[ZipFile]:
    try:
        with ZipFile(path) as archive:
            yield archive
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise LexlintError(f"{path}: not a zip file, or a damaged one ({error}). Get it again.") from None
    except OSError as error:
        raise LexlintError(f"{path}: cannot be read: {error.strerror}.") from error


def _name(member: ZipInfo) -> PurePosixPath:
    return PurePosixPath(member.filename.replace("\\", "/"))


def _members(archive: ZipFile, suffix: str) -> list[ZipInfo]:
    """Without hidden files, such as those that macOS adds."""
    return [
        member
        for member in archive.infolist()
        if _name(member).suffix.lower() == suffix
        and not _name(member).name.startswith(".")
        and not member.is_dir()
    ]


def _export(path: Path, archive: ZipFile) -> ZipInfo:
    members = _members(archive, ".lift")
    if not members:
        raise LexlintError(f"{path}: there is no .lift file in this zip. Export the lexicon as LIFT.")
    if len(members) > 1:
        raise LexlintError(f"{path}: there are {len(members):,} .lift files in this zip. {_AGAIN}")
    return members[0]


def _read(path: Path, archive: ZipFile, member: ZipInfo) -> bytes:
    storage.require_small(f"{path}: {_name(member).name}", member.file_size, limits.FILE_BYTES)
    if member.flag_bits & 1:
        raise LexlintError(f"{path}: the zip has a password. {_AGAIN}")
    # With other methods, zipfile does not stop at the size that it is asked for.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise LexlintError(f"{path}: the zip is compressed in an unusual way. {_AGAIN}")
    with archive.open(member) as file:
        return file.read(member.file_size + 1)
