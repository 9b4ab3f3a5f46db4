"""Who may read a file that is made from others."""

import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Self


class Audience(NamedTuple):
    """The most permissions that a file may have, and the only group that it may give any to."""

    mode: int = 0o777
    group: int | None = None

    @classmethod
    def of(cls, sources: Iterable[Path], target: Path) -> Self:
        """Who can read all the sources. A closed folder counts too, unless the target is also in it."""
        files = {Path(os.path.realpath(path)) for path in sources}
        folders = {folder for file in files for folder in file.parents}.difference(target.parents)
        gates = [(path, stat.S_IROTH, stat.S_IRGRP) for path in files]
        gates += [(path, stat.S_IXOTH, stat.S_IXGRP) for path in folders]
        groups = set[int | None]()
        for path, for_others, for_group in gates:
            with suppress(OSError):  # A pipe is gone once it has been read.
                if not (state := path.stat()).st_mode & for_others:
                    groups.add(state.st_gid if state.st_mode & for_group else None)
        if not groups:
            return cls()
        return cls(0o700) if None in groups or len(groups) > 1 else cls(0o770, groups.pop())

    def allows(self, state: os.stat_result) -> bool:
        has_other_group = self.group not in (None, state.st_gid) and state.st_mode & stat.S_IRWXG
        return not has_other_group and not state.st_mode & 0o777 & ~self.mode
