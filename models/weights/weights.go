// Package weights embeds the networks that the recipe in models/train makes. docs/model-card.md describes them.
package weights

import _ "embed" // for the files below

// Detector finds lines of text, icons, toggles, buttons, fields and sliders.
//
//go:embed detector.onnx
var Detector []byte

// Namer says what an icon looks like, and whether a toggle is on.
//
//go:embed namer.onnx
var Namer []byte

// NamerClasses has a line for each of Namer's outputs.
//
//go:embed namer_classes.txt
var NamerClasses string
