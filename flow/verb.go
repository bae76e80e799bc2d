package flow

// A Verb is what a step does.
type Verb string

// The verbs for any device, but for `launch` (a phone), `right-click` and `hover` (a mouse).
const (
	Launch       Verb = "launch"
	Open         Verb = "open"
	Tap          Verb = "tap"
	DoubleTap    Verb = "double-tap"
	LongPress    Verb = "long-press"
	RightClick   Verb = "right-click"
	Hover        Verb = "hover"
	Type         Verb = "type"
	Select       Verb = "select"
	Swipe        Verb = "swipe"
	Scroll       Verb = "scroll"
	ScrollTo     Verb = "scroll-to"
	Drag         Verb = "drag"
	Press        Verb = "press"
	HideKeyboard Verb = "hide-keyboard"
	Expect       Verb = "expect"
	Read         Verb = "read"
	Wait         Verb = "wait"
	Screenshot   Verb = "screenshot"
	Set          Verb = "set"
	Append       Verb = "append"
	Do           Verb = "do"
	Fail         Verb = "fail"
)

// The verbs that give a test on a phone a clean start.
const (
	Stop      Verb = "stop"
	ClearData Verb = "clear-data"
	Grant     Verb = "grant"
	Install   Verb = "install"
)

// The verbs for a browser.
const (
	Forward   Verb = "forward"
	Reload    Verb = "reload"
	Clear     Verb = "clear"
	Focus     Verb = "focus"
	Fire      Verb = "fire"
	SwitchTab Verb = "switch-tab"
	CloseTab  Verb = "close-tab"
	OnDialog  Verb = "on-dialog"
)

// The verbs that decide which steps run.
const (
	If       Verb = "if"
	Repeat   Verb = "repeat"
	For      Verb = "for"
	Try      Verb = "try"
	Whenever Verb = "whenever"
	Include  Verb = "include"
	Break    Verb = "break"
	Continue Verb = "continue"
)

// A Subject is what a step reads, tests or clears.
type Subject string

// The subjects. Those from Count to Attribute are of the step's Target.
const (
	App       Subject = "app"
	URL       Subject = "url"
	Title     Subject = "title"
	Dialog    Subject = "dialog"
	Screen    Subject = "screen"
	Count     Subject = "count"
	All       Subject = "all"
	WholeText Subject = "text"
	HTML      Subject = "html"
	Attribute Subject = "attribute" // named by Text
	Cookies   Subject = "cookies"
	Cache     Subject = "cache"
	SiteData  Subject = "storage"
)

// A Loop says when a `repeat` with a test goes on.
type Loop string

// The loops with a test.
const (
	Until Loop = "until"
	While Loop = "while"
)
