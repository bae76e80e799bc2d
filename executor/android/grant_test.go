package android

import (
	"strings"
	"testing"

	"mobagent/internal/testphone"
)

func TestGrant(t *testing.T) {
	for _, api := range []int{24, 35} {
		phone, device := open(t, testphone.Profile{API: api})
		for asked, want := range map[string]string{
			"":                            "ACCESS_COARSE_LOCATION ACCESS_FINE_LOCATION CAMERA",
			"Location":                    "ACCESS_COARSE_LOCATION ACCESS_FINE_LOCATION",
			"android.permission.CAMERA":   "CAMERA",
			"access-fine-location CAMERA": "ACCESS_FINE_LOCATION CAMERA",
		} {
			phone.Update(func(s *testphone.State) { s.Granted = nil })
			must(t, device.Grant(t.Context(), "Notes", strings.Fields(asked)...))
			if got := strings.ReplaceAll(strings.Join(phone.State().Granted, " "), permissionPrefix, ""); got != want {
				t.Errorf("API %d: %q granted %s", api, asked, got)
			}
		}
		for asked, words := range map[string]string{
			"microphone": "does not ask for", "camra": "camera, contacts", "INTERNET": "not a changeable", "x; reboot": "is no permission",
		} {
			wantError(t, device.Grant(t.Context(), "Notes", asked), false, words)
		}
	}
}

func TestGrantOnADeviceThatDoesNotListPermissions(t *testing.T) {
	_, device := open(t, testphone.Profile{API: 30})
	wantError(t, device.Grant(t.Context(), "Settings"), false, "does not say")
	wantError(t, device.Grant(t.Context(), "Settings", "location"), false, "has not requested")
}

func TestARefusedGrantNamesTheSetting(t *testing.T) {
	_, device := open(t, testphone.Profile{RefusesInput: true})
	wantError(t, device.Grant(t.Context(), "Notes", "camera"), false, "Security Settings")
}
