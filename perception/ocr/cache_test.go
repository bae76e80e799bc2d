package ocr

import (
	"reflect"
	"testing"
)

func TestTheCacheSurvivesScrollingAndChangesNoReading(t *testing.T) {
	r, cache := open(t, Options{Engine: PPOCR}), NewCache()
	frame, strips := dayStyle.scene(t, "Network", "Battery 81%", "Display")
	clear(read(t, r, frame, strips, Request{Cache: cache})[2].Edges) // what a caller gets is its own

	frame, strips = dayStyle.scene(t, "Battery 87%", "Display", "Network")
	for i := range strips {
		strips[i].Bounds = strips[i].Bounds.Inset(-2) // as a detector's boxes waver
	}
	cached, fresh := read(t, r, frame, strips, Request{Cache: cache}), read(t, r, frame, strips, Request{})
	if !reflect.DeepEqual(cached, fresh) || cached[0].Text != "Battery 87%" {
		t.Errorf("cached %+v\nfresh %+v", cached, fresh)
	}
	if lines := cache.readings.Len(); lines != 4 {
		t.Errorf("%d lines were read, want 4", lines)
	}
	if read(t, r, frame, strips, Request{Cache: cache, Harder: true}); cache.readings.Len() != 7 {
		t.Error("looking harder was answered from an ordinary look")
	}
}
