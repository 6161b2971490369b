package draw

import "image/color"

// A cutout decides which pixels of a sprite are transparent. All others count as opaque.
type cutout struct {
	marker color.RGBA64 // the colour that marks the background, made opaque; zero if there is none
	soft   bool         // a pixel shows unless its alpha is 0 in 8 bits
}

func newCutout(marker color.Color) cutout {
	if marker == nil {
		return cutout{}
	}
	return cutout{marker: wide(withoutAlpha(marker))}
}

// shown returns the opaque colour that a pixel stands for, or zero if it is transparent.
func (c cutout) shown(pixel color.RGBA64) color.RGBA64 {
	if pixel.A < 0x100 || pixel.A < 0x8000 && !c.soft {
		return color.RGBA64{}
	}
	pixel = unpremultiplied(pixel)
	if pixel.A = 0xffff; codeOf(pixel) == codeOf(c.marker) {
		return color.RGBA64{}
	}
	return pixel
}

// cut returns m as it is shown. An opaque RGBA code still needs no call to color.
func (c cutout) cut(m codedImage) codedImage {
	shown := m
	shown.asIs = false
	shown.color = func(code uint32) color.RGBA64 { return c.shown(m.color(code)) }
	faint := c.soft && m.asIs // in a faint premultiplied code, even the lowest bits matter
	if marker := codeOf(c.marker); m.rgba && marker != 0 || faint {
		shown.color = func(code uint32) color.RGBA64 { return cutout{soft: c.soft}.shown(m.color(code)) }
		shown.own = nil
		shown.read = func(buf []uint8, x, y int) []uint8 {
			codes := m.read(buf, x, y)
			for i := range len(codes) / 4 {
				code := codeAt(codes, i)
				if code == marker || code < opaqueCode && c.shown(m.color(code)).A == 0 {
					code = 0
				} else if faint && code < opaqueCode {
					code = codeOf(c.shown(m.color(code)))
				}
				setCode(buf, i, code)
			}
			return buf
		}
	}
	return shown
}
