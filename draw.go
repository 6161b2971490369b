package blit8

import "image"

// Draw draws the part of src within sr onto dst, so that sr.Min lands on dp.
//
// It flips within sr, drops what lies outside either image, and then applies
// the key, the remap and the blend. It ignores both palettes. If src and dst
// share memory, the result is as if src had been read first. Only a flipped
// copy onto itself, or one between different strides, may then allocate.
func Draw(dst *image.Paletted, dp image.Point, src *image.Paletted, sr image.Rectangle, o *Options) {
	// Small sprites spend half their time here, so the common path makes few calls.
	if o == nil {
		o = &opaqueCopy
	}
	var j job // a literal would be built elsewhere and copied, which stalls
	j.style = o.style()
	if !hasArea(dst) || !hasRows(dst) || !hasArea(src) || !hasRows(src) {
		check("dst", dst)
		check("src", src)
		return
	}
	width, height := sr.Dx(), sr.Dy()
	if (width-1)|(height-1)|
		slack(sr.Min.X, width, src.Rect.Min.X, src.Rect.Max.X)|slack(dp.X, width, dst.Rect.Min.X, dst.Rect.Max.X)|
		slack(sr.Min.Y, height, src.Rect.Min.Y, src.Rect.Max.Y)|slack(dp.Y, height, dst.Rect.Min.Y, dst.Rect.Max.Y) < 0 {
		dp.X, sr.Min.X, width = clip(dp.X, dst.Rect.Min.X, dst.Rect.Max.X, sr.Min.X, sr.Max.X, src.Rect.Min.X, src.Rect.Max.X, o.FlipX)
		dp.Y, sr.Min.Y, height = clip(dp.Y, dst.Rect.Min.Y, dst.Rect.Max.Y, sr.Min.Y, sr.Max.Y, src.Rect.Min.Y, src.Rect.Max.Y, o.FlipY)
		if width == 0 || height == 0 {
			return
		}
	}
	j.dst, j.src = planeAt(dst, dp.X, dp.Y), planeAt(src, sr.Min.X, sr.Min.Y)
	j.width, j.height = width, height
	if j.mayOverlap(width, height) {
		j.runOverlapping(o.FlipY)
		return
	}
	if o.FlipY {
		j.src = j.src.bottomUp(height)
	}
	if k := j.tier.kernel(j.op, width); k != pureGo && width*height <= maxPiece {
		j.launch(k)
	} else {
		j.run()
	}
}

// DrawSpan draws one row: the first min(len(dst), len(src)) pixels of each.
// FlipX mirrors just those pixels. In all else it is like [Draw].
func DrawSpan(dst, src []uint8, o *Options) {
	var j job
	j.style = o.style()
	n := min(len(dst), len(src))
	j.dst, j.src, j.width, j.height = planeOf(dst, 0), planeOf(src, 0), n, 1
	switch k := j.tier.kernel(j.op, n); {
	case n == 0:
	case overlap(dst[:n], src[:n]):
		j.runOverlapping(false)
	case k != pureGo && n <= maxPiece:
		j.launch(k)
	default:
		j.run()
	}
}

// Fill is [Draw] with a source in which every pixel is index. With a Blend it
// tints, lights or shades the rectangle.
func Fill(dst *image.Paletted, r image.Rectangle, index uint8, o *Options) {
	check("dst", dst)
	if o != nil && o.Blend != nil && o.Blend.live != nil {
		FillMany(dst, []image.Rectangle{r}, index, o)
		return
	}
	s, shows := o.style().filling(index, nil)
	if r = r.Intersect(dst.Rect); r.Empty() || !shows {
		return
	}
	var j job
	j.style, j.dst, j.width, j.height = s, planeAt(dst, r.Min.X, r.Min.Y), r.Dx(), r.Dy()
	j.src = j.dst
	j.run()
}
