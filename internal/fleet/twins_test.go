package fleet

import "testing"

func TestTwinOf(t *testing.T) {
	const announced = "adb-R58M-x7Kq._adb-tls-connect._tcp"
	for _, test := range []struct {
		serial, number string
		others         []string
		want           string
	}{
		{"10.0.0.7:5555", "R58M", []string{"10.0.0.7:5555", announced, "R58M"}, "R58M"},
		{announced, "R58M", []string{announced, "R58M"}, "R58M"},
		{"R58M", "R58M", []string{"10.0.0.7:5555", announced, "R58M"}, ""},
		{"10.0.0.7:5555", "R58M", []string{"10.0.0.7:5555", announced}, announced},
		{announced, "R58M", []string{"10.0.0.7:5555", announced}, ""},
		{"localhost:5557", "EMULATOR35", []string{"emulator-5554", "emulator-5556", "localhost:5557"}, "emulator-5556"},
		{"emulator-5556", "EMULATOR35", []string{"emulator-5554", "emulator-5556"}, ""},
		{"10.0.0.7:5555", "", []string{"10.0.0.7:5555", "emulator-5554"}, ""},
	} {
		if got := TwinOf(test.serial, test.number, test.others); got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}
