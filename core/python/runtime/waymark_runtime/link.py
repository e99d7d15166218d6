"""Run as a program with `add` or `remove`: has its interpreter import Waymark's `pybryt`, before any other."""

import os
import site
import sys
import sysconfig

_NAME = "waymark.pth"


def main() -> None:
    runtime = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
    is_environment = sys.prefix != sys.base_prefix or os.path.isdir(os.path.join(sys.prefix, "conda-meta"))
    folder = sysconfig.get_path("purelib") if is_environment else site.getusersitepackages()
    path = os.path.join(folder, _NAME)
    try:
        if sys.argv[1] == "add":
            os.makedirs(folder, exist_ok=True)
            with open(path, "w", encoding="ascii") as file:
                file.write(f"import sys; {runtime!a} in sys.path or sys.path.insert(0, {runtime!a})\n")
            print(f"Wrote {path}.\n{sys.executable} now imports Waymark's pybryt. Restart any kernel that uses it.")
        elif os.path.exists(path):
            os.remove(path)
            print(f"Removed {path}.")
        else:
            print(f"{sys.executable} is not linked.")
    except OSError as error:
        print(f"waymark: {path}: {error.strerror}.", file=sys.stderr)
        sys.exit(2)


if __name__ == "__main__":
    main()
