from pathlib import Path


def shipped(name: str) -> Path:
    """The folder `cases` or `adapters`: inside the package when installed, else in the repository."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parents[1] / name
