package screen

import "strings"

// classKinds maps how a class's name ends to a kind, which also covers subclasses such as AppCompatButton.
// The first match counts.
var classKinds = []struct {
	kind    Kind
	endings []string
}{
	{Input, []string{"EditText", "AutoCompleteTextView", "SearchAutoComplete"}},
	{Checkbox, []string{"CheckBox", "Checkbox"}},
	{Radio, []string{"RadioButton"}},
	{Switch, []string{"Switch", "SwitchCompat", "SwitchMaterial", "SwitchButton", "ToggleButton"}},
	{Rating, []string{"RatingBar"}},
	{Slider, []string{"SeekBar", "Slider"}},
	{Progress, []string{"ProgressBar", "ProgressIndicator"}},
	{Select, []string{"Spinner"}},
	{Picker, []string{"NumberPicker", "DatePicker", "TimePicker", "CalendarView"}},
	{Icon, []string{"ImageButton", ".FloatingActionButton", "OverflowMenuButton"}},
	{Button, []string{"Button", "Chip"}},
	{Image, []string{"ImageView", ".Image"}},
	{Text, []string{"TextView"}},
	{WebView, []string{"WebView"}},
	{List, []string{"RecyclerView", "ListView", "GridView"}},
	{Scroll, []string{"ScrollView"}},
	{Pager, []string{"ViewPager", "ViewPager2"}},
	{Toolbar, []string{"Toolbar", "ActionBarView"}},
	{Tabs, []string{"TabLayout", "TabWidget"}},
	{BottomNav, []string{"BottomNavigationView"}},
	{Drawer, []string{"DrawerLayout", ".NavigationView", "SlidingDrawer"}},
}

// idKinds knows the containers that report a plain layout as their class, by the ids that Android's templates give them.
var idKinds = map[string]Kind{
	"toolbar": Toolbar, "action_bar": Toolbar,
	"tabs": Tabs, "tab_layout": Tabs, "tablayout": Tabs,
	"bottom_nav": BottomNav, "bottom_navigation": BottomNav, "bottomnavigationview": BottomNav,
}

func (a viewAttributes) kind() Kind {
	kind := classKind(a.class)
	switch {
	case a.flags.Has(Editable):
		return Input
	case a.checkable && (kind == "" || kind == Text || kind == Image || kind == Icon || strings.HasSuffix(a.class, "CompoundButton")):
		return Checkbox
	case kind == "" || kind == Scroll:
		if named, ok := idKinds[strings.ToLower(a.id[strings.LastIndexByte(a.id, '/')+1:])]; ok {
			return named
		}
	}
	switch {
	case kind != "":
		return kind
	case a.flags.Has(Scrollable):
		return Scroll
	case a.text != "":
		return Text
	}
	return ""
}

func classKind(class string) Kind {
	class = "." + class
	for _, row := range classKinds {
		for _, ending := range row.endings {
			if strings.HasSuffix(class, ending) {
				return row.kind
			}
		}
	}
	return ""
}
