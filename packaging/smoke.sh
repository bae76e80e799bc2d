#!/bin/sh
# Requires that a build, run away from the clone, sees on a screenshot what bin/mobagent sees there.
# Usage: smoke.sh SCREENSHOT ENGINE COMMAND...
set -eu

screenshot=$(realpath "$1") engine=$2 native=$PWD/bin/mobagent
shift 2
unset MOBAGENT_ONNXRUNTIME TESSDATA_PREFIX
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# Boxes are left out, as another processor's rounding may move an edge by a pixel.
names() {
	"$@" perceive --json --ocr "$engine" "$screenshot" >map.json
	grep -oE '"(text|icon)":"[^"]*"' map.json | sort
}
names "$native" >expected
names "$@" >seen
[ -s seen ] && diff expected seen
echo "ok: $* reads $(wc -l <seen) texts and icons with $engine"
