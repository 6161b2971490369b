package blit8

import (
	"image"
	"math"
	"math/bits"
	"sort"
	"unsafe"

	"github.com/blit8/blit8/kernels"
)

// Stretch draws the part of src within sr so that it fills dr, at any size.
// Each destination pixel shows the source pixel under its centre, and flips
// mirror that result. In all else it is like [Draw]: clipping moves no pixel.
// It allocates only if src and dst lie in the same range of memory.
func Stretch(dst *image.Paletted, dr image.Rectangle, src *image.Paletted, sr image.Rectangle, o *Options) {
	if o == nil {
		o = &opaqueCopy
	}
	check("dst", dst)
	check("src", src)
	j := job{op: o.operation(), tier: resolve(o.Tier), key: o.Key, remap: o.Remap, tables: unsafe.Pointer(o.Blend)}
	if dr.Empty() || sr.Empty() {
		return
	}
	across, down := scaling{uint(sr.Dx()), uint(dr.Dx())}, scaling{uint(sr.Dy()), uint(dr.Dy())}
	xs := across.landing(readable(dr.Min.X, dr.Max.X, dst.Rect.Min.X, dst.Rect.Max.X, o.FlipX), within(sr.Min.X, src.Rect.Min.X, src.Rect.Max.X))
	ys := down.landing(readable(dr.Min.Y, dr.Max.Y, dst.Rect.Min.Y, dst.Rect.Max.Y, o.FlipY), within(sr.Min.Y, src.Rect.Min.Y, src.Rect.Max.Y))
	if xs.empty() || ys.empty() {
		return
	}
	x, y := across.walk(xs.lo), down.walk(ys.lo)
	j.dst, j.dstStride = pixelAt(dst, xs.lowest(dr.Min.X, dr.Max.X, o.FlipX), ys.lowest(dr.Min.Y, dr.Max.Y, o.FlipY)), dst.Stride
	j.src, j.srcStride = pixelAt(src, sr.Min.X+x.at, sr.Min.Y+y.at), src.Stride
	j.width, j.height = across.walk(xs.hi-1).at-x.at+1, down.walk(ys.hi-1).at-y.at+1
	if j.mayOverlapScaled(xs.size(), ys.size()) {
		j = j.detached(make([]uint8, j.width*j.height))
	}
	if o.FlipY {
		j.dst, j.dstStride = bottomUp(j.dst, j.dstStride, ys.size())
	}
	x.at, y.at = 0, 0
	j.runStretched(x, y, xs.size(), ys.size())
}

// A scaling spreads from source pixels over to destination pixels.
type scaling struct{ from, to uint }

// walk returns a walk that stands at a destination offset.
func (s scaling) walk(offset uint) walk {
	high, low := bits.Mul(offset, s.from)
	low, carry := bits.Add(low, s.from/2, 0)
	at, fraction := bits.Div(high+carry, low, s.to)
	return walk{at: int(at), room: s.to - 1 - fraction, whole: int(s.from / s.to), part: s.from % s.to, of: s.to}
}

// landing returns those destination offsets whose source offsets are in sources.
func (s scaling) landing(offsets, sources interval) interval {
	if offsets.empty() || sources.lo == 0 && sources.hi >= s.from {
		return offsets
	}
	reaching := func(source uint) uint {
		return offsets.lo + uint(sort.Search(offsets.size(), func(i int) bool { return uint(s.walk(offsets.lo+uint(i)).at) >= source }))
	}
	return interval{reaching(sources.lo), reaching(sources.hi)}
}

// A walk steps through the source offsets of consecutive destination pixels,
// exactly and without dividing.
type walk struct {
	at       int
	room     uint // how far the fraction can grow before it carries
	whole    int  // a step is whole + part/of
	part, of uint
}

// next returns the current offset and steps on.
func (w *walk) next() int {
	at := w.at
	room, carry := bits.Sub(w.room, w.part, 0)
	w.at, w.room = at+w.whole+int(carry), room+w.of&-carry
	return at
}

// A strip is as many destination columns as are resampled together.
type strip struct {
	width    int
	count    int // of columns; zero if pure Go resamples
	columns  [16]column
	controls [8 * maxVector]uint8
	offsets  [96]int // for pure Go, the source offset of each pixel
}

// runStretched resamples the source into a buffer, a band of a strip at a time,
// and runs the job on each. The job comes with the size of its source, and the
// walks start at that source's first pixel.
func (j job) runStretched(x, y walk, width, height int) {
	srcWidth := j.width
	j.width, j.height = width, height
	// Clearing this is much of a small sprite's time, so it is small and in one piece.
	var scratch struct {
		strip
		rows   [32]int
		stage  [2048]uint8
		narrow [32][16]uint8
	}
	s, rows, stage, narrow := &scratch.strip, &scratch.rows, &scratch.stage, &scratch.narrow
	shuffler := j.tier
	if window, _ := shuffleSizes(shuffler); srcWidth < window {
		shuffler = min(shuffler, kernels.AVX2)
	}
	window, vector := shuffleSizes(shuffler)

	for left := 0; left < j.width; left += s.width {
		x = s.plan(x, min(j.width-left, 256), max(srcWidth, window), window, vector)
		stride, down := s.width+vector, y // the last column stores a whole vector
		band := min(len(stage)/stride, len(rows))
		for top := 0; top < j.height; top += band {
			r := resampling{
				dst: start(stage[:]), dstStride: stride, repeat: 1, src: j.src,
				rows: rows[:min(band, j.height-top)], columns: s.columns[:s.count], controls: start(s.controls[:]),
			}
			for i := range r.rows {
				rows[i] = down.next() * j.srcStride
				if raceEnabled {
					raceRead(bytesAt(j.src, rows[i], srcWidth))
				}
				if srcWidth < window { // a window would read past the row
					copy(narrow[i][:], bytesAt(j.src, rows[i], srcWidth))
					r.src, rows[i] = start(narrow[:]), i*len(narrow[i])
				}
			}
			if s.count > 0 {
				r.run(shuffler)
			} else {
				r.pickGeneric(s.offsets[:s.width])
			}
			piece := j.showing(left, top, s.width, len(r.rows))
			piece.src, piece.srcStride = r.dst, stride
			piece.run()
		}
	}
}

// plan lays out up to width destination columns, and returns the walk that
// continues after them. Each column takes as many pixels as its window holds.
func (s *strip) plan(x walk, width, srcWidth, window, vector int) walk {
	s.width, s.count = 0, 0
	// When few pixels share a window, picking them one by one is faster.
	if uint(x.whole) >= uint(window/2) || uint64(srcWidth) > math.MaxUint32 {
		for ; s.width < min(width, len(s.offsets)); s.width++ {
			s.offsets[s.width] = x.next()
		}
		return x
	}
	for ; s.width < width && s.count < min(len(s.columns), len(s.controls)/vector); s.count++ {
		first, control := min(x.at, srcWidth-window), s.count*vector
		s.columns[s.count] = column{src: uint32(first), dst: uint16(s.width), control: uint16(control)}
		for end := min(s.width+vector, width); s.width < end && x.at-first < window; s.width++ {
			s.controls[control] = uint8(x.next() - first)
			control++
		}
	}
	return x
}
