package blit8

import (
	"image"

	"github.com/blit8/blit8/internal/op"
)

// Draw draws the part of src within sr onto dst, so that sr.Min lands on dp.
//
// It flips within sr, drops what lies outside either image, and then applies
// the key, the remap and the blend. It ignores both palettes. If src and dst
// share memory, the result is as if src had been read first. Only a flipped
// copy onto itself, or one between different strides, may then allocate.
// A remap or a live blend's table among the pixels that are drawn is copied first, which allocates.
func Draw(dst *image.Paletted, dp image.Point, src *image.Paletted, sr image.Rectangle, o *Options) {
	// Small sprites spend half their time here. Tests that leave early, and a
	// closure that the compiler will inline, keep the usual case short.
	if o == nil {
		o = &opaqueCopy
	}
	var j job // a literal would be built elsewhere and copied, which stalls
	j.style = o.styleOf(o.operation(), resolve(o.Tier))
	j.width, j.height = sr.Dx(), sr.Dy()
	whole := func(m *image.Paletted, p image.Point) bool {
		return m != nil && spans(p.X, j.width, m.Rect.Min.X, m.Rect.Max.X) && spans(p.Y, j.height, m.Rect.Min.Y, m.Rect.Max.Y) && hasRows(m)
	}
	srcWhole := whole(src, sr.Min)
	cut := !srcWhole || !whole(dst, dp)
	if cut {
		if !hasArea(dst) || !hasRows(dst) || !srcWhole && (!hasArea(src) || !hasRows(src)) {
			check("dst", dst)
			check("src", src)
		}
		// Calling clipRect would add a twentieth to a small sprite's time.
		dp.X, sr.Min.X, j.width = clip(dp.X, dst.Rect.Min.X, dst.Rect.Max.X, sr.Min.X, sr.Max.X, src.Rect.Min.X, src.Rect.Max.X, o.FlipX)
		dp.Y, sr.Min.Y, j.height = clip(dp.Y, dst.Rect.Min.Y, dst.Rect.Max.Y, sr.Min.Y, sr.Max.Y, src.Rect.Min.Y, src.Rect.Max.Y, o.FlipY)
		if j.width == 0 || j.height == 0 {
			return
		}
	}
	j.dst, j.src = planeAt(dst, dp.X, dp.Y), planeAt(src, sr.Min.X, sr.Min.Y)
	if j.nearRemap(dst.Pix) || j.isLive() {
		j.detach(footprint{j.dst, j.width, j.height})
	}
	if j.mayOverlap(j.width, j.height) {
		j.runOverlapping(o.FlipY)
		return
	}
	if o.FlipY {
		j.src = j.src.bottomUp(j.height)
	}
	var k kernel
	if cut { // its size is hard to predict, and fewer kernels mean fewer jumps that are missed
		k = kernelTable[j.tier].forSpan(j.op, j.width)
	} else {
		k = j.tier.kernel(j.op, j.width)
	}
	if small := j.width*j.height <= maxPiece; k != pureGo && small {
		j.launch(k)
	} else if small && suitsGeneric(j.op) {
		j.runGeneric(&j.rect, nil)
	} else {
		j.run()
	}
}

// DrawSpan draws one row: the first min(len(dst), len(src)) pixels of each.
// FlipX mirrors just those pixels. In all else it is like [Draw].
func DrawSpan(dst, src []uint8, o *Options) {
	if o == nil {
		o = &opaqueCopy
	}
	// A short span takes four nanoseconds, so each store and each test here shows.
	code, table, n := o.operation(), kernelsOf[o.Tier], min(len(dst), len(src))
	var j job
	j.remap, j.blend, j.op, j.key = o.Remap, o.Blend, code, o.Key
	j.dst.at, j.src.at, j.width, j.height = planeOf(dst, 0).at, planeOf(src, 0).at, n, 1
	if table != nil && uint(n-1) < op.FrameWidth && !meet(planeOf(dst, 0).after(planeOf(src, 0)), n-1, n-1) {
		if tables := (styleTables{remap: o.Remap, blend: o.Blend}); !tables.nearRemap(dst) && !tables.isLive() {
			if k := table.forSpan(code, n); k != pureGo {
				j.launch(k)
				return
			} else if suitsGeneric(code) {
				j.runGeneric(&j.rect, nil)
				return
			}
		}
	}
	j.tier = resolve(o.Tier)
	j.runSpan()
}

// Fill is [Draw] with a source in which every pixel is index. With a Blend it
// tints, lights or shades the rectangle.
func Fill(dst *image.Paletted, r image.Rectangle, index uint8, o *Options) {
	if o == nil {
		o = &opaqueCopy
	}
	if !hasArea(dst) || !hasRows(dst) || o.Blend != nil && o.Blend.rows == nil {
		FillMany(dst, []image.Rectangle{r}, index, o) // which has the messages, and room for a live blend
		return
	}
	t := resolve(o.Tier)
	left, right, top, bottom := max(r.Min.X, dst.Rect.Min.X), min(r.Max.X, dst.Rect.Max.X), max(r.Min.Y, dst.Rect.Min.Y), min(r.Max.Y, dst.Rect.Max.Y)
	index, shows := o.source(index)
	if left >= right || top >= bottom || !shows {
		return
	}
	// A small fill is done before a kernel would have started.
	switch at, width, height := planeAt(dst, left, top), right-left, bottom-top; {
	case o.Blend == nil && width <= 8 && height <= 16:
		storeSmall(at, width, height, index)
	case o.Blend != nil && width == 4 && height <= 8:
		remapQuads(at, height, &o.Blend.rows[index])
	case o.Blend != nil && width < 4 && height <= 8:
		remapSmall(at, width, height, &o.Blend.rows[index])
	default:
		var j job
		if j.style, j.width, j.height, j.dst, j.src = fillStyle(index, t), width, height, at, at; o.Blend != nil {
			j.style = remapStyle(&o.Blend.rows[index], t)
		}
		j.run()
	}
}
