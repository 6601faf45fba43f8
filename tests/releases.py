"""A release whose kustc only prints its version and platform, laid out as GitHub serves one."""

import hashlib

import support
from servers import Reply, check

PLATFORMS = ("linux-amd64", "linux-arm64", "darwin-amd64", "darwin-arm64")


class FakeRelease:
    def __init__(self, test: support.TestCase, version: str) -> None:
        self.version = version
        self.folder = test.tree()
        self.checksums: dict[str, str] = {}
        for platform in PLATFORMS:
            name = f"kustc-{version}-{platform}"
            files: support.Files = {
                f"{name}/bin/kustc": support.Executable(f"#!/bin/sh\necho {version} {platform}\n"),
                f"{name}/share/man/man1/kustc.1": "",
                f"{name}/NOTICES": "",
            }
            archive = self.folder / f"{name}.tar.gz"
            check(support.REPOSITORY / "packaging/make-tarball", test.tree(files) / name, archive)
            self.checksums[archive.name] = hashlib.sha256(archive.read_bytes()).hexdigest()
        lines = [f"{checksum}  {name}\n" for name, checksum in self.checksums.items()]
        (self.folder / "SHA256SUMS").write_text("".join(lines))

    def replies(self, is_latest: bool = True) -> dict[str, Reply]:
        folders = [f"download/v{self.version}", *["latest/download"] * is_latest]
        return {
            f"/releases/{folder}/{file.name}": Reply(file.read_bytes())
            for folder in folders
            for file in self.folder.iterdir()
        }
