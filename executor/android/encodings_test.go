package android

import (
	"testing"
	"time"

	"pgregory.net/rapid"

	"mobagent/executor"
	"mobagent/internal/testphone"
)

// prefer makes a device capture in one encoding for a good while.
func prefer(device *Device, how encoding) {
	for other := range encodingCount {
		device.encodings.records[other] = record{cost: time.Hour}
	}
	device.encodings.records[how] = record{cost: time.Second, works: true}
}

// simulate returns the encodings that a chooser uses for some captures, and their time in all.
func simulate(c *chooser, costs [encodingCount]executor.CaptureCost, captures int) (used []encoding, total time.Duration) {
	for range captures {
		how := c.order()[0]
		c.timed(how, costs[how])
		used, total = append(used, how), total+costs[how].Total()
	}
	return used, total
}

func TestTheChooserComesCloseToTheBestAndFollowsAChange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var c chooser
		for phase := range 2 {
			var costs [encodingCount]executor.CaptureCost
			best := time.Hour
			for how := range costs {
				costs[how].Device = time.Duration(rapid.IntRange(20, 1000).Draw(t, "device")) * time.Millisecond
				costs[how].Transfer = time.Duration(rapid.IntRange(0, 2000).Draw(t, "transfer")) * time.Millisecond
				best = min(best, costs[how].Total())
			}
			if used, _ := simulate(&c, costs, 1000); phase == 0 && used[0] != asRaw {
				t.Fatalf("a single look was a trial of %v", used[0])
			}
			const captures = 20_000
			if _, total := simulate(&c, costs, captures); total > captures*best*115/100 {
				t.Fatalf("%v a capture, where %v was to be had", total/captures, best)
			}
		}
	})
}

func TestAFastLinkPaysForNoTrialInAShortFlow(t *testing.T) {
	quick := executor.CaptureCost{Device: 20 * time.Millisecond, Transfer: 10 * time.Millisecond}
	if _, total := simulate(&chooser{}, [...]executor.CaptureCost{quick, {Device: time.Second}, {Device: time.Second}}, 25); total != 25*quick.Total() {
		t.Errorf("25 captures took %v", total)
	}
}

func TestASlowLinkIsLeftForCompressionWithinOneCapture(t *testing.T) {
	t.Parallel()
	// Raw pixels would take 23 s.
	slow := testphone.Profile{API: 23, Delays: testphone.Delays{Bandwidth: 50_000}}
	for lacksGzip, want := range map[bool]string{false: "gzip", true: "png"} {
		slow.LacksGzip = lacksGzip
		phone, device := open(t, slow)
		if wantPicture(t, phone, device, 0); device.LastCapture().Encoding != want {
			t.Errorf("captured with %+v, want %s", device.LastCapture(), want)
		}
		if sent := commandsOf(phone, func() { wantPicture(t, phone, device, 0) }); len(sent) != 1 || device.LastCapture().Encoding == "raw" {
			t.Errorf("then sent %q", sent)
		}
	}
}

func TestATrialThatFailsCostsNoFrameAndIsNotRepeated(t *testing.T) {
	phone, device := open(t, testphone.Profile{LacksGzip: true})
	wantPicture(t, phone, device, 0)
	device.encodings.records[asGzip].wasted = firstTrial[asGzip]
	sent := commandsOf(phone, func() {
		for range 3 {
			wantPicture(t, phone, device, 0)
		}
	})
	if trials := starting(sent, "screencap 2>/dev/null | gzip"); len(trials) != 1 {
		t.Errorf("sent %q", sent)
	}
}

func TestAFoldablesWarningStaysOutOfEveryEncoding(t *testing.T) {
	for _, api := range []int{23, 34} {
		phone, device := open(t, testphone.Profile{API: api, Foldable: true})
		phone.Update(func(s *testphone.State) { s.Folded = true })
		device.view.display = display{}
		for _, trial := range device.TryEncodings(t.Context()) {
			if trial.Err != nil || trial.Bytes == 0 {
				t.Errorf("API %d: %+v", api, trial)
			}
		}
	}
}

// BenchmarkEncodings times the first captures of a run on two links, trials included, against keeping to one encoding.
func BenchmarkEncodings(b *testing.B) {
	for link, bandwidth := range map[string]int{"usb": testphone.Realistic.Bandwidth, "wifi": 3 << 20} {
		profile := testphone.Profiles["android15"]
		profile.Delays = testphone.Realistic
		profile.Delays.Bandwidth = bandwidth
		phone := testphone.Start(b, profile)
		for _, name := range []string{"chosen", "raw", "gzip", "png"} {
			b.Run(link+"/"+name, func(b *testing.B) {
				device, err := Open(b.Context(), Options{Server: phone.Address})
				for err == nil && b.Loop() {
					for how := range encodingCount {
						if how.String() == name {
							prefer(device, how)
						}
					}
					_, err = device.Capture(b.Context())
				}
				if err != nil {
					b.Fatal(err)
				}
			})
		}
	}
}
