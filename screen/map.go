package screen

import "time"

// A Map is everything known about one screen. Like a frame, it is shared and never changed.
type Map struct {
	Source        string // the file or device that the frame came from
	Width, Height int
	App, Activity string
	Keyboard      bool   // an on-screen keyboard is up
	OCR           string // the engine that read the text
	Elements      []Element
	Timing        Timing
}

// Timing is the wall time that each stage took. Stages may overlap, so they need not add up to Total.
type Timing struct {
	Decode, Detect, Read, Name, Fuse time.Duration
	// Total runs from decoded pixels to the finished map.
	Total time.Duration
}
