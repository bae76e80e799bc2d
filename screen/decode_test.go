package screen

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/image/bmp"
)

// blackAndWhite is black on the left and white on the right.
func blackAndWhite() *image.Gray {
	picture := image.NewGray(image.Rect(0, 0, 32, 16))
	for i := range picture.Pix {
		picture.Pix[i] = uint8(i % 32 / 16 * 255)
	}
	return picture
}

// encodings holds blackAndWhite in every format.
func encodings(t testing.TB) map[string][]byte {
	var asPNG, asJPEG, asBMP bytes.Buffer
	for _, err := range []error{png.Encode(&asPNG, blackAndWhite()), jpeg.Encode(&asJPEG, blackAndWhite(), nil), bmp.Encode(&asBMP, blackAndWhite())} {
		if err != nil {
			t.Fatal(err)
		}
	}
	files := map[string][]byte{"PNG": asPNG.Bytes(), "JPEG": asJPEG.Bytes(), "BMP": asBMP.Bytes()}
	for name, file := range map[string]string{"WEBP": "lossy.webp", "WEBP lossless": "lossless.webp", "JPEG CMYK": "cmyk.jpg"} {
		data, err := os.ReadFile(filepath.Join("testdata", file))
		if err != nil {
			t.Fatal(err)
		}
		files[name] = data
	}
	return files
}

func TestEveryFormatDecodesToTheSameLevels(t *testing.T) {
	for name, data := range encodings(t) {
		frame, err := Decode(bytes.NewReader(data))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		black, white := frame.Pixels.RGBAAt(4, 8), frame.Pixels.RGBAAt(27, 8)
		if frame.Bounds() != blackAndWhite().Rect || black.G > 3 || white.G < 252 || black.A != 255 {
			t.Errorf("%s: %v with black %v and white %v", name, frame.Bounds(), black, white)
		}
	}
}

func TestACutImageIsCalledCut(t *testing.T) {
	for name, data := range encodings(t) {
		for _, keep := range []int{20, len(data) * 3 / 4} {
			_, err := Decode(bytes.NewReader(data[:keep]))
			if want := strings.Fields(name)[0] + " image is cut short"; err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("%s cut to %d bytes: %v", name, keep, err)
			}
		}
	}
}

func TestLoadNamesTheFileAndTheCause(t *testing.T) {
	damaged := encodings(t)["PNG"]
	damaged[len(damaged)-20] ^= 0xff
	huge := encodings(t)["PNG"][:33] // only a header, so it cannot have been decoded first
	binary.BigEndian.PutUint32(huge[16:], 10_000)
	binary.BigEndian.PutUint32(huge[20:], 5_001)
	binary.BigEndian.PutUint32(huge[29:], crc32.ChecksumIEEE(huge[12:29]))
	dir := t.TempDir()
	cases := map[string]string{dir: "is a directory", filepath.Join(dir, "absent.png"): "no such file"}
	for want, data := range map[string][]byte{"is empty": nil, "not a PNG": []byte("<html>"), "damaged": damaged, "10000×5001, over the limit": huge} {
		path := filepath.Join(t.TempDir(), "a.png")
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		cases[path] = want
	}
	for path, want := range cases {
		if _, err := Load(path); err == nil || !strings.HasPrefix(err.Error(), path+": ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOnePixel(t *testing.T) {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewPaletted(image.Rect(0, 0, 1, 1), color.Palette{color.RGBA{9, 8, 7, 255}})); err != nil {
		t.Fatal(err)
	}
	if frame, err := Decode(&file); err != nil || !bytes.Equal(frame.Pixels.Pix, []byte{9, 8, 7, 255}) {
		t.Errorf("got %v, %v", frame, err)
	}
}

func FuzzDecode(f *testing.F) {
	for _, data := range encodings(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if frame, err := Decode(bytes.NewReader(data)); err == nil && (frame.Bounds().Empty() || !frame.Pixels.Opaque()) {
			t.Errorf("decoded to an empty or transparent frame, %v", frame.Bounds())
		}
	})
}
