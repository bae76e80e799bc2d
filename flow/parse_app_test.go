package flow

import (
	"strings"
	"testing"
)

func TestStepsForApps(t *testing.T) {
	for line, want := range map[string]string{
		`stop Play Store`: `stop "Play Store"`,
		`GRANT camera,location microphone TO Notes`:   `grant camera, location, microphone to Notes`,
		`grant org.example android.permission.CAMERA`: `grant android.permission.CAMERA to org.example`,
		`grant "Play Store" "camera"`:                 `grant camera to "Play Store"`,
		`install /builds/a.apk`:                       `install "/builds/a.apk"`,
		`stop`:                                        "expected an app's package or name",
		`clear-data Notes fresh`:                      `unexpected "fresh"`,
		`clear data`:                                  "expected `cookies`",
		`grant camera`:                                "name a permission and an app",
		`grant to Notes`:                              "name a permission and an app",
		`grant android.permission.CAMERA Notes`:       "name a permission and an app",
		`grant "a; reboot" to Notes`:                  `"a; reboot" is no permission`,
		`stopApp Notes`:                               "unknown step \"stopApp\"; did you mean `stop`?",
	} {
		step, err := ParseStep(line)
		if err == nil && step.String() != want || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%s: got %v, %v", line, step, err)
		}
	}
}
