package android

import (
	"testing"

	"mobagent/internal/testphone"
)

func TestParseFocus(t *testing.T) {
	for dump, want := range map[string]string{
		"mCurrentFocus=null\n  mCurrentFocus=Window{5d u0 org.demo.tea/org.demo.tea.ui.Home}":                           "org.demo.tea .ui.Home",
		"mCurrentFocus=Window{5d u0 org.demo/com.unity3d.player.UnityPlayerActivity}":                                   "org.demo com.unity3d.player.UnityPlayerActivity",
		"mCurrentFocus=Window{5d u0 org.demo/org.demolition.Main}":                                                      "org.demo org.demolition.Main",
		"mCurrentFocus=Window{5d u0 PopupWindow:9f}\nmFocusedApp=ActivityRecord{8e u0 org.demo/.A$B t7}":                "org.demo .A$B",
		"mFocusedApp=AppWindowToken{1 token=Token{2 ActivityRecord{3 u0 org.demo/.Main t4}}}":                           "org.demo .Main",
		"topResumedActivity=ActivityRecord{1a u0 org.demo.tea/.Home} t7}":                                               "org.demo.tea .Home",
		"  mResumedActivity: ActivityRecord{1a u0 org.demo/.Main t7}":                                                   "org.demo .Main",
		"mCurrentFocus=null\nmFocusedApp=null\n org.demo/.Behind\n mLastFocusedApp=ActivityRecord{8e u0 org.demo/.Old}": " ",
	} {
		if app, activity := parseFocus(dump); app+" "+activity != want {
			t.Errorf("%q gave %q and %q", dump, app, activity)
		}
	}
}

func TestForegroundRemembersWhichSourceAnswers(t *testing.T) {
	for _, profile := range []testphone.Profile{{}, {API: 28}, {HidesFocus: true}} {
		phone, device := open(t, profile)
		ask := func() {
			if app, activity, err := device.Foreground(t.Context()); app != testphone.Notes || activity != ".Main" || err != nil {
				t.Errorf("%+v: %s/%s, %v", profile, app, activity, err)
			}
		}
		ask()
		if sent := commandsOf(phone, ask); len(sent) != 1 {
			t.Errorf("%+v: sent %q", profile, sent)
		}
	}
}
