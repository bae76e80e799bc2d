//go:build linux && amd64

package pixeldiff

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestNEONUnderEmulation(t *testing.T) {
	if testing.Short() {
		t.Skip("compiles the standard library for arm64")
	}
	if _, err := exec.LookPath("qemu-aarch64"); err != nil {
		t.Fatalf("%v; `make test` installs qemu-user", err)
	}
	test := exec.CommandContext(t.Context(), "go", "test", "-v", "-vet=off", "-exec=qemu-aarch64", ".")
	test.Env = append(os.Environ(), "GOARCH=arm64", "CGO_ENABLED=0", "GOFLAGS=")
	out, err := test.CombinedOutput()
	if err != nil || !strings.Contains(string(out), "PASS: TestEveryKernelFollowsTheDefinition/neon") {
		t.Fatalf("the NEON kernel did not pass: %v\n%s", err, out)
	}
}
