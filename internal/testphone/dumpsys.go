package testphone

import (
	"cmp"
	"fmt"
	"image"
	"strings"
)

func (p *Phone) dumpsys(c *call) {
	s := &p.state
	switch {
	case c.is("window"):
		s.dumpWindow(c)
	case c.is("activity activities"):
		s.dumpActivities(c)
	case c.is("input_method"):
		s.dumpInputMethod(c)
	case c.is("power"):
		s.dumpPower(c)
	case c.is("battery"):
		c.printf("Current Battery Service state:\n  level: 80\n  temperature: %.0f", 10*s.Temperature)
	case c.is("package"):
		s.describePackage(c, c.option("package"))
	case c.is("SurfaceFlinger --display-id"):
		for display, id := range s.panels() {
			c.printf("Display %s (HWC display %d): port=%[2]d pnpId=TST displayName=\"Panel\"", id, display)
		}
	default:
		c.fail(0, "Can't find service: %s", strings.Join(c.args, " "))
	}
}

func (s State) panels() []string {
	if s.Foldable {
		return panelIDs
	}
	return panelIDs[:1]
}

func (s State) listDisplays(c *call) {
	c.printf("Displays:")
	for display, id := range s.panels() {
		state := map[bool]string{false: "OFF", true: "ON"}[display == s.litDisplay() && !s.Asleep]
		c.printf(`Display id %d: DisplayInfo{"Built-in Screen", displayId %[1]d, rotation %d, state %s, type INTERNAL, uniqueId "local:%s"}`,
			display, s.Rotation, state, id)
	}
}

func (p *Phone) wm(c *call) {
	if !c.is("size") {
		c.fail(255, "Unknown command: %s", strings.Join(c.args, " "))
		return
	}
	c.printf("Physical size: %dx%d", p.state.Size.X, p.state.Size.Y)
	if size := p.state.Override; size != (image.Point{}) {
		c.printf("Override size: %dx%d", size.X, size.Y)
	}
}

var releases = map[int]string{23: "6.0", 24: "7.0", 26: "8.0.0", 27: "8.1.0", 28: "9", 29: "10", 30: "11", 31: "12", 33: "13", 34: "14", 35: "15"}

func (p *Phone) getprop(c *call) {
	s := &p.state
	properties := map[string]string{
		"ro.build.version.sdk": fmt.Sprint(s.API), "ro.build.version.release": releases[s.API],
		"ro.product.manufacturer": s.Maker, "ro.product.model": s.Model, "ro.serialno": cmp.Or(s.SerialNumber, "TEST-"+p.Serial),
	}
	name := strings.Join(c.args, " ")
	c.printf("%s", cmp.Or(properties[name], s.debugProperties[name]))
}

// setprop takes only the properties that Android leaves to the shell.
func (p *Phone) setprop(c *call) {
	if len(c.args) != 2 || !strings.HasPrefix(c.args[0], "debug.") {
		c.fail(1, "Failed to set property")
		return
	}
	p.state.debugProperties[c.args[0]] = c.args[1]
}

func (p *Phone) settings(c *call) {
	switch {
	case c.is("get secure default_input_method"):
		c.printf("%s", p.state.Keyboard)
	case c.is("get system accelerometer_rotation"):
		c.printf("%d", map[bool]int{true: 1}[p.state.AutoRotate])
	case c.is("put system accelerometer_rotation"):
		p.state.AutoRotate = c.option("accelerometer_rotation") == "1"
	default:
		c.printf("null")
	}
}
