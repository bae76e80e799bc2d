#!/bin/sh
# Fills a folder with the ONNX Runtime library and its licences, from Microsoft's wheel.
# Usage: runtime.sh VERSION FOLDER [SYSTEM, as uname -sm prints it]
set -eu

version=$1 folder=$2 system=${3:-$(uname -sm)}
library=libonnxruntime.so
case "$version $system" in
"1.31.1 Linux x86_64")
	platform=manylinux_2_28_x86_64 sha256=5752bd508126ae7c49894d3b9d2e83f0c3d487319246d04c444b393308d7ad7f
	;;
"1.31.1 Linux aarch64")
	platform=manylinux_2_28_aarch64 sha256=da05378364c44d4407e463982d2bf8d5e4cfea873283757e48beeb41df97b7f3
	;;
"1.31.1 Darwin arm64")
	platform=macosx_14_0_arm64 sha256=60b6b69bfe580eab576cacc5d132a0e9cf2a37fcfd18d46dd191042b1d1ed0d7
	library=libonnxruntime.dylib
	;;
*)
	echo "No wheel of ONNX Runtime $version is pinned for $system. Put your own $library in $folder." >&2
	exit 1
	;;
esac

# The folder appears whole or not at all, so that an interrupted run is not taken for a finished one.
part=$folder.part
rm -rf "$part"
"$(dirname "$0")/wheel.sh" "onnxruntime==$version" $platform $sha256 "$part" \
	"onnxruntime/capi/libonnxruntime.*" onnxruntime/LICENSE onnxruntime/ThirdPartyNotices.txt
mv "$part"/onnxruntime/capi/libonnxruntime.* "$part/$library"
mv "$part/onnxruntime/LICENSE" "$part/onnxruntime-LICENSE.txt"
mv "$part/onnxruntime/ThirdPartyNotices.txt" "$part/onnxruntime-NOTICES.txt"
rm -r "$part/onnxruntime"
mv "$part" "$folder"
