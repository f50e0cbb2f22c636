#!/usr/bin/env python3
"""Packs the C# binding with the native library, for NuGet or for Unity's package manager."""

import argparse
import json
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path
from typing import NamedTuple

BINDING = Path(__file__).resolve().parent
ROOT = BINDING.parent.parent
VERSION = re.findall(r"voroflood VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0]


class Target(NamedTuple):
    """A library's file name, and the settings of Unity's plug-in importer for it."""

    file: str
    player: str | None = None
    cpu: str = "AnyCPU"
    editor: str | None = None


# By .NET's runtime identifiers. Unity takes one library for all Macs, which should be universal.
TARGETS = {
    "linux-x64": Target("libvoroflood.so", "Standalone: Linux64", "x86_64", "Linux"),
    "linux-arm64": Target("libvoroflood.so"),
    "win-x64": Target("voroflood.dll", "Standalone: Win64", "x86_64", "Windows"),
    "win-arm64": Target("voroflood.dll", "Standalone: Win64", "ARM64", "Windows"),
    "osx": Target("libvoroflood.dylib", "Standalone: OSXUniversal", "AnyCPU", "OSX"),
    "android-arm64": Target("libvoroflood.so", "Android: Android", "ARM64"),
    "ios-arm64": Target("libvoroflood.a", "iPhone: iOS"),
}


def build_for_this_machine() -> dict[str, Path]:
    system = {"Windows": "win", "Darwin": "osx"}.get(platform.system(), "linux")
    cpu = "arm64" if platform.machine().lower() in ("arm64", "aarch64") else "x64"
    target = system if system == "osx" else f"{system}-{cpu}"
    folder = ROOT / "build" / "shared"
    options = ["-DBUILD_SHARED_LIBS=ON", "-DVOROFLOOD_PROGRAMS=OFF"]
    subprocess.run(["cmake", "-S", str(ROOT), "-B", str(folder), *options], check=True)
    options = ["--config", "Release", "--parallel", str(os.cpu_count() or 1)]
    subprocess.run(["cmake", "--build", str(folder), *options], check=True)
    return {target: next(folder.rglob(f"*{TARGETS[target].file}"))}


def copy(source: Path, destination: Path) -> None:
    destination.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, destination)


def pack_for_nuget(libraries: dict[str, Path], scratch: Path, output: Path) -> None:
    for target, library in libraries.items():
        copy(library, scratch / target / "native" / TARGETS[target].file)
    command = ["dotnet", "pack", str(BINDING / "Voroflood.csproj"), "--disable-build-servers"]
    command += ["--output", str(output), f"-p:Version={VERSION}", f"-p:Runtimes={scratch}"]
    subprocess.run(command, check=True)


def plugin_importer(target: Target) -> list[str]:
    def entry(key: str, is_enabled: bool, *settings: str) -> list[str]:
        head = ["  - first:", f"      {key}", "    second:", f"      enabled: {int(is_enabled)}"]
        return [*head, "      settings:", *(f"        {setting}" for setting in settings)]

    cpu, system = f"CPU: {target.cpu}", f"OS: {target.editor or 'AnyOS'}"
    return [
        *("PluginImporter:", "  serializedVersion: 2", "  platformData:"),
        *entry("Any: ", False, cpu),
        *entry("Editor: Editor", bool(target.editor), cpu, "DefaultValueInitialized: true", system),
        *entry(str(target.player), True, cpu),
    ]


def write_meta(asset: Path, package: Path) -> None:
    """Unity ignores an asset that has none, as it cannot write to a package.

    A game's references hold the GUID, so that depends only on the path.
    """
    path = asset.relative_to(package).as_posix()
    guid = uuid.uuid5(uuid.NAMESPACE_URL, f"voroflood/{path}").hex
    lines = ["fileFormatVersion: 2", f"guid: {guid}"]
    if asset.is_dir():
        lines += ["folderAsset: yes", "DefaultImporter:", "  externalObjects: {}"]
    elif asset.parent.name in TARGETS:
        lines += plugin_importer(TARGETS[asset.parent.name])
    Path(f"{asset}.meta").write_text("\n".join([*lines, ""]))


def pack_for_unity(libraries: dict[str, Path], scratch: Path, output: Path) -> None:
    package = scratch / "package"
    for folder in ("Runtime", "Samples~"):
        shutil.copytree(BINDING / folder, package / folder)
    copy(ROOT / "LICENSE", package / "LICENSE.md")
    for target, library in libraries.items():
        if not TARGETS[target].player:
            sys.exit(f"Unity has no player for {target}")
        copy(library, package / "Plugins" / target / TARGETS[target].file)
    manifest = json.loads((BINDING / "package.json").read_text()) | {"version": VERSION}
    (package / "package.json").write_text(json.dumps(manifest, indent=4) + "\n")
    for asset in list(package.rglob("*")):
        if not asset.name.endswith("~"):
            write_meta(asset, package)

    archive = shutil.make_archive(str(scratch / "archive"), "gztar", scratch, package.name)
    tarball = output / f"{manifest['name']}-{VERSION}.tgz"
    copy(Path(archive), tarball)
    print(tarball)


def library_for(argument: str) -> tuple[str, Path]:
    target, _, file = argument.partition("=")
    if target not in TARGETS:
        raise argparse.ArgumentTypeError(f"{target} is not one of {', '.join(TARGETS)}")
    if not Path(file).is_file():
        raise argparse.ArgumentTypeError(f"there is no file '{file}' for {target}")
    return target, Path(file)


def main() -> None:
    packers = {"nuget": pack_for_nuget, "unity": pack_for_unity}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=packers)
    parser.add_argument("folder", type=Path, help="where the package goes")
    parser.add_argument(
        "libraries",
        nargs="*",
        type=library_for,
        metavar="TARGET=LIBRARY",
        help=f"for any of {', '.join(TARGETS)}; by default CMake builds one for this machine",
    )
    arguments = parser.parse_args()
    try:
        libraries = dict(arguments.libraries) or build_for_this_machine()
        with tempfile.TemporaryDirectory() as scratch:
            packers[arguments.kind](libraries, Path(scratch), arguments.folder.resolve())
    except (OSError, subprocess.CalledProcessError) as failure:
        sys.exit(f"pack: {failure}")


if __name__ == "__main__":
    main()
