//go:build purego || !(amd64 || arm64)

package pixeldiff

func vectorKernels() []kernel { return nil }
