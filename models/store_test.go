package models

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"
)

func embed(data []byte, number protowire.Number, value []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(data, number, protowire.BytesType), value)
}

// outline is the least that parses as an ONNX file: a graph with an output.
func outline() []byte { return embed(nil, 7, embed(nil, 12, embed(nil, 1, []byte("y")))) }

const testSettings = "PostProcess:\n  character_dict:\n  - a\n  - '#'\n"

func write(t *testing.T, path string, data []byte) {
	t.Helper()
	if err := writeAtomically(path, data); err != nil {
		t.Fatal(err)
	}
}

func TestAChosenFolderMayBeLaidOutLikeTheHubOrAPackage(t *testing.T) {
	withDictionary := embed(outline(), 14, embed(embed(nil, 1, []byte("character")), 2, []byte("a\r\n#\n")))
	for _, place := range []string{
		"PP-OCRv6_small_rec_onnx/inference.onnx", "PP-OCRv6_rec_small.onnx", "models/PP-OCRv6_rec_small.onnx",
		"ppocrv6/small/rec/rec.onnx", "models/ppocrv6/small/rec/rec.onnx", "small/rec/rec.onnx",
	} {
		hub, dir := newHub(t), t.TempDir()
		path := filepath.Join(dir, place)
		if strings.HasSuffix(place, "small.onnx") {
			write(t, path, withDictionary)
		} else {
			write(t, path, outline())
			write(t, filepath.Join(filepath.Dir(path), settingsFile), []byte(testSettings))
		}
		files, err := NewStore(dir, nil).Load(t.Context(), SmallReader)
		if err != nil {
			t.Fatalf("%s: %v", place, err)
		}
		if !slices.Equal(files.Dictionary, []string{"a", "#"}) || hub.asked() != 0 {
			t.Errorf("%s: dictionary %q after %d requests", place, files.Dictionary, hub.asked())
		}
	}
}

func TestAUsersBrokenFileIsReportedAndKept(t *testing.T) {
	for want, content := range map[string][]byte{"not an ONNX model": []byte("version https://git-lfs"), "put the model's inference.yml": outline()} {
		hub, dir := newHub(t), t.TempDir()
		path := filepath.Join(dir, hub.model.Repo, graphFile)
		write(t, path, content)
		wantUnavailable(t, NewStore(dir, nil).Pull(t.Context(), hub.model), want)
		if kept, _ := os.ReadFile(path); !slices.Equal(kept, content) || hub.asked() != 0 {
			t.Errorf("the file became %q after %d requests", kept, hub.asked())
		}
	}
}

func TestADamagedFileInTheCacheIsFetchedAgain(t *testing.T) {
	hub := newHub(t)
	store := NewStore("", nil)
	write(t, filepath.Join(store.Dir, hub.model.Repo, graphFile), append(outline(), 0x08, 0x01))
	write(t, filepath.Join(store.Dir, hub.model.Repo, settingsFile), []byte(testSettings))
	if files, err := store.Load(t.Context(), hub.model); err != nil || !slices.Equal(files.ONNX, outline()) {
		t.Errorf("got %v, %v", files, err)
	}
}

func TestWithoutAHomeTheRemedyIsNamed(t *testing.T) {
	hub := newHub(t)
	t.Setenv("HOME", "")
	t.Setenv("XDG_CACHE_HOME", "")
	wantUnavailable(t, NewStore("", nil).Ensure(t.Context(), hub.model), "--models")
}
