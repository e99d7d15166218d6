#!/bin/sh
# usage: as-ordinary-user.sh SUITE...
#
# Root's sandbox is made in another way than anyone else's, so root runs the suites once more as a user with no rights.
set -e
as_user() { setpriv --reuid=4242 --regid=4242 --clear-groups env HOME=/nonexistent "$@"; }
if [ "$(id -u)" != 0 ] || ! as_user test -x "$1"; then
    exit 77
fi
for suite; do
    as_user "$suite"
done
