package inspector

import (
	"context"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"mobagent/agent"
	"mobagent/executor"
	"mobagent/internal/live"
	"mobagent/internal/testphone"
	"mobagent/screen"
)

// A stillDevice shows one shade of grey, and counts what it is asked for.
type stillDevice struct {
	executor.Device
	shade, captures, trees atomic.Int32
	broken                 atomic.Bool
}

func (d *stillDevice) Capture(ctx context.Context) (*screen.Frame, error) {
	time.Sleep(5 * time.Millisecond) // as any device takes, or a `wait` would spin
	if d.captures.Add(1); d.broken.Load() {
		return nil, errors.New("the cable is out")
	}
	pixels := image.NewRGBA(image.Rect(0, 0, 96, 160))
	draw.Draw(pixels, pixels.Rect, image.NewUniform(color.Gray{uint8(d.shade.Load())}), image.Point{}, draw.Src)
	return &screen.Frame{Pixels: pixels, Taken: time.Now()}, ctx.Err()
}

func (d *stillDevice) Tree(context.Context) (*screen.Tree, error) {
	d.trees.Add(1)
	return &screen.Tree{}, nil
}

func TestTheDeviceIsLeftAloneWithoutAPage(t *testing.T) {
	device := &stillDevice{}
	d := newDesk(t, device, Options{})
	time.Sleep(2 * stillPause)
	if n := device.captures.Load() + device.trees.Load(); n != 0 {
		t.Fatalf("%d requests before any page", n)
	}
	hangUp := d.listen()
	d.until("a screen", func() bool { return d.screen.Tree == treeReady })
	hangUp()
	eventually(t, "the captures to end", func() bool {
		before := device.captures.Load()
		time.Sleep(3 * stillPause)
		return device.captures.Load() == before
	})
	device.shade.Store(200)
	seen := d.screen.ID
	defer d.listen()()
	d.until("the next page's screen", func() bool { return d.screen.ID > seen })
}

func TestOnlyAChangedScreenIsPushed(t *testing.T) {
	device := &stillDevice{}
	d := newDesk(t, device, Options{Agent: agent.Options{VisionOnly: true}})
	defer d.listen()()
	eventually(t, "some captures", func() bool { return device.captures.Load() > 3 })
	d.until("the first view alone", func() bool { return d.screen.ID == 1 && d.screen.Tree == treeOff })
	device.shade.Store(200)
	d.until("the new picture", func() bool { return d.screen.ID == 2 && d.screen.Picture == 2 })
	if n := device.trees.Load(); n != 0 {
		t.Errorf("with VisionOnly the tree was asked for %d times", n)
	}
}

func TestALostDeviceIsReportedUntilItIsBack(t *testing.T) {
	device := &stillDevice{}
	device.broken.Store(true)
	d := newDesk(t, device, Options{})
	defer d.listen()()
	d.until("the problem", func() bool { return d.state.Problem == "the cable is out" })
	device.broken.Store(false)
	d.until("the screen", func() bool { return d.state.Problem == "" && d.screen.ID > 0 })
}

func TestASecretStaysOutOfThePageAndTheFlow(t *testing.T) {
	const secret = "Tangerine42"
	phone, device := openPhone(t, testphone.Profile{})
	phone.Update(func(s *testphone.State) { s.App = testphone.Notes })
	d := newDesk(t, device, Options{Agent: agent.Options{Secrets: map[string]string{"PIN": secret}}})
	defer d.listen()()
	click := d.clickOn("Title")
	click["verb"], click["text"] = "type", secret
	d.do("touch", click, true)
	if phone.State().Title != secret || !strings.HasSuffix(d.text(), "type \"${PIN}\" into \"Title\"\n") {
		t.Fatalf("the field holds %q, and the flow is %q", phone.State().Title, d.text())
	}
	d.until("the masked field", func() bool {
		for _, e := range d.screen.Maps[live.Tree] {
			if e.Text == secretMask {
				return true
			}
		}
		return false
	})
	d.hub.update(func() {
		for name, data := range d.hub.latest {
			if strings.Contains(string(*data), secret[:6]) {
				t.Errorf("the %s event gives it away: %s", name, *data)
			}
		}
	})
}

func TestADarkPhoneSaysWhy(t *testing.T) {
	phone, device := openPhone(t, testphone.Profile{})
	phone.Update(func(s *testphone.State) { s.Asleep = true })
	d := newDesk(t, device, Options{})
	defer d.listen()()
	d.until("the reason", func() bool { return strings.Contains(d.screen.Obstacle, executor.ErrAsleep.Error()) })
}
