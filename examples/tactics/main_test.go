package main

import (
	"image"
	"image/color"
	"testing"
)

// bright counts the pixels of an area that are nearly white.
func bright(m *image.Paletted, area image.Rectangle) (count int) {
	for i := range area.Dx() * area.Dy() {
		if color.GrayModel.Convert(m.At(area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx())).(color.Gray).Y > 200 {
			count++
		}
	}
	return count
}

func TestTheScreenFadesAndTheTextIsTyped(t *testing.T) {
	g, err := play()
	if err != nil {
		t.Fatal(err)
	}
	first, early, late, last := g.Image[0], g.Image[16], g.Image[44], g.Image[frames-1]
	if bright(first, screen) != 0 || bright(late, screen) < 2000 || bright(last, screen) != 0 {
		t.Error("the screen does not fade in and out")
	}
	if some, all := bright(early, box.Inset(4)), bright(late, box.Inset(4)); some == 0 || all < 2*some {
		t.Errorf("the text has %d pixels, and later %d", some, all)
	}
}
