"""Installs packages from conda-forge into a folder: conda_install.py FOLDER PACKAGE..."""

import asyncio
import sys

import rattler


async def install(folder: str, packages: list[str]) -> None:
    machine = rattler.VirtualPackage.detect()
    records = await rattler.solve(["conda-forge"], packages, virtual_packages=machine)
    await rattler.install(records, folder, execute_link_scripts=True, show_progress=False)


if __name__ == "__main__":
    asyncio.run(install(sys.argv[1], sys.argv[2:]))
