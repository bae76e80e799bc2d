package adb

import (
	"slices"
	"testing"
)

func TestParseDevices(t *testing.T) {
	got := parseDevices(`emulator-5554          device product:sdk_gphone64 model:Pixel_8 device:emu64x transport_id:1
192.0.2.7:5555         offline transport_id:2
R58M123                unauthorized usb:1-2 transport_id:3
0123                   no permissions (user in plugdev group; are your udev rules wrong?); see [http://developer.android.com/tools/device.html] usb:1-3 transport_id:4
(no serial number)     device usb:1-4 device:x transport_id:5
adb-R58M123-aBcDeF (2)._adb-tls-connect._tcp device model:SM_G991B transport_id:6
new                    hibernating device:x transport_id:7
`)
	want := []Entry{
		{Serial: "emulator-5554", State: Ready, Model: "Pixel_8", Product: "sdk_gphone64"},
		{Serial: "192.0.2.7:5555", State: "offline"},
		{Serial: "R58M123", State: "unauthorized"},
		{Serial: "0123", State: "no permissions"},
		{Serial: "(no serial number)", State: Ready},
		{Serial: "adb-R58M123-aBcDeF (2)._adb-tls-connect._tcp", State: Ready, Model: "SM_G991B"},
		{Serial: "new", State: "hibernating"},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
}
