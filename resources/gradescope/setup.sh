#!/bin/bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
source=${AUTOGRADER_ROOT:-/autograder}/source
umask 022

export DEBIAN_FRONTEND=noninteractive
apt-get update -q
install() { apt-get install -q -y --no-install-recommends "$@"; }

if [[ -d $source/waymark/lib/waymark/java ]]; then
    mkdir -p /usr/share/man/man1 # The JDK's package needs it, and small images lack it.
    install openjdk-17-jdk-headless
fi

if [[ -f $source/libraries.txt ]]; then
    # Ubuntu 22.04's own python3 is too old, and later systems have no python3.11.
    python=python3
    if apt-cache show python3.11-venv 2> /dev/null | grep '^Version:' > /dev/null; then
        python=python3.11
    fi
    install "$python-venv"
    "$python" -m venv /opt/waymark-python
    pip() { /opt/waymark-python/bin/python -m pip install --no-cache-dir "$@"; }
    if [[ -s $source/libraries.txt ]] && ! pip --only-binary :all: -r "$source/libraries.txt"; then
        echo "The versions that the task was exported with do not fit $python, so the newest are taken." >&2
        pip -r <(cut -d = -f 1 "$source/libraries.txt")
    fi
    if [[ -f $source/requirements.txt ]]; then
        pip -r "$source/requirements.txt"
    fi
fi

# Better that the build fails now than that students get wrong scores later.
if [[ -d $source/task/solution ]] && ! bash "$source/run_autograder" --check; then
    echo "The task's solution does not pass here. If it lacks a Python library, name that in a file" \
        "requirements.txt in the task, and export again." >&2
    exit 1
fi
