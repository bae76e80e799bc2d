package inspector

import (
	"bytes"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"pgregory.net/rapid"
)

func TestAFileIsSavedAsItWasWritten(t *testing.T) {
	codings := []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}
	rapid.Check(t, func(t *rapid.T) {
		lines := rapid.SliceOfN(rapid.StringMatching(`[a-z "“”#Ж語😀]{0,12}`), 2, 6).Draw(t, "lines")
		end := rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "end")
		stored := must(rapid.SampledFrom(codings).Draw(t, "coding").NewEncoder().Bytes([]byte(strings.Join(lines, end))))
		text, err := decode(stored)
		if err != nil || text != strings.Join(lines, "\n") || !bytes.Equal(encodeLike(stored, text), stored) {
			t.Fatalf("%q became %q (%v), and then %q", stored, text, err, encodeLike(stored, text))
		}
	})
}
