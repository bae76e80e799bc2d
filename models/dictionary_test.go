package models

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func TestDictionaryEntriesStayAsWrittenHoweverTheFileWasSaved(t *testing.T) {
	const clean = "PostProcess:\n  character_dict:\n  - ~\n  - '0'\n  - y\n  - ''''\n  - \u3000\n  - 设\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	for _, saved := range []string{clean, "\ufeff" + clean, strings.ReplaceAll(clean, "\n", "\r\n"), utf16} {
		got, err := parseDictionary([]byte(saved))
		if want := []string{"~", "0", "y", "'", "\u3000", "设"}; err != nil || !slices.Equal(got, want) {
			t.Errorf("%q gave %q, %v", saved, got, err)
		}
	}
}
