#!/bin/sh
# Writes a Debian package into a folder. It depends on the libraries that the program and the runtime really load.
# Usage: deb.sh VERSION FOLDER
set -eu
umask 022

# To dpkg, a hyphen starts the packager's revision, and a tilde sorts before the release.
version=$(echo "${1#v}" | sed -E 's/-(alpha|beta|rc)/~\1/; y/-/+/')
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/debian/mobagent

packaging/install.sh install "$root" /usr
strip "$root/usr/lib/mobagent/mobagent"
mv "$root/usr/share/zsh/site-functions" "$root/usr/share/zsh/vendor-completions"
cat LICENSE bin/NOTICES.txt >"$root/usr/share/doc/mobagent/copyright"

mkdir "$root/DEBIAN"
cp packaging/control "$work/debian"
(
	cd "$work"
	printf 'mobagent (%s) unstable; urgency=medium\n\n  * See CHANGELOG.md.\n\n -- %s  %s\n' \
		"$version" "$(sed -n 's/^Maintainer: //p' debian/control)" "$(date -R)" >debian/changelog
	dpkg-shlibdeps --warnings=0 "$root"/usr/lib/mobagent/*
	dpkg-gencontrol -P"$root"
	cd "$root"
	find usr -type f -exec md5sum {} + >DEBIAN/md5sums
)
# Most of the package is code and weights, which the default level shrinks little more in five times as long.
dpkg-deb --root-owner-group -Zxz -z1 --build "$root" "$2" >/dev/null
