#!/bin/sh
# Prints the licences of what is compiled into a build of mobagent, and of the runtime that is shipped with it.
# Usage: notices.sh MOBAGENT RUNTIME_FOLDER
set -eu

program=$1 runtime=$2

# section TITLE FILE... passes over the patterns that matched nothing, and fails if all did.
section() {
	title=$1 found=
	shift
	printf '\n======== %s ========\n' "$title"
	for file; do
		[ ! -f "$file" ] || { found=yes && echo && cat "$file"; }
	done
	[ -n "$found" ] || { echo "notices.sh: found no licence for $title" >&2 && exit 1; }
}

echo "mobagent includes the software below. docs/model-card.md credits the data that its models were trained on."
root=$("$GO" env GOROOT)
section Go "$root/LICENSE" "$root/../LICENSE" /usr/share/doc/"$(basename "$root" | sed 's/^go-/golang-/')"-go/copyright
section "ONNX Runtime" "$runtime"/onnxruntime-*.txt
section "Nunito, the demo's font" internal/demo/game/nunito-license.txt
# shellcheck disable=SC2046 # a word for each module
modules=$("$GO" list -m -f '{{.Path}} {{.Version}} {{.Dir}}' $("$GO" version -m "$program" | awk '$1 == "dep" { print $2 }'))
echo "$modules" | while read -r module version folder; do
	section "$module $version" "$folder"/[Ll][Ii][Cc][Ee][Nn][CcSs][Ee]* "$folder"/COPYING* "$folder"/NOTICE*
done
