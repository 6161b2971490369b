package blit8

import (
	"image"
	"math"

	"github.com/blit8/blit8/internal/op"
)

// Transform draws the part of src within sr onto dst, rotated, scaled, sheared
// and moved by a matrix. That is the f64.Aff3 of golang.org/x/image: the point
// (x, y) of src lands on (m[0]×x + m[1]×y + m[2], m[3]×x + m[4]×y + m[5]).
//
// Each destination pixel shows the source pixel under its centre, as with
// x/image's NearestNeighbor. A centre on the edge between two source pixels,
// to within two millionths of one, shows the later. To sample at each pixel's
// top left corner instead, as Allegro's stretch_blit does, add 0.5 to m[2] and m[5].
//
// Flips mirror sr within itself before the matrix applies. A matrix with no
// finite inverse draws nothing. In all else Transform is like [Draw]: clipping
// moves no pixel, and every architecture gives the same ones. It allocates only
// if a large sr lies in the same range of memory as what it draws on, or a table
// among dst's pixels.
func Transform(dst *image.Paletted, m [6]float64, src *image.Paletted, sr image.Rectangle, o *Options) {
	if o == nil {
		o = &opaqueCopy
	}
	check("dst", dst)
	check("src", src)
	var t transformation
	t.style = o.style().without(op.Flip)
	t.detach(footprintOf(dst))
	xs := readable(sr.Min.X, sr.Max.X, src.Rect.Min.X, src.Rect.Max.X, o.FlipX)
	ys := readable(sr.Min.Y, sr.Max.Y, src.Rect.Min.Y, src.Rect.Max.Y, o.FlipY)
	if xs.empty() || ys.empty() {
		return
	}
	t.u = projection{first: float64(sr.Min.X + int(xs.lo)), size: xs.size(), flip: o.FlipX}
	t.v = projection{first: float64(sr.Min.Y + int(ys.lo)), size: ys.size(), flip: o.FlipY}
	if !t.invert(&m) {
		return
	}
	var box image.Rectangle
	box.Min.X, box.Max.X = t.extent(m[0], m[1], m[2], dst.Rect.Min.X, dst.Rect.Max.X)
	box.Min.Y, box.Max.Y = t.extent(m[3], m[4], m[5], dst.Rect.Min.Y, dst.Rect.Max.Y)
	if box.Empty() {
		return
	}
	r := rect{xs.size(), ys.size(), planeAt(dst, box.Min.X, box.Min.Y),
		planeAt(src, xs.lowest(sr.Min.X, sr.Max.X, o.FlipX), ys.lowest(sr.Min.Y, sr.Max.Y, o.FlipY))}
	if r.mayOverlap(box.Dx(), box.Dy()) && (dst.Stride != src.Stride || !inOtherColumns(r.dst.after(r.src), dst.Stride, box.Dx(), r.width)) {
		t.runFromCopy(r, box)
	} else {
		t.run(r.dst, r.src, box)
	}
}

// This file has all of Transform's floating point. Each product is converted to
// float64, which stops arm64 from fusing it with a sum and rounding differently.

// A transformation maps the destination back to the source.
type transformation struct {
	style
	x, y float64 // where the source's origin lands
	u, v projection
}

// A projection gives one coordinate of the source.
type projection struct {
	perX, perY float64 // its change for each pixel of the destination
	first      float64 // where the pixels to draw start
	size       int     // how many they are
	flip       bool
}

// invert reports whether a matrix has a finite inverse, and takes that.
func (t *transformation) invert(m *[6]float64) bool {
	det := float64(m[0]*m[4]) - float64(m[1]*m[3])
	t.x, t.y = m[2], m[5]
	t.u.perX, t.u.perY, t.v.perX, t.v.perY = m[4]/det, -m[1]/det, -m[3]/det, m[0]/det
	return math.Abs(det)+math.Abs(t.x)+math.Abs(t.y)+t.u.slope()+t.v.slope() <= math.MaxFloat64
}

