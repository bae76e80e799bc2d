package doctor

import (
	"context"
	"net"
	"os"
	"runtime"
	"strings"
	"time"

	"mobagent/executor/android"
	"mobagent/screen"
)

// selfTest finds what a bug report needs. It gives sizes, counts and times, and nothing that the screen shows.
func selfTest(ctx context.Context, device *android.Device) []Finding {
	findings := []Finding{ok("display", "%s", device.Display())}
	for _, trial := range device.TryEncodings(ctx) {
		if name := "capture " + trial.Encoding; trial.Err != nil {
			findings = append(findings, problem(name, Missing, trial.Err))
		} else {
			findings = append(findings, ok(name, "%d ms: %d on the device, %d in transfer, %d to decode; %d kB", trial.Total().Milliseconds(),
				trial.Device.Milliseconds(), trial.Transfer.Milliseconds(), trial.Decode.Milliseconds(), (trial.Bytes+999)/1000))
		}
	}
	findings = append(findings, tryTree(ctx, device), trySignals(ctx, device))
	if degrees, err := device.Temperature(ctx); err == nil && degrees != 0 {
		findings = append(findings, ok("battery", "%.1f °C", degrees))
	}
	return findings
}

func tryTree(ctx context.Context, device *android.Device) Finding {
	began := time.Now()
	tree, err := device.Tree(ctx)
	if err != nil {
		return problem("tree", Missing, err)
	}
	return ok("tree", "%d nodes, read in %d ms", countNodes(tree.Roots), time.Since(began).Milliseconds())
}

func countNodes(nodes []*screen.Node) int {
	count := len(nodes)
	for _, node := range nodes {
		count += countNodes(node.Children)
	}
	return count
}

func trySignals(ctx context.Context, device *android.Device) Finding {
	switch lacking, err := device.LackingSignals(ctx); {
	case err != nil:
		return problem("dumpsys", Failed, err)
	case len(lacking) > 0:
		return Finding{"dumpsys", Missing, "does not tell " + strings.Join(lacking, ", "), "Steps work without, but some take longer or explain less"}
	}
	return ok("dumpsys", "tells all that mobagent asks")
}

// Report is the findings of a self-test as they can be pasted in public: headed by the version, and without
// the phone's serial or address and the user's home folder.
func Report(version, serial string, findings []Finding) []Finding {
	var secrets []string
	if host, _, _ := net.SplitHostPort(serial); !strings.HasPrefix(serial, "emulator-") && host != "localhost" && !net.ParseIP(host).IsLoopback() {
		// Its end tells phones apart.
		const kept = 3
		if len(serial) > 2*kept {
			secrets = append(secrets, serial, "…"+serial[len(serial)-kept:])
		}
	}
	if home, _ := os.UserHomeDir(); len(home) > 1 {
		secrets = append(secrets, home, "~")
	}
	hide := strings.NewReplacer(secrets...).Replace
	report := []Finding{ok("mobagent", "%s on %s/%s", version, runtime.GOOS, runtime.GOARCH)}
	for _, finding := range findings {
		finding.Detail, finding.Remedy = hide(finding.Detail), hide(finding.Remedy)
		report = append(report, finding)
	}
	return report
}
