package blit8

import "image"

// Stretch draws the part of src within sr so that it fills dr, at any size.
// Each destination pixel shows the source pixel under its centre, and flips
// mirror that result. In all else it is like [Draw]: clipping moves no pixel.
// It allocates only if src and dst lie in the same range of memory, or a table among dst's pixels.
func Stretch(dst *image.Paletted, dr image.Rectangle, src *image.Paletted, sr image.Rectangle, o *Options) {
	if o == nil {
		o = &opaqueCopy
	}
	check("dst", dst)
	check("src", src)
	var j job
	j.style = o.style()
	j.detach(footprintOf(dst))
	if dr.Empty() || sr.Empty() {
		return
	}
	across, down := scaling{uint(sr.Dx()), uint(dr.Dx())}, scaling{uint(sr.Dy()), uint(dr.Dy())}
	xs := across.landing(readable(dr.Min.X, dr.Max.X, dst.Rect.Min.X, dst.Rect.Max.X, o.FlipX), within(sr.Min.X, src.Rect.Min.X, src.Rect.Max.X))
	ys := down.landing(readable(dr.Min.Y, dr.Max.Y, dst.Rect.Min.Y, dst.Rect.Max.Y, o.FlipY), within(sr.Min.Y, src.Rect.Min.Y, src.Rect.Max.Y))
	if xs.empty() || ys.empty() {
		return
	}
	var x, y sampling
	x.set(across, xs)
	y.set(down, ys)
	j.dst = planeAt(dst, xs.lowest(dr.Min.X, dr.Max.X, o.FlipX), ys.lowest(dr.Min.Y, dr.Max.Y, o.FlipY))
	j.src = planeAt(src, sr.Min.X+x.first, sr.Min.Y+y.first)
	j.width, j.height = x.count, y.count
	if j.mayOverlap(xs.size(), ys.size()) {
		j.src = j.copySource(make([]uint8, j.width*j.height))
	}
	if o.FlipY {
		j.dst = j.dst.bottomUp(ys.size())
	}
	j.runStretched(&x, &y)
}
