package blit8

import "image"

// drawByStamps draws tiles of any size, on any tier, as batches of sprites. The
// destination's Rect is the view's area.
func (v *tileView) drawByStamps(dst *image.Paletted, o *Options) {
	var stamps [64]Stamp
	f, n, options := &v.format, 0, *o
	for row := range v.size.Y {
		x, y := v.wrapped(0, row)
		for column := range v.size.X {
			place := v.place(y*v.columns + x)
			if x++; x == v.columns {
				x = 0
			}
			number := f.tileNumber(place)
			if number < 0 {
				continue
			}
			remap := o.Remap
			if f.Remap != 0 && v.remaps[f.remapNumber(place)] != nil {
				remap = v.remaps[f.remapNumber(place)]
			}
			if n == len(stamps) || n > 0 && remap != options.Remap {
				DrawMany(dst, v.atlas, stamps[:n], &options)
				n = 0
			}
			options.Remap = remap

			s, corner := &stamps[n], v.corner(int(number))
			s.At, s.Rect.Min, s.Rect.Max = v.landing(column, row, o), corner, corner.Add(v.tileSize)
			s.FlipX, s.FlipY = place&f.FlipX != 0, place&f.FlipY != 0
			if place&f.Diagonal != 0 {
				drawTransposed(dst, v.atlas, *s, options)
			} else {
				n++
			}
		}
	}
	DrawMany(dst, v.atlas, stamps[:n], &options)
}

// landing returns where a place's corner goes, once the whole area is flipped.
func (v *tileView) landing(column, row int, o *Options) image.Point {
	at := image.Pt(column*v.tileSize.X, row*v.tileSize.Y)
	if o.FlipX {
		at.X = v.area.Min.X + v.area.Max.X - at.X - v.tileSize.X
	}
	if o.FlipY {
		at.Y = v.area.Min.Y + v.area.Max.Y - at.Y - v.tileSize.Y
	}
	return at
}

// drawTransposed draws a square stamp with its rows and columns swapped, a block at a time.
func drawTransposed(dst, src *image.Paletted, s Stamp, o Options) {
	const side = 32
	var pixels [side * side]uint8
	size, tile := s.Rect.Dx(), planeAt(src, s.Rect.Min.X, s.Rect.Min.Y)
	o.FlipX, o.FlipY = o.FlipX != s.FlipX, o.FlipY != s.FlipY
	for top := 0; top < size; top += side {
		for left := 0; left < size; left += side {
			block := image.Paletted{Pix: pixels[:], Stride: side, Rect: image.Rect(left, top, min(left+side, size), min(top+side, size))}
			for x := range block.Rect.Dx() {
				for y, index := range tile.moved(top, left+x).row(0, block.Rect.Dy()) {
					pixels[y*side+x] = index
				}
			}
			Draw(dst, s.At, &block, image.Rect(0, 0, size, size), &o)
		}
	}
}
