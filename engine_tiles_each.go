package blit8

import (
	"image"

	"github.com/blit8/blit8/internal/op"
)

// drawEach draws tiles of any size, on any tier, as sprites. The destination's
// Rect is the view's area.
func (v *tileView) drawEach(dst *image.Paletted, o *Options) {
	// Tiles do not overlap, so those that flip can wait in a batch of their own.
	var batches [2]batch
	var alone job
	s, f, size := o.style(), v.format, v.tileSize
	batches[0].style, batches[1].style, alone.style = s, s, s
	direct := s.tier == genericTier && suitsGeneric(s.op) && size.X*size.Y <= maxBatched // pure Go gains nothing from a batch
	origin, step := v.landing(o)
	for row := range v.size.Y {
		x, y := v.wrapped(0, row)
		top := origin.Y + row*step.Y
		wholeRow := !direct && f.Remap == 0 && spans(top, size.Y, v.area.Min.Y, v.area.Max.Y)
		for column := 0; column < v.size.X; column++ {
			if wholeRow && column > 0 && column < v.size.X-1 { // only the first and the last can be cut
				to, count := planeAt(dst, origin.X+column*step.X, top), min(v.size.X-1-column, v.columns-x)
				taken := v.listWhole(&batches, s.op, y*v.columns+x, count, to, step.X, o.FlipY)
				if column, x = column+taken, x+taken; x == v.columns {
					x = 0
				}
			}
			place := v.place(y*v.columns + x)
			if x++; x == v.columns {
				x = 0
			}
			number := f.tileNumber(place)
			if number < 0 {
				continue
			}
			at, corner := image.Pt(origin.X+column*step.X, top), v.corner(int(number))
			flipX, flipY, remap := o.FlipX != (place&f.FlipX != 0), o.FlipY != (place&f.FlipY != 0), o.Remap
			if f.Remap != 0 && v.remaps[f.remapNumber(place)] != nil {
				remap = v.remaps[f.remapNumber(place)]
			}
			if place&f.Diagonal != 0 {
				own := Options{Key: o.Key, FlipX: flipX, FlipY: flipY, Remap: remap, Blend: o.Blend, Tier: o.Tier}
				drawTransposed(dst, at, planeAt(v.atlas, corner.X, corner.Y), size.X, &own)
				continue
			}

			width, height, to, from := size.X, size.Y, plane{}, plane{}
			if spans(at.X, width, v.area.Min.X, v.area.Max.X) && spans(at.Y, height, v.area.Min.Y, v.area.Max.Y) {
				to, from = planeAt(dst, at.X, at.Y), planeAt(v.atlas, corner.X, corner.Y)
			} else {
				width, height, to, from = clipRect(dst, at, v.atlas, image.Rectangle{corner, corner.Add(size)}, flipX, flipY)
			}
			if flipY {
				from = from.bottomUp(height)
			}
			flip := op.Op(0)
			if flipX {
				flip = op.Flip
			}
			if code := s.op&^op.Flip | flip; remap == o.Remap && direct {
				alone.op, alone.remap, alone.width, alone.height, alone.dst, alone.src = code, remap, width, height, to, from
				alone.runGeneric(&alone.rect, nil)
			} else if remap == o.Remap {
				batches[flip].add(code, width, height, to, from)
			} else {
				alone.width, alone.height, alone.dst, alone.src = width, height, to, from
				alone.op, alone.remap = code|s.key.remapModifiers(), remap
				if k := s.tier.kernel(alone.op, width); k != pureGo && width*height <= maxPiece {
					alone.launch(k)
				} else {
					alone.run()
				}
			}
		}
	}
	batches[0].run()
	batches[1].run()
}

// listWhole adds up to count whole tiles to the batches for each FlipX, from the place
// at a position in reading order. It stops at a diagonal one, and returns how many places
// it took. It spares the general loop's clipping and calls.
func (v *tileView) listWhole(batches *[2]batch, code op.Op, first, count int, dst plane, step int, flipY bool) (taken int) {
	f, size, atlas := &v.format, v.tileSize, wholePlane(v.atlas)
	starts := [2]plane{atlas, atlas.bottomUp(size.Y)}
	if flipY {
		starts[0], starts[1] = starts[1], starts[0]
	}
	for taken < count {
		room := min(len(batches[0].room(code&^op.Flip, size.X, size.Y)), len(batches[1].room(code|op.Flip, size.X, size.Y)))
		for end := min(taken+room, count); taken < end; taken++ {
			place := v.place(first + taken)
			number := f.tileNumber(place)
			if number < 0 {
				continue
			} else if place&f.Diagonal != 0 {
				return taken
			}
			column, row := v.cell(int(number))
			b := &batches[(min(place&f.FlipX, 1)^uint32(code&op.Flip))%2]
			src := starts[min(place&f.FlipY, 1)].moved(row*size.Y*atlas.stride+column*size.X, 0)
			b.rects[b.count].set(size.X, size.Y, dst.moved(taken*step, 0), src)
			b.count++
		}
	}
	return taken
}

// landing returns where the first place's corner goes, once the whole area is
// flipped, and the step from one place to the next.
func (v *tileView) landing(o *Options) (origin, step image.Point) {
	if step = v.tileSize; o.FlipX {
		origin.X, step.X = v.area.Min.X+v.area.Max.X-step.X, -step.X
	}
	if o.FlipY {
		origin.Y, step.Y = v.area.Min.Y+v.area.Max.Y-step.Y, -step.Y
	}
	return origin, step
}

// drawTransposed draws what shows of a square tile with its rows and columns swapped, a block at a time.
func drawTransposed(dst *image.Paletted, at image.Point, tile plane, size int, o *Options) {
	const side = 32
	var pixels [side * side]uint8
	_, firstX, width := clip(at.X, dst.Rect.Min.X, dst.Rect.Max.X, 0, size, 0, size, o.FlipX)
	_, firstY, height := clip(at.Y, dst.Rect.Min.Y, dst.Rect.Max.Y, 0, size, 0, size, o.FlipY)
	for top, bottom := firstY, firstY+height; top < bottom; top += side {
		for left, right := firstX, firstX+width; left < right; left += side {
			block := image.Paletted{Pix: pixels[:], Stride: side, Rect: image.Rect(left, top, min(left+side, right), min(top+side, bottom))}
			for x := range block.Rect.Dx() {
				for y, index := range tile.moved(top, left+x).row(0, block.Rect.Dy()) {
					pixels[y*side+x] = index
				}
			}
			Draw(dst, at, &block, image.Rect(0, 0, size, size), o)
		}
	}
}
