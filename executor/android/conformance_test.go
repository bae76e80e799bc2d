package android

import (
	"errors"
	"fmt"
	"image"
	"maps"
	"slices"
	"testing"

	"mobagent/executor"
	"mobagent/internal/testphone"
	"mobagent/screen"
)

// everyPhone holds the named profiles, each Android version that changes something, and each side of what is unconfirmed.
func everyPhone() map[string]testphone.Profile {
	all := maps.Clone(testphone.Profiles)
	for _, api := range []int{23, 26, 28, 33} {
		all[fmt.Sprint("API ", api)] = testphone.Profile{API: api, Size: small}
	}
	for name, flip := range testphone.Unconfirmed {
		profile := testphone.Profile{Size: image.Pt(480, 1066), Override: small, HasADBKeyboard: true}
		flip(&profile)
		all[name] = profile
	}
	return all
}

func TestEveryPhoneConforms(t *testing.T) {
	t.Parallel()
	for name, profile := range everyPhone() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			phone := testphone.Start(t, profile)
			c := conformance{t, phone, connect(t, phone)}
			c.describes()
			must(t, c.device.Launch(t.Context(), "Notes", false))
			c.looks()
			if profile.RefusesInput {
				wantError(t, c.tap("save"), true, "USB debugging (Security Settings)")
				return
			}
			c.savesANote()
			c.turns()
			c.wakesAndUnlocks()
			c.usesASecureWindow()
			c.startsClean()
			if state := phone.State(); state.Overlaps > 0 || state.AutoRotate || state.Keyboard != testphone.StockKeyboard || phone.Files() > 0 {
				t.Errorf("the phone was left with %d files, and %+v", phone.Files(), state)
			}
		})
	}
}

type conformance struct {
	*testing.T
	phone  *testphone.Phone
	device *Device
}

func (c conformance) describes() {
	profile := c.phone.State().Profile
	info, err := c.device.Describe(c.Context())
	if err != nil || info.Model != profile.Model || info.Maker != profile.Maker || info.API != profile.API || info.Android == "" || info.SerialNumber == "" {
		c.Errorf("described as %+v, %v", info, err)
	}
	if degrees, err := c.device.Temperature(c.Context()); degrees != 29.5 || err != nil {
		c.Errorf("%v degrees, %v", degrees, err)
	}
}

func (c conformance) looks() {
	wantPicture(c.T, c.phone, c.device, map[int]int{formatRGB565: 7}[c.phone.State().Format])
	must(c.T, c.device.Obstacle(c.Context()))
}

func (c conformance) tap(id string) error {
	tree, err := c.device.Tree(c.Context())
	if err != nil {
		return err
	}
	if tree.App != testphone.Notes || tree.Activity != ".Main" {
		c.Errorf("the tree is of %s/%s", tree.App, tree.Activity)
	}
	return c.device.Tap(c.Context(), screen.Center(node(c.T, tree, id).Bounds), 0)
}

func (c conformance) wantSaves(count int) {
	c.Helper()
	if saved := c.phone.State().Saved; len(saved) != count {
		c.Errorf("saved %q, want %d", saved, count)
	}
}

func (c conformance) savesANote() {
	text := "20%sale & it's $5"
	if c.phone.State().HasADBKeyboard {
		text += " crème"
	}
	c.phone.Update(func(s *testphone.State) { s.Title = "gardenhose" })
	must(c.T, c.tap("title"))
	must(c.T, c.device.Fill(c.Context(), text))
	must(c.T, c.device.HideKeyboard(c.Context()))
	must(c.T, c.tap("save"))
	if state := c.phone.State(); !slices.Equal(state.Saved, []string{text}) || state.KeyboardShown() {
		c.Errorf("saved %q, with the keyboard shown: %t", state.Saved, state.KeyboardShown())
	}
}

func (c conformance) turns() {
	profile := c.phone.State().Profile
	c.phone.Update(func(s *testphone.State) { s.Rotation = 1 })
	if !profile.Terse {
		touches := len(c.phone.State().Touches)
		if err := c.device.Tap(c.Context(), image.Pt(5, 5), 0); err == nil || len(c.phone.State().Touches) > touches {
			c.Errorf("a touch aimed before the turn was sent: %v", err)
		}
	}
	c.looks()
	if err := c.tap("pinned"); (err != nil) != profile.CapturesUpright || c.phone.State().Pinned == profile.CapturesUpright {
		c.Errorf("after the turn, the tap gave %v and pinned: %t", err, c.phone.State().Pinned)
	}
	c.phone.Update(func(s *testphone.State) { s.Rotation = 0 })
	c.looks()
}

// blocked looks at a screen that cannot be used, and wants that one reason alone.
func (c conformance) blocked(want error) {
	c.Helper()
	_, err := c.device.Capture(c.Context())
	if err == nil {
		err = c.device.Obstacle(c.Context())
	}
	for _, kind := range []error{executor.ErrAsleep, executor.ErrLocked, executor.ErrSecure, executor.ErrUnavailable} {
		if errors.Is(err, kind) != errors.Is(want, kind) {
			c.Errorf("got %v, want %v", err, want)
		}
	}
}

func (c conformance) wakesAndUnlocks() {
	c.phone.Update(func(s *testphone.State) { s.Asleep, s.Locked = true, true })
	c.blocked(executor.ErrAsleep)
	wantIs(c.T, c.tap("save"), executor.ErrAsleep)
	wantIs(c.T, c.device.Tap(c.Context(), image.Pt(5, 5), 0), executor.ErrAsleep)
	wantIs(c.T, c.device.Type(c.Context(), "1234"), executor.ErrAsleep)
	must(c.T, c.device.Press(c.Context(), "wake"))
	c.blocked(executor.ErrLocked)
	size := c.phone.Picture().Rect.Size()
	must(c.T, c.device.Swipe(c.Context(), executor.Stroke{From: size.Mul(3).Div(4), To: size.Div(4)}))
	c.looks()
}

func (c conformance) usesASecureWindow() {
	c.phone.Update(func(s *testphone.State) { s.Secure = true })
	c.blocked(executor.ErrSecure)
	if err := c.tap("save"); c.phone.State().HidesSecureTree {
		wantError(c.T, err, false, "no UI tree")
	} else {
		must(c.T, err)
		c.wantSaves(2)
	}
	c.phone.Update(func(s *testphone.State) { s.Secure = false })
	c.looks()
}

func (c conformance) startsClean() {
	must(c.T, c.device.Install(c.Context(), apkFile(c.T, "org.example.game")))
	must(c.T, c.device.ClearData(c.Context(), testphone.Notes))
	must(c.T, c.device.Grant(c.Context(), "Notes"))
	c.wantSaves(0)
	if state := c.phone.State(); len(state.Installed) != 1 || len(state.Granted) != 3 || state.App != testphone.Launcher {
		c.Errorf("installed %q and granted %q, in %s", state.Installed, state.Granted, state.App)
	}
}
