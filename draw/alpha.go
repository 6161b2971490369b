package draw

import (
	"image"
	"image/color"
)

// alphaPlane returns the alpha of m, which is 0 wherever m has the cutout's marker.
func alphaPlane(m image.Image, r image.Rectangle, c cutout) *image.Alpha {
	c.soft = true
	at := func(x, y int) color.RGBA64 { return wide(m.At(x, y)) }
	if direct, ok := m.(image.RGBA64Image); ok {
		at = direct.RGBA64At
	}
	alpha := image.NewAlpha(r)
	for y := range r.Dy() {
		row := alpha.Pix[y*alpha.Stride:][:r.Dx()]
		for x := range row {
			if pixel := at(r.Min.X+x, r.Min.Y+y); c.marker.A == 0 || c.shown(pixel).A != 0 {
				row[x] = uint8(pixel.A >> 8)
			}
		}
	}
	return alpha
}
