package draw

import "image"

// alphaPlane returns the alpha of m, which is 0 wherever m has the cutout's marker.
func alphaPlane(m image.Image, r image.Rectangle, c cutout) *image.Alpha {
	c.soft = true
	alpha, coded, buf := image.NewAlpha(r), newCodedImage(m), make([]uint8, 4*span)
	for y := range r.Dy() {
		for x := 0; x < r.Dx(); x += span {
			part := alpha.Pix[y*alpha.Stride+x:][:min(span, r.Dx()-x)]
			codes := coded.read(buf[:4*len(part)], r.Min.X+x, r.Min.Y+y)
			for i := range part {
				if coded.rgba && c.marker.A == 0 {
					part[i] = codes[4*i+3]
				} else if pixel := coded.color(codeAt(codes, i)); c.shown(pixel).A != 0 {
					part[i] = uint8(pixel.A >> 8)
				}
			}
		}
	}
	return alpha
}
