#!/bin/sh
# Installs the system packages that the named groups lack, with apt-get where there is one; elsewhere it names them.
# Usage: packages.sh [build] [wheel] [browser] [phone] [lint] [test] [bench] [dist] [cross]
set -eu

missing=

# need PACKAGE PROBE... asks for a Debian package unless the probe finds what it gives, from whatever source.
need() {
	package=$1
	shift
	case "$missing " in *" $package "*) return ;; esac
	"$@" >/dev/null 2>&1 || missing="$missing $package"
}

program() {
	for name; do command -v "$name" && return; done
	return 1
}

# shipped PATTERN succeeds when a file under one of the usual prefixes matches.
shipped() {
	for prefix in /usr /usr/local /opt/homebrew ${OPENCV_PREFIX:+"$OPENCV_PREFIX"}; do
		for file in "$prefix"/$1; do [ -e "$file" ] && return; done
	done
	return 1
}

language() { shipped "share/tesseract-ocr/*/tessdata/$1.traineddata" || shipped "share/tessdata/$1.traineddata"; }

browser() {
	program chromium chromium-browser google-chrome google-chrome-stable ${MOBAGENT_BROWSER:+"$MOBAGENT_BROWSER"} ||
		[ -d "/Applications/Google Chrome.app" ]
}

font() { [ "$(uname -s)" = Darwin ] || fc-list "$1" | grep .; }

python_pip() { python3 -c 'import importlib.util, sys; sys.exit(not importlib.util.find_spec("pip"))'; }

wheel_tools() {
	need python3-pip python_pip
	need unzip program unzip
}

# From 1.21 on, Go fetches the version that go.mod names. Debian 12's own is 1.19.
require_go() {
	found=$("${GO:-go}" env GOVERSION 2>/dev/null) || program "${GO:-go}" >/dev/null || found=none
	case $found in none | go1.? | go1.?.* | go1.1[0-9]* | go1.20*)
		echo "Go 1.26 is needed (found: $found). Install it from https://go.dev/dl/, then run make again." >&2
		exit 1
		;;
	esac
}

for group; do
	case $group in
	build)
		require_go
		need g++ program g++ clang++
		need libtesseract-dev shipped include/tesseract/baseapi.h
		need libleptonica-dev shipped include/leptonica/allheaders.h
		need tesseract-ocr-eng language eng
		# gocv compiles against the headers of every module, though we link only two.
		need libopencv-dev shipped include/opencv4/opencv2/stitching.hpp
		# These unpack the runtime. Named now, they spare a second visit to whoever has root.
		[ -e bin/libonnxruntime.so ] || [ -e bin/libonnxruntime.dylib ] || wheel_tools
		[ ! -e /etc/debian_version ] || need ca-certificates test -s /etc/ssl/certs/ca-certificates.crt
		;;
	wheel) wheel_tools ;;
	browser)
		need chromium browser
		need fonts-liberation font "Liberation Sans"
		;;
	phone) need adb program adb ;;
	lint)
		need python3-pip python_pip
		need shellcheck program shellcheck
		;;
	dist)
		program dpkg-query >/dev/null || { echo "The packages are made from Debian's, so this needs Debian or a relative." >&2 && exit 1; }
		need dpkg-dev program dpkg-shlibdeps
		;;
	cross)
		need gcc-mingw-w64-x86-64-win32 program x86_64-w64-mingw32-gcc
		need gcc-aarch64-linux-gnu program aarch64-linux-gnu-gcc
		need libc6-dev-arm64-cross shipped aarch64-linux-gnu/include/stdlib.h
		need libstdc++6-arm64-cross shipped aarch64-linux-gnu/lib/libstdc++.so.6
		need qemu-user program qemu-aarch64
		;;
	bench)
		need python3-pip python_pip
		need tesseract-ocr program tesseract
		;;
	test)
		need mksh program mksh
		need npm program npm
		need zsh program zsh
		need fish program fish
		need qemu-user program qemu-aarch64
		need tesseract-ocr-rus language rus
		need fonts-dejavu-core font "DejaVu Sans"
		need fonts-noto-cjk font "Noto Sans CJK SC"
		need fonts-noto-core font "Noto Sans"
		need fonts-roboto-unhinted font Roboto
		;;
	*)
		echo "packages.sh: no group is named $group" >&2
		exit 2
		;;
	esac
done
[ -n "$missing" ] || exit 0

if ! program apt-get >/dev/null; then
	echo "Install your system's packages for these, then run make again (the names are Debian's):$missing" >&2
	exit 1
fi
as_root=
if [ "$(id -u)" != 0 ]; then
	if ! { program sudo >/dev/null && sudo true; }; then
		echo "Run this as root, then run make again: apt-get update && apt-get install --no-install-recommends$missing" >&2
		exit 1
	fi
	as_root=sudo
fi
echo "installing system packages:$missing" >&2
# One unreachable third-party source fails the update, though it has none of our packages.
$as_root apt-get update -qq >&2 || true
# shellcheck disable=SC2086 # a word for each package
if ! $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq -o DPkg::Lock::Timeout=300 \
	--no-install-recommends $missing >/dev/null; then
	echo "apt-get failed. Install these, then run make again:$missing" >&2
	exit 1
fi
