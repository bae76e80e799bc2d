package screen

import (
	"encoding/json"
	"image"
	"reflect"
	"testing"
	"time"
)

func TestMapJSONIsTheContracts(t *testing.T) {
	line := image.Rect(400, 1940, 680, 1990)
	seen := Map{
		Source: "a.png", Width: 1080, Height: 2400, App: "org.example", Activity: ".Main",
		Elements: []Element{
			{ID: 1, Kind: Icon, Label: "Navigate up", Icon: "back", Bounds: image.Rect(0, 128, 147, 275), Sources: FromDetector | FromTree, Confidence: 0.97, Flags: Clickable | LongClickable, Class: "ImageButton"},
			{ID: 2, Kind: Button, Label: "Sign in", Text: "Sign in", Bounds: image.Rect(63, 1900, 1017, 2026), Lines: []Line{{Text: "Sign in", Bounds: line}}, Sources: FromOCR, Confidence: 1},
			{ID: 3, Kind: Text, Label: "Hi", Text: "Hi", Bounds: line, Lines: []Line{{Text: "Hi", Bounds: line}}, Sources: FromOCR, Confidence: 0.5, Fragment: true},
		},
		Timing: Timing{Decode: 11200 * time.Microsecond, Total: 60 * time.Millisecond},
	}
	want := `{"source":"a.png","width":1080,"height":2400,"app":"org.example","activity":".Main","keyboard":false,"elements":[` +
		`{"id":1,"kind":"icon","label":"Navigate up","icon":"back","bounds":[0,128,147,275],"sources":["detector","tree"],"confidence":0.97,"flags":["clickable","long_clickable"],"class":"ImageButton"},` +
		`{"id":2,"kind":"button","label":"Sign in","text":"Sign in","bounds":[63,1900,1017,2026],"lines":[{"text":"Sign in","bounds":[400,1940,680,1990]}],"sources":["ocr"],"confidence":1},` +
		`{"id":3,"kind":"text","label":"Hi","text":"Hi","bounds":[400,1940,680,1990],"sources":["ocr"],"confidence":0.5,"fragment":true}],` +
		`"timing_ms":{"decode":11.2,"detect":0,"read":0,"name":0,"fuse":0,"total":60}}`
	got, err := json.Marshal(seen)
	if err != nil || string(got) != want {
		t.Fatalf("got  %s (%v)\nwant %s", got, err, want)
	}
	var back Map
	if err := json.Unmarshal(got, &back); err != nil || !reflect.DeepEqual(back, seen) {
		t.Errorf("read back %+v (%v)", back, err)
	}
}

func TestAnEmptyMapHasAListOfElements(t *testing.T) {
	data, err := json.Marshal(Map{})
	var fields map[string]json.RawMessage
	if err != nil || json.Unmarshal(data, &fields) != nil || string(fields["elements"]) != "[]" {
		t.Errorf("got %s (%v)", data, err)
	}
}
