package adb

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"
)

func packet(id byte, data []byte) []byte {
	return append(binary.LittleEndian.AppendUint32([]byte{id}, uint32(len(data))), data...)
}

// replying answers any request with fixed bytes.
type replying struct {
	io.Reader
	io.Writer
}

func TestCall(t *testing.T) {
	for reply, want := range map[string]string{
		"FAIL000edevice offline": "adb: device offline",
		"FAIL00ffcut":            ErrBroken.Error(),
		"FAILzzzz":               `the adb server sent "zzzz" for a length`,
		"HTTP/1.1 400":           `this is not an adb server: it answered "HTTP"`,
		"":                       ErrBroken.Error(),
	} {
		if err := call(replying{strings.NewReader(reply), io.Discard}, "host:version"); err == nil || err.Error() != want {
			t.Errorf("the reply %q gave %v, want %s", reply, err, want)
		}
	}
	var sent strings.Builder
	if err := call(replying{strings.NewReader("OKAY"), &sent}, "exec:é"); err != nil || sent.String() != "0007exec:é" {
		t.Errorf("sent %q, %v", sent.String(), err)
	}
}

func TestPacketsSurviveAnySplitAndNoCutGoesUnnoticed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var wire []byte
		streams := map[byte][]byte{}
		for _, id := range rapid.SliceOf(rapid.SampledFrom([]byte{stdoutPacket, stderrPacket, 5})).Draw(t, "ids") {
			data := rapid.SliceOf(rapid.Byte()).Draw(t, "data")
			wire, streams[id] = append(wire, packet(id, data)...), append(streams[id], data...)
		}
		code := rapid.Byte().Draw(t, "code")
		wire = append(wire, packet(exitPacket, []byte{code})...)

		got, err := receive(iotest.OneByteReader(bytes.NewReader(wire)), true, nil)
		if err != nil || !bytes.Equal(got.Stdout, streams[stdoutPacket]) || !bytes.Equal(got.Stderr, streams[stderrPacket]) || got.ExitCode != int(code) {
			t.Fatalf("got %+v, %v", got, err)
		}
		cut := wire[:rapid.IntRange(0, len(wire)-1).Draw(t, "cut")]
		if _, err := receive(bytes.NewReader(cut), true, nil); !errors.Is(err, ErrBroken) {
			t.Fatalf("a cut stream gave %v", err)
		}
	})
}

// endless repeats its bytes for ever.
type endless struct {
	pattern []byte
	at      int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.pattern[e.at:])
	e.at = (e.at + n) % len(e.pattern)
	return n, nil
}

func TestAnAnswerWithoutEndIsCutOff(t *testing.T) {
	block := make([]byte, 1<<20)
	discard := func(stdout io.Reader) { _, _ = io.Copy(io.Discard, stdout) }
	for _, id := range []byte{stdoutPacket, stderrPacket, 9} {
		for _, read := range []func(io.Reader){nil, discard} {
			result, err := receive(&endless{pattern: packet(id, block)}, true, read)
			if !errors.Is(err, ErrTooMuch) || len(result.Stdout) > maxText || len(result.Stderr) > maxStderr {
				t.Errorf("packets of kind %d gave %d and %d bytes, %v", id, len(result.Stdout), len(result.Stderr), err)
			}
		}
	}
	if _, err := receive(&endless{pattern: block}, false, nil); !errors.Is(err, ErrTooMuch) {
		t.Errorf("a plain stream gave %v", err)
	}
}

func FuzzFraming(f *testing.F) {
	f.Add(append(packet(stdoutPacket, []byte("out")), packet(exitPacket, []byte{0})...))
	f.Add(packet(exitPacket, nil))
	f.Add([]byte("\x01\xff\xff\xff\xff"))
	f.Add([]byte("FAIL0004oops"))
	f.Add([]byte("emulator-5554          device product:a model:b transport_id:1\n"))
	f.Fuzz(func(t *testing.T, wire []byte) {
		result, _ := receive(bytes.NewReader(wire), true, nil)
		if size := len(result.Stdout) + len(result.Stderr); size > len(wire) {
			t.Errorf("kept %d bytes", size)
		}
		if err := readVerdict(bytes.NewReader(wire)); (err == nil) != (len(wire) >= frameHeader && bytes.HasPrefix(wire, []byte("OKAY"))) {
			t.Errorf("a push gave %v", err)
		}
		if err := call(replying{bytes.NewReader(wire), io.Discard}, "x"); (err == nil) != bytes.HasPrefix(wire, []byte("OKAY")) {
			t.Errorf("call gave %v", err)
		}
		for _, entry := range parseDevices(string(wire)) {
			if entry.Serial == "" || entry.State == "" {
				t.Errorf("listed %+v", entry)
			}
		}
	})
}
