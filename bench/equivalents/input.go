//go:build peers

// Package equivalents checks the guide's table of SDL and Allegro calls against
// the libraries themselves. Their side of each row is outside the test file,
// which cannot use cgo.
package equivalents

import (
	"image"
	"image/color"
	"unsafe"
)

// An input is what every row draws with. Each library works on its own copy.
type input struct {
	frame, sprite *image.Paletted
	at            image.Point
	table         *[256][256]uint8
	colors        []color.RGBA // for the calls that set or match colours
}

// The other arguments of the calls.
const (
	fillIndex  = 77
	lightLevel = 100
	firstColor = 40
)

var clip = image.Rect(9, 7, 30, 21)

func (in input) stretched(percent int) image.Rectangle {
	return image.Rectangle{Max: in.sprite.Rect.Size().Mul(percent).Div(100)}.Add(in.at)
}

func bytesAt[T any](p *T, n int) []byte { return unsafe.Slice((*byte)(unsafe.Pointer(p)), n) }
