package testphone

// settingsPages are those of stock Android, in its order.
var settingsPages = []string{
	"Network & internet", "Connected devices", "Apps", "Notifications", "Battery", "Storage", "Sound & vibration", "Display",
	"Wallpaper & style", "Accessibility", "Security & privacy", "Location", "Safety & emergency", "Passwords & accounts",
	"System", "About phone",
}

func (s State) settings(heading *view) []*view {
	if s.SettingsPage == "" {
		var rows []*view
		for _, page := range settingsPages {
			rows = append(rows, &view{class: textClass, id: "title", text: page, tap: func(s *State) { s.SettingsPage = page }})
		}
		return []*view{heading, s.list(rows, s.settingsScroll)}
	}
	views := []*view{s.backButton(heading, func(s *State) { s.SettingsPage = "" }), heading}
	switch s.SettingsPage {
	case "Display":
		return append(views,
			&view{class: textClass, id: "title", text: "Brightness level", bounds: s.row(1)},
			&view{class: checkboxClass, id: "dark", text: "Dark theme", checked: s.DarkMode, bounds: s.row(2), tap: func(s *State) { s.DarkMode = !s.DarkMode }})
	case "About phone":
		return append(views,
			&view{class: textClass, id: "title", text: "Android version", bounds: s.row(1)},
			&view{class: textClass, id: "summary", text: releases[s.API], bounds: s.row(2)})
	}
	return views
}
