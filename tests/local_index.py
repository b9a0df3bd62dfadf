"""A package index in a folder, with wheels that the tests write."""

import sysconfig
from pathlib import Path
from zipfile import ZipFile


def write_wheel(folder, name, version, code=None, metadata="", module=None):
    """The path of a wheel with one module, which prints its version unless it is given other code."""
    folder.mkdir(parents=True, exist_ok=True)
    info, head = f"{name}-{version}.dist-info", f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n"
    with ZipFile(folder / f"{name}-{version}-py3-none-any.whl", "w") as wheel:
        wheel.writestr(module or f"{name}.py", code or f"print({version!r})")
        wheel.writestr(f"{info}/METADATA", head + metadata)
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr(f"{info}/RECORD", "")
    return Path(wheel.filename)


class Index:
    """The only index of the project in a folder."""

    def __init__(self, project):
        self.folder = project / "index"
        (project / "uv.toml").write_text(f"index-url = '{self.folder.as_uri()}'")

    def publish(self, name, version, day=None, python="", **content):
        wheel = write_wheel(self.folder / name, name, version, **content)
        uploaded = f' data-upload-time="{day}T12:00:00Z"' if day else ""
        needs = f' data-requires-python="&gt;={python}"' if python else ""
        with (wheel.parent / "index.html").open("a") as page:
            page.write(f'<a href="{wheel.name}"{uploaded}{needs}>{wheel.name}</a>\n')
        return wheel

    def publish_our_numpy(self, day=None):
        self.publish("numpy", "1", day, code=sysconfig.get_path("purelib"), module="borrowed.pth")
