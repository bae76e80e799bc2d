#!/bin/sh
# Writes a tarball that needs only glibc: it holds the runtime, the system libraries that the program loads,
# and Tesseract's English, each with its licence.
# Usage: tarball.sh FILE.tar.gz
set -eu
umask 022

name=$(basename "$1" .tar.gz)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
top=$work/$name

packaging/install.sh install "$work" /staged
mv "$work/staged/share/doc/mobagent" "$top"
mv "$work"/staged/lib/mobagent/* "$top"
strip "$top/mobagent"
mkdir "$top/lib" "$top/tessdata"

# ldconfig has no part here: the program's RPATH names lib/, and the program itself looks for tessdata/.
ldd "$top/mobagent" "$top/libonnxruntime.so" | awk '$2 == "=>" { print $3 }' | sort -u >"$work/files"
dpkg-query --listfiles tesseract-ocr-eng | grep '/eng\.traineddata$' >>"$work/files"
while read -r file; do
	real=$(realpath -e "$file")
	# dpkg knows a file by one of its names under /lib and /usr/lib.
	owner=$(dpkg-query --search "$real" 2>/dev/null || dpkg-query --search "${real#/usr}")
	package=${owner%%: *}
	case $package:$file in
	libc6:*) continue ;;
	*.traineddata) cp "$real" "$top/tessdata" ;;
	*) install -m 644 "$real" "$top/lib/${file##*/}" ;;
	esac
	echo "$package"
done <"$work/files" >"$work/packages"

mkdir "$top/licenses"
cp -RL /usr/share/common-licenses "$top/licenses"
{
	# shellcheck disable=SC1091 # it is the system's
	echo "lib/ and tessdata/ hold unchanged files of these packages of $(. /etc/os-release && echo "$PRETTY_NAME")."
	echo "You may replace any of them. Each package's licence is beside this file, and the command after it fetches its source."
	echo
	sort -u "$work/packages" | while read -r package; do
		cp "/usr/share/doc/${package%:*}/copyright" "$top/licenses/${package%:*}.txt"
		dpkg-query --show --showformat '${Package;-28} apt-get source ${source:Package}=${source:Version}\n' "$package"
	done
} >"$top/licenses/README.txt"

tar -C "$work" --owner 0 --group 0 --sort name -czf "$1" "$name"
