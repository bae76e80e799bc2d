#!/bin/sh
# Puts what `make build` made under a prefix, or takes it away, through sudo if the prefix is not ours to write.
# Usage: install.sh install|uninstall DESTDIR PREFIX
set -eu
umask 022

# shellcheck disable=SC2088 # zsh and sh pass PREFIX=~/.local on as it is
case $3 in "~" | "~/"*) prefix=$2$HOME${3#"~"} ;; *) prefix=$2$3 ;; esac

nearest=$prefix/lib
while [ ! -e "$nearest" ]; do nearest=$(dirname "$nearest"); done
if [ ! -w "$nearest" ]; then
	if [ "$(id -u)" != 0 ] && command -v sudo >/dev/null && sudo true; then
		echo "writing to $prefix with sudo" >&2
		exec sudo "$0" "$1" "" "$prefix"
	fi
	echo "You cannot write to $prefix. Choose a folder of your own: make $1 PREFIX=~/.local" >&2
	exit 1
fi

lib=$prefix/lib/mobagent doc=$prefix/share/doc/mobagent
bash=$prefix/share/bash-completion/completions/mobagent
zsh=$prefix/share/zsh/site-functions/_mobagent
fish=$prefix/share/fish/vendor_completions.d/mobagent.fish

if [ "$(cd "$prefix" 2>/dev/null && pwd -P)" = "$(pwd -P)" ] || [ -e "$lib/go.mod" ] || [ -e "$doc/go.mod" ]; then
	echo "That would replace files of a clone. Choose another prefix: make $1 PREFIX=~/.local" >&2
	exit 1
fi

rm -rf "$lib" "$doc" "$prefix/bin/mobagent" "$bash" "$zsh" "$fish"
[ "$1" = install ] || exit 0

mkdir -p "$lib" "$doc" "$prefix/bin" "${bash%/*}" "${zsh%/*}" "${fish%/*}"
# The program finds the runtime beside itself, so both live in lib/mobagent and bin holds a link.
install -m 755 bin/mobagent "$lib"
install -m 644 bin/libonnxruntime.* "$lib"
ln -s ../lib/mobagent/mobagent "$prefix/bin/mobagent"
install -m 644 cmd/mobagent/completion/mobagent.bash "$bash"
install -m 644 cmd/mobagent/completion/mobagent.zsh "$zsh"
install -m 644 cmd/mobagent/completion/mobagent.fish "$fish"
cp -R ./*.md LICENSE bin/NOTICES.txt docs examples "$doc"
chmod -R u=rwX,go=rX "$doc"

if [ -z "$2" ]; then
	echo "installed $prefix/bin/mobagent" >&2
	case :$PATH: in *":${prefix%/}/bin:"*) ;; *) echo "Add it to your path: export PATH=\"$prefix/bin:\$PATH\"" >&2 ;; esac
fi
