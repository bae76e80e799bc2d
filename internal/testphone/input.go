package testphone

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"
	"time"
)

// keyNumbers holds the keys that can also be given by number.
var keyNumbers = map[string]string{
	"0": "KEYCODE_UNKNOWN", "3": "KEYCODE_HOME", "4": "KEYCODE_BACK", "29": "KEYCODE_A", "61": "KEYCODE_TAB", "66": "KEYCODE_ENTER",
	"67": "KEYCODE_DEL", "112": "KEYCODE_FORWARD_DEL", "113": "KEYCODE_CTRL_LEFT", "123": "KEYCODE_MOVE_END",
	"26": "KEYCODE_POWER", "82": "KEYCODE_MENU", "223": "KEYCODE_SLEEP", "224": "KEYCODE_WAKEUP",
}

// inputSince is the Android version from which `input` has each command.
var inputSince = map[string]int{"tap": 1, "swipe": 1, "text": 1, "keyevent": 1, "draganddrop": 26, "motionevent": 29, "keycombination": 31}

func (p *Phone) input(c *call) {
	s, args, display := &p.state, c.args, "0"
	if c.is("-d") && len(args) > 2 {
		display, args = args[1], args[2:]
	}
	if len(args) < 2 {
		c.fail(255, "Error: Invalid arguments")
		return
	}
	command, args := args[0], args[1:]
	p.sleep(s.Delays.Input)
	defer func() { s.inputAt = time.Now() }()
	switch since, known := inputSince[command]; {
	case !known || s.API < since || s.OmitsNewer && (command == "draganddrop" || command == "motionevent"):
		c.fail(0, "Unknown command: %s\nUsage: input [<source>] <command> [<arg>...]", command)
	case s.RefusesInput && s.API < 33:
		c.fail(0, "java.lang.SecurityException: Injecting to another application requires INJECT_EVENTS permission")
	case s.RefusesInput:
		c.fail(255, "\nException occurred while executing '%s':\njava.lang.SecurityException: Injecting input events requires the caller "+
			"(or the source of the instrumentation, if any) to have the INJECT_EVENTS permission.\n\tat com.android.server.input", command)
	case display != strconv.Itoa(s.litDisplay()) && !s.Asleep:
		// A dark display takes input without a word. The keys that wake a phone belong to no display.
	case command == "text":
		p.sleep(time.Duration(len(args[0])) * s.Delays.Key)
		s.inputText(c, args[0])
	case command == "keyevent":
		p.sleep(time.Duration(len(args)) * s.Delays.Key)
		for _, key := range args {
			if key != "--longpress" {
				s.press(keyName(key))
			}
		}
	case command == "motionevent":
		s.motion(args)
	case command == "keycombination":
		if keyName(args[0]) == "KEYCODE_CTRL_LEFT" && keyName(args[len(args)-1]) == "KEYCODE_A" && !s.IgnoresModifiers {
			s.selected = s.Focused
		} else {
			s.press(keyName(args[len(args)-1]))
		}
	default:
		p.inputTouch(c, command, args)
	}
}

func keyName(key string) string {
	if name, ok := keyNumbers[key]; ok {
		return name
	}
	return key
}

func (s *State) inputText(c *call, text string) {
	if strings.ContainsFunc(text, func(r rune) bool { return r > '~' }) {
		c.fail(255, "\nException occurred while executing 'text':\njava.lang.NullPointerException: Attempt to get length of null array")
		return
	}
	for _, r := range strings.ReplaceAll(text, "%s", " ") {
		switch r {
		case '\n':
			s.press("KEYCODE_ENTER")
		case '\t':
			s.press("KEYCODE_TAB")
		default:
			s.insert(string(r))
		}
	}
}

// motion makes a touch of a finger's going down and coming up.
func (s *State) motion(args []string) {
	var at image.Point
	_, _ = fmt.Sscan(strings.Join(args[1:], " "), &at.X, &at.Y)
	switch args[0] {
	case "DOWN":
		s.fingerDown = Touch{Gesture: "swipe", From: at}
	case "UP":
		if touch := s.fingerDown; touch.Gesture != "" {
			touch.To = at
			s.touch(touch)
		}
		fallthrough
	case "CANCEL":
		s.fingerDown = Touch{}
	}
}

func (p *Phone) inputTouch(c *call, gesture string, args []string) {
	var numbers []int
	for _, arg := range args {
		number, err := strconv.ParseFloat(arg, 64)
		if err != nil {
			break
		}
		numbers = append(numbers, int(number))
	}
	const defaultMilliseconds = 300
	switch {
	case gesture == "tap" && len(numbers) == 2:
		numbers = slices.Concat(numbers, numbers, []int{0})
	case gesture != "tap" && len(numbers) >= 4:
		numbers = append(numbers, defaultMilliseconds)
	default:
		c.fail(255, "java.lang.IllegalArgumentException: Invalid arguments for command: %s", gesture)
		return
	}
	touch := Touch{gesture, image.Pt(numbers[0], numbers[1]), image.Pt(numbers[2], numbers[3]), time.Duration(numbers[4]) * time.Millisecond}
	if p.state.Delays.Input > 0 {
		p.sleep(touch.Duration)
	}
	p.state.touch(touch)
}
