package android

import (
	"image"
	"testing"

	"pgregory.net/rapid"

	"mobagent/internal/testphone"
	"mobagent/screen"
)

func TestTapsLandInTheDevicesOwnSpace(t *testing.T) {
	for _, test := range []struct {
		name     string
		profile  testphone.Profile
		rotation int
		at, want image.Point
	}{
		{"turned after the first frame", testphone.Profile{Size: image.Pt(600, 1200)}, 1, image.Pt(1100, 300), image.Pt(1100, 300)},
		{"landscape by nature", testphone.Profile{Size: image.Pt(1600, 900)}, 0, image.Pt(200, 200), image.Pt(200, 200)},
		{"frames follow the override", testphone.Profile{Size: image.Pt(1200, 2600), Override: image.Pt(900, 1950)}, 0, image.Pt(450, 975), image.Pt(450, 975)},
		{"frames ignore the override", testphone.Profile{Size: image.Pt(1200, 2600), Override: image.Pt(900, 1950), CapturesPanel: true}, 0, image.Pt(600, 1300), image.Pt(450, 975)},
		{"and are turned", testphone.Profile{Size: image.Pt(400, 800), Override: image.Pt(200, 300), CapturesPanel: true}, 3, image.Pt(799, 399), image.Pt(299, 199)},
	} {
		t.Run(test.name, func(t *testing.T) {
			phone, device := open(t, test.profile)
			wantPicture(t, phone, device, 0)
			phone.Update(func(s *testphone.State) { s.Rotation = test.rotation })
			wantPicture(t, phone, device, 0)
			must(t, device.Tap(t.Context(), test.at, 0))
			if got := phone.State().Touches[0].From; got != test.want {
				t.Errorf("the tap landed at %v, want %v", got, test.want)
			}
		})
	}
}

func TestTheTreeComesInPixelsOfTheFrame(t *testing.T) {
	phone, device := open(t, testphone.Profile{Size: small.Mul(2), Override: small, CapturesPanel: true})
	tree, err := device.Tree(t.Context())
	must(t, err)
	want := phone.Bounds("Save")
	if got := node(t, tree, "save").Bounds; got.Min != want.Min.Mul(2) || got.Max != want.Max.Mul(2) {
		t.Errorf("got %v, want twice %v", got, want)
	}
}

func TestAnOverrideSetInMidRunIsFollowed(t *testing.T) {
	phone, device := open(t, testphone.Profile{Size: small.Mul(2)})
	wantPicture(t, phone, device, 0)
	phone.Update(func(s *testphone.State) { s.Override = small })
	wantPicture(t, phone, device, 0)
	must(t, device.Tap(t.Context(), screen.Center(phone.Bounds("Save")), 0))
	if len(phone.State().Saved) != 1 {
		t.Error("the tap missed")
	}
}

func TestAPointOfTheFrameIsAPointOfTheDevice(t *testing.T) {
	size := rapid.Custom(func(t *rapid.T) image.Point {
		return image.Pt(rapid.IntRange(1, 8000).Draw(t, "x"), rapid.IntRange(1, 8000).Draw(t, "y"))
	})
	optional := rapid.OneOf(size, rapid.Just(image.Point{}))
	rapid.Check(t, func(t *rapid.T) {
		v := view{geometry: geometry{physical: optional.Draw(t, "physical"), override: optional.Draw(t, "override")}, frame: size.Draw(t, "frame")}
		p := size.Draw(t, "point").Sub(image.Pt(2, 2))
		got, err := v.toDevice(p)
		if inside := p.In(image.Rectangle{Max: v.frame}); inside != (err == nil) || inside && !got.In(image.Rectangle{Max: v.tapSpace()}) {
			t.Fatalf("%v became %v, %v", p, got, err)
		}
	})
}
