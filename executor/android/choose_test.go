package android

import (
	"image"
	"testing"

	"mobagent/internal/testphone"
)

func TestChoosingADevice(t *testing.T) {
	server := testphone.StartServer(t)
	server.Setenv(t)
	_, err := Open(t.Context(), Options{})
	wantError(t, err, true, "no Android device", "--url")

	alpha := server.Attach(t, testphone.Profile{Size: small})
	only, err := Open(t.Context(), Options{})
	must(t, err)
	if only.Serial() != alpha.Serial {
		t.Errorf("opened %s", only.Serial())
	}

	beta := server.Attach(t, testphone.Profile{Size: small, HasADBKeyboard: true})
	_, err = Open(t.Context(), Options{})
	wantError(t, err, true, "more than one", alpha.Serial, beta.Serial, "--device")
	_, err = Open(t.Context(), Options{Serial: "gamma"})
	wantError(t, err, true, "gamma not found", beta.Serial)

	for _, choice := range []struct{ variable, option string }{{beta.Serial, ""}, {alpha.Serial, beta.Serial}} {
		t.Setenv("ANDROID_SERIAL", choice.variable)
		sent := commandsOf(alpha, func() {
			device, err := Open(t.Context(), Options{Serial: choice.option})
			must(t, err)
			must(t, device.CanType(t.Context(), "é"))
			must(t, device.Tap(t.Context(), image.Pt(1, 1), 0))
		})
		if len(sent) > 0 {
			t.Errorf("%+v sent the other phone %q", choice, sent)
		}
	}
	if touches := beta.State().Touches; len(touches) != 2 {
		t.Errorf("the chosen phone got %v", touches)
	}
}

func TestAnUnauthorizedDeviceIsExplainedAndStillCounts(t *testing.T) {
	phone := testphone.Start(t, testphone.Profile{Unauthorized: true})
	phone.Setenv(t)
	_, err := Open(t.Context(), Options{})
	wantError(t, err, true, "unauthorized", "Allow USB debugging")

	phone.Attach(t, testphone.Profile{})
	_, err = Open(t.Context(), Options{})
	wantError(t, err, true, "more than one", "(unauthorized)")
}

func TestAnUnpluggedDeviceIsUnavailable(t *testing.T) {
	phone, device := open(t, testphone.Profile{})
	device.link.patience = -1
	phone.Unplug()
	_, err := device.Capture(t.Context())
	wantError(t, err, true, phone.Serial)
	_, err = device.Tree(t.Context())
	wantError(t, err, true, "offline")
	_, err = Open(t.Context(), Options{Server: phone.Address, Serial: phone.Serial})
	wantError(t, err, true, "offline", "Plug it in again")
}
