#!/bin/sh
# Runs each fuzz target in turn, as go test takes only one at a time. It goes on after a failure, and then fails.
# Usage: fuzz.sh TIME TAGS PACKAGE...
set -eu

time=$1 tags=$2
shift 2
folders=$("$GO" list -tags "$tags" -f '{{.Dir}}' "$@")
echo "$folders" | {
	failed=
	while read -r folder; do
		# shellcheck disable=SC2013 # a name is one word
		for target in $(cat "$folder"/*_test.go 2>/dev/null | sed -n 's/^func \(Fuzz[A-Za-z0-9_]*\)(.*/\1/p'); do
			echo "$target in ${folder#"$PWD"/}"
			# Shrinking each new input may take a minute by default, in which nothing is tried.
			"$GO" test -tags "$tags" -run '^$' -fuzz "^$target\$" -fuzztime "$time" -fuzzminimizetime 1s "$folder" </dev/null ||
				failed="$failed $target"
		done
	done
	[ -z "$failed" ] || { echo "failed:$failed" >&2 && exit 1; }
}
