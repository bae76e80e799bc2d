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

		var got Result
		err := readPackets(iotest.OneByteReader(bytes.NewReader(wire)), &got, len(wire))
		if err != nil || !bytes.Equal(got.Stdout, streams[stdoutPacket]) || !bytes.Equal(got.Stderr, streams[stderrPacket]) || got.ExitCode != int(code) {
			t.Fatalf("got %+v, %v", got, err)
		}
		cut := wire[:rapid.IntRange(0, len(wire)-1).Draw(t, "cut")]
		if err := readPackets(bytes.NewReader(cut), &Result{}, len(wire)); !errors.Is(err, ErrBroken) {
			t.Fatalf("a cut stream gave %v", err)
		}
	})
}

func FuzzFraming(f *testing.F) {
	f.Add(append(packet(stdoutPacket, []byte("out")), packet(exitPacket, []byte{0})...))
	f.Add(packet(exitPacket, nil))
	f.Add([]byte("\x01\xff\xff\xff\xff"))
	f.Add([]byte("FAIL0004oops"))
	f.Add([]byte("emulator-5554          device product:a model:b transport_id:1\n"))
	f.Fuzz(func(t *testing.T, wire []byte) {
		const limit = 1 << 10
		var result Result
		_ = readPackets(bytes.NewReader(wire), &result, limit)
		if size := len(result.Stdout) + len(result.Stderr); size > limit {
			t.Errorf("kept %d bytes", size)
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
