#!/bin/sh
# Prints the version of this checkout: its tag, or else its commit's date and hash, which sort in order for dpkg.
set -eu

if tag=$(git describe --tags --match 'v[0-9]*' --dirty 2>/dev/null); then
	echo "${tag#v}"
elif date=$(TZ=UTC git log -1 --format=%cd --date=format-local:%Y%m%d%H%M%S 2>/dev/null); then
	echo "0.0.0-$date-$(git describe --always --exclude '*' --dirty)"
else
	echo 0.0.0-unknown
fi
