package benchmarks

import (
	"bytes"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mobagent/benchmarks/screens"
	"mobagent/executor"
)

// A Source is what a benchmark looks at.
type Source struct {
	name     string
	pictures []picture
	device   executor.Device
}

// A picture is an image file, read only when its turn comes so that a large folder fits in memory.
type picture struct {
	name string
	read func() ([]byte, error)
}

// Generated is four built-in screens of 1080×2400, light and dark, with 12 to 48 lines of text.
func Generated() Source {
	source := Source{name: "built-in screens"}
	for i, lines := range []int{12, 20, 30, 48} {
		source.pictures = append(source.pictures, picture{fmt.Sprint("built-in screen ", i+1), func() ([]byte, error) {
			var file bytes.Buffer
			err := png.Encode(&file, screens.Draw(screens.Spec{Lines: lines, Seed: uint64(i), Dark: i%2 == 1}).Frame.Pixels)
			return file.Bytes(), err
		}})
	}
	return source
}

var imageExtensions = []string{".png", ".jpg", ".jpeg", ".webp", ".bmp"}

// Files is the given image files, and the images directly inside the given folders.
func Files(paths ...string) (Source, error) {
	source := Source{name: strings.Join(paths, ", ")}
	const mostNamed = 3
	if len(paths) > mostNamed {
		source.name = fmt.Sprintf("%s and %d more", paths[0], len(paths)-1)
	}
	for _, path := range paths {
		files, err := imagesAt(path)
		if err != nil {
			return Source{}, err
		}
		for _, file := range files {
			source.pictures = append(source.pictures, picture{file, func() ([]byte, error) { return os.ReadFile(file) }})
		}
	}
	return source, nil
}

func imagesAt(path string) (files []string, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, err
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		name := entry.Name()
		if !entry.IsDir() && !strings.HasPrefix(name, ".") && slices.Contains(imageExtensions, strings.ToLower(filepath.Ext(name))) {
			files = append(files, filepath.Join(path, name))
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%s holds no PNG, JPEG, WebP or BMP image", path)
	}
	return files, nil
}

// Live is whatever a device shows. Nothing is tapped.
func Live(name string, device executor.Device) Source { return Source{name: name, device: device} }
