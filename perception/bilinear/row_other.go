//go:build !amd64

package bilinear

var blendRow = blendRowPortable
