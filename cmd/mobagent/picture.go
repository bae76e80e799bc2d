package main

import (
	"bytes"
	"image"
	"image/png"
	"os"
)

// savePicture writes a picture as a PNG, unless that would destroy one of the command's inputs.
func savePicture(path string, picture image.Image, inputs []string) error {
	if existing, err := os.Stat(path); err == nil {
		for _, input := range inputs {
			if info, err := os.Stat(input); err == nil && os.SameFile(existing, info) {
				return usagef("%s would overwrite an input; choose another name", path)
			}
		}
	}
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture); err != nil {
		return err
	}
	return badInput(os.WriteFile(path, file.Bytes(), 0o666))
}
