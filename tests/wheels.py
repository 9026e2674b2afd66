"""A tiny package on a local index, for testing how environments are built. It trains nothing."""

import zipfile

from conformance.interface.framework import Framework, Recipe


def write_wheel(folder, name, version, source="", tag="py3-none-any", python=">=3"):
    folder.mkdir(exist_ok=True)
    path = folder / f"{name}-{version}-{tag}.whl"
    info = f"{name}-{version}.dist-info"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr(f"{name}/__init__.py", f"__version__ = {version!r}\n{source}")
        archive.writestr(
            f"{info}/METADATA",
            f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\nRequires-Python: {python}\n",
        )
        archive.writestr(
            f"{info}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n"
        )
        archive.writestr(f"{info}/RECORD", "")
    return path


def register_adapter(folder, name, value):
    """Make an entry point that is found once `folder` is on PYTHONPATH."""
    info = folder / f"{name.replace('-', '_')}_adapter-1.dist-info"
    info.mkdir(parents=True)
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}-adapter\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[ddp_conformance.adapters]\n{name} = {value}\n")


class Tiny(Framework):
    name = "tiny"
    module = "ddp_conformance_tiny"
    distributions = ("ddp_conformance_tiny",)
    default_version = "1.0"
    load = None

    def recipe(self, release):
        return Recipe(size="about 60 MB")
