package screen

import (
	"bytes"
	"encoding/json"
	"image"
	"math"
	"slices"
	"time"
)

// The names of flags and sources, in the order of their bits.
var (
	flagNames   = []string{"clickable", "long_clickable", "editable", "scrollable", "checked", "selected", "focused", "disabled", "password"}
	sourceNames = []string{"ocr", "detector", "tree", "sprite"}
)

// Names spells the flags as the JSON does.
func (f Flags) Names() []string { return bitNames(f, flagNames) }

// Names spells the sources as the JSON does.
func (s Sources) Names() []string { return bitNames(s, sourceNames) }

func bitNames[T Flags | Sources](bits T, all []string) []string {
	names := []string{}
	for i, name := range all {
		if bits&(1<<i) != 0 {
			names = append(names, name)
		}
	}
	return names
}

// namedBits ignores names that it does not know, which a later version may have written.
func namedBits[T Flags | Sources](names, all []string) (bits T) {
	for i, name := range all {
		if slices.Contains(names, name) {
			bits |= 1 << i
		}
	}
	return bits
}

// A Box is a rectangle as JSON has it: left, top, right, bottom.
type Box [4]int

// BoxOf converts a rectangle for JSON.
func BoxOf(r image.Rectangle) Box { return Box{r.Min.X, r.Min.Y, r.Max.X, r.Max.Y} }

// Rectangle is the inverse of BoxOf.
func (b Box) Rectangle() image.Rectangle { return image.Rect(b[0], b[1], b[2], b[3]) }

type elementJSON struct {
	ID         int        `json:"id"`
	Kind       Kind       `json:"kind"`
	Label      string     `json:"label"`
	Text       string     `json:"text,omitempty"`
	Icon       string     `json:"icon,omitempty"`
	Bounds     Box        `json:"bounds"`
	Lines      []lineJSON `json:"lines,omitempty"`
	Sources    []string   `json:"sources"`
	Confidence float64    `json:"confidence"`
	Flags      []string   `json:"flags,omitempty"`
	Class      string     `json:"class,omitempty"`
	ResourceID string     `json:"resource_id,omitempty"`
	Color      string     `json:"color,omitempty"`
	ExactText  bool       `json:"exact_text,omitempty"`
	Unlabelled bool       `json:"unlabelled,omitempty"`
	Fragment   bool       `json:"fragment,omitempty"`
	Behind     bool       `json:"behind,omitempty"`
	Key        bool       `json:"key,omitempty"`
}

type lineJSON struct {
	Text   string `json:"text"`
	Bounds Box    `json:"bounds"`
}

// MarshalJSON writes the element as the contract has it. A single line that is the whole element is left out.
func (e Element) MarshalJSON() ([]byte, error) {
	out := elementJSON{
		ID: e.ID, Kind: e.Kind, Label: e.Label, Text: e.Text, Icon: e.Icon, Bounds: BoxOf(e.Bounds),
		Sources: e.Sources.Names(), Confidence: math.Round(e.Confidence*100) / 100, Flags: e.Flags.Names(),
		Class: e.Class, ResourceID: e.ResourceID, Color: e.Color,
		ExactText: e.ExactText, Unlabelled: e.Unlabelled, Fragment: e.Fragment, Behind: e.Behind, Key: e.Key,
	}
	if len(e.Lines) != 1 || e.Lines[0].Bounds != e.Bounds || e.Lines[0].Text != e.Text {
		for _, line := range e.Lines {
			out.Lines = append(out.Lines, lineJSON{line.Text, BoxOf(line.Bounds)})
		}
	}
	return marshalReadably(out)
}

// UnmarshalJSON is the inverse of MarshalJSON, less each line's Edges.
func (e *Element) UnmarshalJSON(data []byte) error {
	var in elementJSON
	if err := json.Unmarshal(data, &in); err != nil {
		return err
	}
	*e = Element{
		ID: in.ID, Kind: in.Kind, Label: in.Label, Text: in.Text, Icon: in.Icon, Bounds: in.Bounds.Rectangle(),
		Sources: namedBits[Sources](in.Sources, sourceNames), Confidence: in.Confidence, Flags: namedBits[Flags](in.Flags, flagNames),
		Class: in.Class, ResourceID: in.ResourceID, Color: in.Color,
		ExactText: in.ExactText, Unlabelled: in.Unlabelled, Fragment: in.Fragment, Behind: in.Behind, Key: in.Key,
	}
	for _, line := range in.Lines {
		e.Lines = append(e.Lines, Line{Text: line.Text, Bounds: line.Bounds.Rectangle()})
	}
	if e.Lines == nil && e.Text != "" && e.Sources.Has(FromOCR) {
		e.Lines = []Line{{Text: e.Text, Bounds: e.Bounds}}
	}
	return nil
}

type mapJSON struct {
	Source   string    `json:"source"`
	Width    int       `json:"width"`
	Height   int       `json:"height"`
	App      string    `json:"app"`
	Activity string    `json:"activity"`
	Keyboard bool      `json:"keyboard"`
	OCR      string    `json:"ocr,omitempty"`
	Elements []Element `json:"elements"`
	Timing   struct {
		Decode float64 `json:"decode"`
		Detect float64 `json:"detect"`
		Read   float64 `json:"read"`
		Name   float64 `json:"name"`
		Fuse   float64 `json:"fuse"`
		Total  float64 `json:"total"`
	} `json:"timing_ms"`
}

// MarshalJSON writes the map as the contract has it.
func (m Map) MarshalJSON() ([]byte, error) {
	out := mapJSON{
		Source: m.Source, Width: m.Width, Height: m.Height, App: m.App, Activity: m.Activity,
		Keyboard: m.Keyboard, OCR: m.OCR, Elements: append([]Element{}, m.Elements...),
	}
	ms := func(d time.Duration) float64 { return float64(d.Microseconds()) / 1000 }
	t := &out.Timing
	t.Decode, t.Detect, t.Read = ms(m.Timing.Decode), ms(m.Timing.Detect), ms(m.Timing.Read)
	t.Name, t.Fuse, t.Total = ms(m.Timing.Name), ms(m.Timing.Fuse), ms(m.Timing.Total)
	return marshalReadably(out)
}

// UnmarshalJSON is the inverse of MarshalJSON.
func (m *Map) UnmarshalJSON(data []byte) error {
	var in mapJSON
	if err := json.Unmarshal(data, &in); err != nil {
		return err
	}
	span := func(ms float64) time.Duration { return time.Duration(math.Round(ms*1000)) * time.Microsecond }
	t := in.Timing
	*m = Map{
		Source: in.Source, Width: in.Width, Height: in.Height, App: in.App, Activity: in.Activity,
		Keyboard: in.Keyboard, OCR: in.OCR, Elements: in.Elements,
		Timing: Timing{
			Decode: span(t.Decode), Detect: span(t.Detect), Read: span(t.Read),
			Name: span(t.Name), Fuse: span(t.Fuse), Total: span(t.Total),
		},
	}
	return nil
}

// marshalReadably leaves it to the outer encoder whether &, < and > are escaped.
func marshalReadably(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return out.Bytes(), err
}
