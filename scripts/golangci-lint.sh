#!/bin/sh
# Installs golangci-lint in FOLDER/bin: conda-forge's build where micromamba is at hand, as compiling takes minutes.
# Usage: golangci-lint.sh VERSION FOLDER
set -eu

version=$1 folder=$PWD/$2
part=$folder.part
rm -rf "$part"
echo "installing golangci-lint $version" >&2
if ! { command -v micromamba >/dev/null &&
	micromamba create --quiet --yes --prefix "$part" --channel conda-forge "golangci-lint=$version" >&2; }; then
	GOBIN=$part/bin "${GO:-go}" install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"
fi
mv "$part" "$folder"
