package benchmarks

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

// invented is a report on an easy and a hard screen, whose times are scaled and then disturbed by up to a tenth, with one stall.
func invented(scale float64, seed uint64) *Report {
	rng := rand.New(rand.NewPCG(seed, 0))
	r := &Report{Version: reportVersion, Machine: ThisMachine(), Settings: Settings{Source: "<b>shots</b>", Screens: 2, Digest: "ab", OCR: "ppocr", Threads: 2, Runs: 10}}
	for _, usual := range []float64{20, 90} {
		for range r.Settings.Runs {
			r.record(FirstLook, "total", time.Duration(usual*scale*(0.9+0.2*rng.Float64())*1e6), 1e7)
		}
	}
	r.Series[0].Samples[rng.IntN(20)] *= 8
	r.summarise()
	return r
}

func TestASeriesIsSummarisedByRank(t *testing.T) {
	var r Report
	for _, n := range rand.Perm(200) {
		r.record(Input, "decode", time.Duration(n+1)*time.Millisecond, 5e7)
	}
	r.summarise()
	if s := r.Series[0]; s.P50 != 100 || s.P95 != 190 || s.P99 != 198 || s.FPS != 10 || s.GBPerSecond != 0.5 {
		t.Errorf("got %v, %v, %v, %v, %v", s.P50, s.P95, s.P99, s.FPS, s.GBPerSecond)
	}
}

func TestOnlyASlowdownBeyondNoiseIsARegression(t *testing.T) {
	for seed := range uint64(100) {
		for scale, regressed := range map[float64]bool{0.5: false, 1: false, 1.1: false, 1.5: true} {
			r := invented(scale, seed)
			if err := r.CompareWith(invented(1, seed+100)); err != nil || (len(r.Regressions) > 0) != regressed {
				t.Fatalf("seed %d, %v times as slow: %v, %v", seed, scale, r.Regressions, err)
			}
		}
	}
}

func TestAnUnlikeBaselineIsRefused(t *testing.T) {
	for name, test := range map[string]struct {
		alter func(*Report)
		want  string
	}{
		"processor": {func(r *Report) { r.Machine.CPU = "Z80" }, "other hardware"},
		"cores":     {func(r *Report) { r.Machine.Cores++ }, "other hardware"},
		"screens":   {func(r *Report) { r.Settings.Digest = "cd" }, "another job"},
		"reader":    {func(r *Report) { r.Settings.OCR = "tesseract" }, "another job"},
		"threads":   {func(r *Report) { r.Settings.Threads = 1 }, "another job"},
	} {
		baseline := invented(1, 1)
		test.alter(baseline)
		if err := invented(1, 2).CompareWith(baseline); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}

func TestLoadReport(t *testing.T) {
	clean, err := json.Marshal(invented(1, 1))
	if err != nil {
		t.Fatal(err)
	}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(clean)
	for content, good := range map[string]bool{
		string(clean): true, "\ufeff" + string(clean) + "\r\n": true, string(wide): true,
		"": false, "{}": false, "[1]": false, string(clean[:len(clean)/2]): false,
	} {
		path := filepath.Join(t.TempDir(), "old.json")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		if r, err := LoadReport(path); (err == nil) != good || good && len(r.Series[0].Samples) != 20 {
			t.Errorf("%.20q: %v", content, err)
		}
	}
}

func TestThePageDrawsEverySeriesAndKeepsNamesAsText(t *testing.T) {
	r := invented(1, 1)
	r.Memory = []MemoryPoint{{50, 100}, {100, 150}}
	var page strings.Builder
	if err := r.WritePage(&page); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"&lt;b&gt;shots", `<rect width="`, `points="50.0,33.3 100.0,0.0 "`, Figure(r.Series[0].P50)} {
		if !strings.Contains(page.String(), want) {
			t.Errorf("the page lacks %s", want)
		}
	}
}
