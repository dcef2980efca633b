"""Which of a pull request's files lie under a path filter's pattern."""

from functools import lru_cache

from bot.globs import compile_glob, literal_parts


class ChangedFiles:
    """A list of paths that answers each pattern once, however many channels ask."""

    def __init__(self, paths: tuple[str, ...]) -> None:
        self._paths = frozenset(map(str.lower, paths))
        self._joined = "\n".join(self._paths)
        self._found: dict[str, frozenset[str]] = {}

    def under(self, pattern: str) -> frozenset[str]:
        """The paths that fit a pattern, or lie in a folder that does."""
        if pattern not in self._found:
            fitting = map(self._fitting, _spellings(pattern))
            self._found[pattern] = frozenset[str]().union(*fitting)
        return self._found[pattern]

    def _fitting(self, glob: str) -> list[str]:
        """Most patterns name a folder that no path holds, which one search of all shows."""
        parts = literal_parts(glob)
        if not all(part in self._joined for part in parts):
            return []
        longest = max(parts, key=len)
        candidates = [path for path in self._paths if longest in path]
        return list(filter(compile_glob(glob).match, candidates))


@lru_cache(maxsize=64)
def changed_files(paths: tuple[str, ...]) -> ChangedFiles:
    """The one `ChangedFiles` of these paths, shared by all channels and by a thread's events."""
    return ChangedFiles(paths)


def _spellings(pattern: str) -> set[str]:
    """The globs that a pattern stands for: `**/` may be no folder, and a folder holds files."""
    tidy = pattern.removeprefix("./").strip("/")
    shallow = tidy.replace("**/", "")
    return {tidy, shallow, f"{tidy}/*", f"{shallow}/*"}
