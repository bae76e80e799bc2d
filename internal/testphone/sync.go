package testphone

import (
	"encoding/binary"
	"io"
	"strings"
)

// maxChunk is the most that one DATA frame may hold.
const maxChunk = 64 << 10

type syncFrame struct {
	ID     [4]byte
	Length uint32
}

// receiveFiles serves the part of `sync:` that a push needs.
func (p *Phone) receiveFiles(in io.Reader, out io.Writer) {
	reply := func(id string, fields ...uint32) []byte {
		encoded, _ := binary.Append([]byte(id), binary.LittleEndian, fields)
		return encoded
	}
	var path string
	var content []byte
	for {
		var frame syncFrame
		if binary.Read(in, binary.LittleEndian, &frame) != nil {
			return
		}
		id := string(frame.ID[:])
		if id == "DONE" {
			answer := reply("OKAY", 0)
			p.Update(func(s *State) {
				if reason := "write failed: No space left on device"; s.StorageFull {
					answer = append(reply("FAIL", uint32(len(reason))), reason...)
				} else {
					p.files[path] = content
				}
			})
			_, _ = out.Write(answer)
			continue
		}
		if frame.Length > maxChunk {
			return
		}
		payload := make([]byte, frame.Length)
		if _, err := io.ReadFull(in, payload); err != nil {
			return
		}
		switch id {
		case "STAT":
			_, _ = out.Write(reply("STAT", 0, 0, 0)) // no such file
		case "SEND":
			path, content = string(payload[:max(0, strings.LastIndexByte(string(payload), ','))]), nil
		case "DATA":
			content = append(content, payload...)
		default:
			return
		}
	}
}
