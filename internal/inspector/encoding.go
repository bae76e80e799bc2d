package inspector

import (
	"bytes"
	"errors"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

var oneLineEnd = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func encodingOf(stored []byte) encoding.Encoding {
	for mark, coding := range map[string]encoding.Encoding{
		"\xff\xfe": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "\xfe\xff": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"\xef\xbb\xbf": unicode.UTF8BOM,
	} {
		if bytes.HasPrefix(stored, []byte(mark)) {
			return coding
		}
	}
	return unicode.UTF8
}

// decode returns a file's text as a browser's editor holds it. It refuses what could not be saved again as it was.
func decode(stored []byte) (string, error) {
	text, err := encodingOf(stored).NewDecoder().String(string(stored))
	if err != nil || strings.ContainsAny(text, "\x00\uFFFD") {
		return "", errors.New("this is not UTF-8 text; save the flow as UTF-8")
	}
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		return "", errors.New("this flow is JSON; `mobagent convert` writes it as steps")
	}
	return oneLineEnd.Replace(text), nil
}

// encodeLike gives a text the encoding and the line ends of the file that it came from. It never returns nil.
func encodeLike(stored []byte, text string) []byte {
	coding := encodingOf(stored)
	if was, _ := coding.NewDecoder().String(string(stored)); strings.Contains(was, "\r\n") { // decode has taken it
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	data, _ := coding.NewEncoder().String(text) // these encodings hold every character
	return append([]byte{}, data...)
}
