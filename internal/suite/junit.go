package suite

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"time"

	"mobagent/agent"
)

// loggedSteps is how many of a flow's last steps a test case lists.
const loggedSteps = 200

type tally struct {
	Name     string  `xml:"name,attr"`
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Skipped  int     `xml:"skipped,attr"`
	Time     float64 `xml:"time,attr"`
}

type junitFile struct {
	XMLName xml.Name `xml:"testsuites"`
	tally
	Suites []*junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	tally
	Timestamp string      `xml:"timestamp,attr"`
	Cases     []junitCase `xml:"testcase"`
}

// A junitCase reports earlier attempts as Maven's Surefire does, which CI servers know.
type junitCase struct {
	Name    string    `xml:"name,attr"`
	Class   string    `xml:"classname,attr"`
	Time    float64   `xml:"time,attr"`
	Skipped *problem  `xml:"skipped"`
	Failure *problem  `xml:"failure"`
	Error   *problem  `xml:"error"`
	Reruns  []problem `xml:"rerunFailure"`
	Flakes  []problem `xml:"flakyFailure"`
	Log     string    `xml:"system-out,omitempty"`
}

type problem struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

func problemOf(text string) problem {
	message, _, _ := strings.Cut(text, "\n")
	return problem{Message: message, Text: text}
}

// WriteJUnit writes a test case for each flow, in a suite for each device.
func WriteJUnit(to io.Writer, started time.Time, cases []Case) error {
	file := junitFile{tally: tally{Name: "mobagent", Time: float64(time.Since(started).Milliseconds()) / 1000}}
	suites := map[string]*junitSuite{}
	for _, c := range cases {
		s := suites[c.Device]
		if s == nil {
			s = &junitSuite{tally: tally{Name: file.Name, Time: file.Time}, Timestamp: started.UTC().Format("2006-01-02T15:04:05")}
			if c.Device != "" {
				// CI servers part a class's name at its dots, which an address has too.
				s.Name += "." + strings.ReplaceAll(c.Device, ".", "_")
			}
			suites[c.Device], file.Suites = s, append(file.Suites, s)
		}
		s.Cases = append(s.Cases, s.count(c))
		file.count(c)
	}
	data, err := xml.MarshalIndent(file, "", "  ")
	if err == nil {
		_, err = fmt.Fprintf(to, "%s%s\n", xml.Header, data)
	}
	return err
}

func (t *tally) count(c Case) junitCase {
	out, result := junitCase{Name: c.Name, Class: t.Name}, c.Result()
	if t.Tests++; result == nil && c.Broken {
		t.Errors++
		out.Error = new(problemOf(c.Excuse))
		return out
	} else if result == nil {
		t.Skipped++
		out.Skipped = &problem{Message: "the run ended before this flow"}
		return out
	}
	out.Time, out.Log = float64(result.MS)/1000, logOf(result)
	var earlier []problem
	for _, attempt := range c.Attempts[:len(c.Attempts)-1] {
		earlier = append(earlier, problemOf(attempt.Error))
	}
	switch {
	case result.Status == agent.Passed:
		out.Flakes = earlier
	case c.Broken:
		t.Errors++
		out.Error, out.Reruns = new(problemOf(result.Error)), earlier
	default:
		t.Failures++
		out.Failure, out.Reruns = new(problemOf(result.Error)), earlier
	}
	return out
}

func logOf(result *agent.Result) string {
	var log strings.Builder
	for _, step := range result.Steps[max(0, len(result.Steps)-loggedSteps):] {
		fmt.Fprintf(&log, "%-7s %5d ms  %s\n", step.Status, step.MS, step.Step)
	}
	for _, repair := range result.Repairs {
		fmt.Fprintf(&log, "healed %s:%d: %s became %s\n", repair.File, repair.Line, repair.Was, strings.Join(repair.Now, "; "))
	}
	fmt.Fprintf(&log, "report: %s\n", result.Report)
	return log.String()
}
