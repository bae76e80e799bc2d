package android

import (
	"strings"
	"testing"
)

func TestMatchApp(t *testing.T) {
	apps := parseApps(`12 activities found:
  Activity #0:
    priority=0 preferredOrder=0 match=0x108000 specificIndex=-1 isDefault=true
    com.google.android.youtube/.Shell$HomeActivity
  Activity #1:
    ActivityInfo:
      name=com.unity3d.player.UnityPlayerActivity
      packageName=com.studio.proj7
      labelRes=0x0 nonLocalizedLabel=Rope & Lantern icon=0x0 banner=0x0
com.google.android.apps.youtube.music/.Main
com.android.vending/.Main
com.android.camera2/.Main
com.facebook.orca/.Main
com.instagram.android/.Main
com.whatsapp/.Main
com.google.android.apps.maps/.Main
com.google.android.apps.maps/.Driving
org.one.notes/.Main
org.two.notes/.Main
`)
	for name, want := range map[string]string{
		"YouTube":          "com.google.android.youtube",
		"YouTube Music":    "com.google.android.apps.youtube.music",
		"play store":       "com.android.vending",
		"Camera":           "com.android.camera2",
		"Instagram":        "com.instagram.android",
		"WhatsApp":         "com.whatsapp",
		"Google Maps":      "com.google.android.apps.maps",
		"Rope & Lantern":   "com.studio.proj7",
		"org.two.notes":    "org.two.notes",
		"Notes":            `2 apps match "Notes": org.one.notes, org.two.notes`,
		"Facebook":         "no app is named \"Facebook\"\n  Launch it by its package; similar: com.facebook.orca",
		"org.absent.notes": "no app named",
		"?":                "no app named",
	} {
		got, err := matchApp(apps, name)
		if got.pkg != want && (err == nil || !strings.HasPrefix(err.Error(), want)) {
			t.Errorf("%s gave %+v, %v", name, got, err)
		}
	}
}
