package planner

import "testing"

func TestDecodeUnwraps(t *testing.T) {
	for reply, valid := range map[string]bool{
		`{"a":"</think>"}`: true, "```json\n{\"a\":\"x\"}\n```": true, `<reply>{"a":"x"}</reply>`: true, `Sure! {"a":"x"} Anything else?`: true,
		`<think>{"a":""}</think>{"a":"x"}`: true,
		"":                                 false, "done": false, `{"a":`: false, `{"a":1}`: false, "{\"a\":\"eggs\n\"oat\" milk\"}": false,
		`<think>{"a":"x"}`: false, `{"a":"x"} or {"a":"y"}`: false, "{\"a\":\"x\"} No, rather {\n \"a\": \"y\"}": false,
	} {
		var got struct{ A string }
		if err := decode(reply, &got); (err == nil) != valid || valid && got.A == "" {
			t.Errorf("%q: %+v, %v", reply, got, err)
		}
	}
}
