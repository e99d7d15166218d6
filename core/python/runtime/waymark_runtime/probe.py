"""Run as a script, describes its interpreter to the host, and caches the runtime's bytecode for it."""

import os
import site
import sys
from importlib.machinery import SourceFileLoader


def cache_bytecode() -> None:
    """A sandbox cannot write it, and would compile the runtime anew for each run."""
    for folder, _, names in os.walk(os.path.dirname(os.path.dirname(__file__))):
        for name in names:
            if name.endswith(".py") and os.access(folder, os.W_OK):
                SourceFileLoader(name, os.path.join(folder, name)).get_code(name)


def main() -> None:
    user_site = site.getusersitepackages()
    has_user_site = sys.prefix == sys.base_prefix and os.path.isdir(user_site)
    folders = [*sys.path, user_site] if has_user_site else sys.path
    print(".".join(map(str, sys.version_info[:3])))
    print(sys.executable)
    print(*(name for name in sys.argv[1:] if any(os.path.isdir(os.path.join(folder, name)) for folder in folders)))
    print(site.getuserbase() if has_user_site else "")
    print(user_site if has_user_site else "")
    if sys.hexversion >= 0x030B0000:
        cache_bytecode()


if __name__ == "__main__":
    main()
