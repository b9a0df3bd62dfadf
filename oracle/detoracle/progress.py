from collections.abc import Callable

Progress = Callable[[str, int, int], None]  # What is being done, steps done, and steps in all (0 if unknown).


def silent(doing: str, done: int, total: int) -> None:
    pass
