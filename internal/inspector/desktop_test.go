package inspector

import "testing"

func TestABrowserOpensOnlyOnADesktop(t *testing.T) {
	for _, c := range []struct {
		system string
		env    map[string]string
		opens  bool
	}{
		{"linux", nil, false},
		{"linux", map[string]string{"DISPLAY": ":0"}, true},
		{"linux", map[string]string{"WAYLAND_DISPLAY": "wayland-0"}, true},
		{"linux", map[string]string{"DISPLAY": ":99", "CI": "true"}, false},
		{"darwin", nil, true},
		{"darwin", map[string]string{"SSH_CONNECTION": "a b c d"}, false},
	} {
		if line := opener(c.system, func(name string) string { return c.env[name] }); (line != nil) != c.opens {
			t.Errorf("%s with %v: %q", c.system, c.env, line)
		}
	}
}