// slope is the most that the coordinate changes from a pixel to a neighbour.
func (p *projection) slope() float64 { return math.Abs(p.perX) + math.Abs(p.perY) }

// extent returns the part of [lo, hi) that the source may cover, by one row of the matrix.
func (t *transformation) extent(perU, perV, origin float64, lo, hi int) (from, to int) {
	corner := float64(perU*t.u.first) + float64(perV*t.v.first) + origin
	across, down := float64(perU*float64(t.u.size)), float64(perV*float64(t.v.size))
	least, most := corner+min(across, 0)+min(down, 0), corner+max(across, 0)+max(down, 0)
	return clampToInt(math.Floor(least), lo, hi), clampToInt(math.Ceil(most), lo, hi)
}

// clampToInt converts a whole number. Go leaves the result to the machine
// unless it is in range. NaN gives lo.
func clampToInt(f float64, lo, hi int) int {
	switch {
	case f >= math.MaxInt:
		return hi
	case f > math.MinInt:
		return min(max(int(f), lo), hi)
	}
	return lo
}

// The destination is cut into square cells, and each goes to fixed point from
// its own corner. So errors stay small, and do not depend on the clipping.
const (
	maxCell = 1 << 11
	// maxReach is the most that a source coordinate may change within a cell.
	maxReach = 1 << 28
	// nudge outweighs the rounding of a cell's steps, so that a point on an edge
	// is never taken to lie before it.
	nudge = 2 * maxCell
)

// run draws within a box, at whose corner dst starts.
func (t *transformation) run(dst, src plane, box image.Rectangle) {
	cell := maxCell
	for slope := max(t.u.slope(), t.v.slope()); cell > 1 && slope*float64(cell) > maxReach; {
		cell /= 2
	}
	var p patch
	p.style = t.style
	for y := box.Min.Y; y < box.Max.Y; y += p.height {
		top := y & (cell - 1)
		p.height = min(cell-top, box.Max.Y-y)
		for x := box.Min.X; x < box.Max.X; x += p.width {
			left := x & (cell - 1)
			p.width = min(cell-left, box.Max.X-x)
			cornerX, cornerY := float64(x-left)+0.5-t.x, float64(y-top)+0.5-t.y
			u, column := t.u.gradient(cornerX, cornerY, cell)
			v, row := t.v.gradient(cornerX, cornerY, cell)
			if u.limit > 0 && v.limit > 0 {
				p.dst, p.src = dst.moved(x-box.Min.X, y-box.Min.Y), src.moved(column, row)
				p.u, p.v = u.moved(left, top), v.moved(left, top)
				p.run()
			}
		}
	}
}

// runFromCopy copies the source of r first.
func (t *transformation) runFromCopy(r rect, box image.Rectangle) {
	buffer := make([]uint8, stageSize)
	if size := r.width * r.height; size > len(buffer) {
		buffer = make([]uint8, size)
	}
	j := newJob(t.style, r)
	t.run(r.dst, j.copySource(buffer), box)
}

// gradient returns the coordinate within a cell, whose first pixel lies (x, y) from
// the source's origin. It spans only the source pixels in reach of the cell,
// which start at offset, and is zero if there are none.
func (p *projection) gradient(x, y float64, cell int) (r gradient, offset int) {
	at := float64(p.perX*x) + float64(p.perY*y) - p.first
	whole := math.Floor(at)
	lo, hi := clampToInt(whole-maxReach, 0, p.size), clampToInt(whole+maxReach+2, 0, p.size)
	if lo >= hi {
		return gradient{}, 0
	}
	r.at, r.limit = fixed(at-float64(lo))+nudge, int64(hi-lo)<<gradientBits
	if cell > 1 {
		r.perX, r.perY = fixed(p.perX), fixed(p.perY)
	}
	if p.flip {
		return r.mirrored(), p.size - hi
	}
	return r, lo
}

// fixed returns the nearest number with gradientBits of fraction.
func fixed(f float64) int64 { return int64(math.RoundToEven(f * (1 << gradientBits))) }
