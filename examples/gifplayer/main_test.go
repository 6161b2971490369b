package main

import (
	"image"
	"image/color"
	"image/gif"
	"slices"
	"testing"
)

func TestLocalPalettesAndDisposal(t *testing.T) {
	// A frame's pixels are transparent (0) or its own shade of red (1).
	frame := func(x int, red uint8, pix ...uint8) *image.Paletted {
		return &image.Paletted{
			Pix: pix, Stride: len(pix), Rect: image.Rect(x, 0, x+len(pix), 1),
			Palette: color.Palette{color.RGBA{}, color.RGBA{R: red, A: 255}},
		}
	}
	g := &gif.GIF{
		Image:    []*image.Paletted{frame(0, 1, 1, 1, 1), frame(1, 2, 0, 1), frame(0, 3, 1), frame(1, 4, 1)},
		Disposal: []byte{gif.DisposalNone, gif.DisposalPrevious, gif.DisposalBackground, 0},
		Delay:    make([]int, 4), Config: image.Config{Width: 3, Height: 1},
	}
	var got [][3]uint8
	for picture := range play(g) {
		got = append(got, [3]uint8{picture.Pix[0], picture.Pix[4], picture.Pix[8]})
	}
	if want := [][3]uint8{{1, 1, 1}, {1, 1, 2}, {3, 1, 1}, {0, 4, 1}}; !slices.Equal(got, want) {
		t.Errorf("the pictures are %v, want %v", got, want)
	}
}
