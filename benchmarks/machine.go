package benchmarks

import (
	"cmp"
	"fmt"
	"runtime"
	"strings"

	"github.com/klauspost/cpuid/v2"

	"mobagent/verifier/pixeldiff"
)

// A Machine is the hardware that a report's times belong to.
type Machine struct {
	CPU string `json:"cpu"`
	// Cores is how many the process may use, which a container can limit.
	Cores  int    `json:"cores"`
	System string `json:"system"`
	SIMD   string `json:"simd"`
}

// ThisMachine describes where the process runs.
func ThisMachine() Machine {
	// A virtual machine often gives several generations one brand name.
	brand := cmp.Or(strings.TrimSpace(cpuid.CPU.BrandName), "unnamed CPU")
	return Machine{
		CPU:   fmt.Sprintf("%s (family %d, model %d)", brand, cpuid.CPU.Family, cpuid.CPU.Model),
		Cores: runtime.GOMAXPROCS(0), System: runtime.GOOS + "/" + runtime.GOARCH, SIMD: pixeldiff.Kernel(),
	}
}

func (m Machine) String() string {
	return fmt.Sprintf("%s, %d cores, %s, %s", m.CPU, m.Cores, m.System, m.SIMD)
}
