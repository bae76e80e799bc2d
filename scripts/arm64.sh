#!/bin/sh
# Runs an arm64 program under qemu. ONNX Runtime crashes as it loads if /proc/cpuinfo is that of the x86 host,
# so the program is shown one that describes a Neoverse N1.
# Usage: arm64.sh PROGRAM ARGUMENT...
set -eu

root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
ln -s /usr/aarch64-linux-gnu/lib "$root/lib"
mkdir "$root/proc"
for core in $(seq 0 $(($(nproc --all) - 1))); do
	printf 'processor\t: %d\nFeatures\t: fp asimd\nCPU implementer\t: 0x41\nCPU architecture: 8\n' "$core"
	printf 'CPU variant\t: 0x4\nCPU part\t: 0xd0c\nCPU revision\t: 1\n\n'
done >"$root/proc/cpuinfo"
qemu-aarch64 -cpu neoverse-n1 -L "$root" "$@"
