#!/bin/sh
# Unpacks the tarball and the Debian package, and runs each.
# Usage: check.sh FILE.tar.gz FILE.deb SCREENSHOT
set -eu

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tar -C "$work" --strip-components 1 -xzf "$1"
dpkg-deb --extract "$2" "$work/deb"

if ldd "$work/mobagent" | grep '=>' | grep -v "=> $work/lib/" | grep -vE '^\s*lib(c|m|dl|rt|pthread|resolv|mvec)\.so'; then
	echo "The tarball takes these libraries from the system." >&2
	exit 1
fi
for program in "$work/mobagent" "$work/deb/usr/bin/mobagent"; do
	packaging/smoke.sh "$3" ppocr "$program"
	packaging/smoke.sh "$3" tesseract "$program"
done
