package browser

import (
	"fmt"
	"os"
	"strings"

	"github.com/chromedp/chromedp"
)

// nowhere is an address that Chromium refuses without touching the network: port 1 is on its list of unsafe ports.
const nowhere = "http://localhost:1/"

var commonFlags = []string{
	// A fresh profile asks no questions.
	"no-first-run", "no-default-browser-check", "disable-default-apps", "disable-extensions", "disable-search-engine-choice-screen",
	"disable-component-extensions-with-background-pages", "password-store=basic", "use-mock-keychain", "enable-automation",
	"deny-permission-prompts", "disable-prompt-on-repost", "disable-hang-monitor", "disable-print-preview",

	// Only the page uses the network. The services that have no switch are sent nowhere.
	"disable-background-networking", "disable-component-update", "disable-sync", "disable-quic", "disable-domain-reliability",
	"disable-client-side-phishing-detection", "disable-breakpad", "metrics-recording-only", "no-pings",
	"gaia-url=" + nowhere, "gcm-checkin-url=" + nowhere, "component-updater=url-source=" + nowhere,

	// A page keeps running when its window is covered.
	"disable-background-timer-throttling", "disable-backgrounding-occluded-windows", "disable-renderer-backgrounding",

	// Frames have the page's own colours, and a scroll bar that fades is no change on the screen.
	"force-color-profile=srgb", "disable-lcd-text", "hide-scrollbars", "disable-smooth-scrolling",
	// The page's second animation frame then starts only once its first is ready to be shown.
	"disable-main-frame-before-activation",
	// Without this, a game finds no touch events to listen for.
	"touch-events=enabled", "blink-settings=maxTouchPoints=5",
	// A container's /dev/shm is too small for a few frames.
	"disable-dev-shm-usage",

	"disable-features=" + strings.Join([]string{
		"Translate", "MediaRouter", "OptimizationHints", "AutofillServerCommunication", "NetworkTimeServiceQuerying", // they call home
		"WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "AimEnabled", "PreconnectToSearch", // the address bar loads pages of its own
		"OverscrollHistoryNavigation",                       // a swipe would leave the page
		"HttpsUpgrades", "HttpsFirstBalancedModeAutoEnable", // the address given is the one opened
		"PaintHolding",                   // the last page would stay on the screen while the next takes the taps
		"BackForwardCache", "Prerender2", // pages would arrive without loading
	}, ","),
}

// Software compositing is much cheaper than an emulated GPU, which is kept for WebGL.
var headlessFlags = []string{"headless", "mute-audio", "disable-gpu", "enable-unsafe-swiftshader"}

// commandLine is how the browser is started.
func commandLine(options Options, path, profile string) []chromedp.ExecAllocatorOption {
	line := []chromedp.ExecAllocatorOption{chromedp.ExecPath(path), chromedp.UserDataDir(profile)}
	add := func(flags ...string) {
		for _, flag := range flags {
			if name, value, ok := strings.Cut(flag, "="); ok {
				line = append(line, chromedp.Flag(name, value))
			} else {
				line = append(line, chromedp.Flag(name, true))
			}
		}
	}
	add(commonFlags...)
	if options.Headed {
		line = append(line, chromedp.VisibleWindow, chromedp.Flag("start-maximized", false))
		add("hide-scrollbars", "test-type") // the latter keeps warnings about flags from taking room
	} else {
		add(headlessFlags...)
	}
	// The screencast takes its scale from the screen, not from the emulated device.
	add(fmt.Sprintf("force-device-scale-factor=%g", options.Viewport.Scale))
	// barsHeight leaves room in the window for its tabs and address bar.
	const barsHeight = 90
	return append(line,
		chromedp.WindowSize(options.Viewport.Width, options.Viewport.Height+barsHeight),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium has no sandbox for root, and will not start without one
		// Sockets, shared memory and crash reports then go when the profile does.
		chromedp.Env("TMPDIR="+profile, "BREAKPAD_DUMP_LOCATION="+profile),
		chromedp.ModifyCmdFunc(detach),
	)
}
