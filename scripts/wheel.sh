#!/bin/sh
# Unpacks files from a Python wheel, without installing or running it. pip refuses a wheel with another hash.
# Usage: wheel.sh NAME==VERSION PLATFORM SHA256 FOLDER PATTERN...
set -eu

requirement=$1 platform=$2 sha256=$3 folder=$4
shift 4
"$(dirname "$0")/packages.sh" wheel

download=$(mktemp -d)
trap 'rm -rf "$download"' EXIT
echo "$requirement --hash=sha256:$sha256" >"$download/requirements.txt"
echo "downloading $requirement" >&2
# Naming one Python version selects the pinned file, whichever Python runs pip.
python3 -m pip download --quiet --no-deps --only-binary :all: --python-version 3.11 --platform "$platform" \
	--require-hashes --requirement "$download/requirements.txt" --dest "$download"
mkdir -p "$folder"
unzip -q -o "$download"/*.whl "$@" -d "$folder"
