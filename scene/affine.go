package scene

import (
	"fmt"
	"image"
	"math"

	"github.com/blit8/blit8"
)

// An affineLayer draws a layer that has matrices. Each row of the frame is a
// line across the layer, along which every item is sampled.
type affineLayer struct {
	items drawList // in one band, whose view is all that the lines cross
	lines []line   // by row of the frame's view
}

// A line is where a row's pixels lie: pixel i at (u + i×du, v + i×dv), with 16
// bits of fraction. Nothing after it is floating point.
type line struct {
	u, v, du, dv int64
	blank        bool
}

const (
	fractionBits = 16
	// Steps must fit the arguments of SampleSpan, and so must a source's sides.
	maxStep = 1<<15 - 1
	// maxAffine bounds coordinates on both sides of a matrix.
	maxAffine = 1 << 27
)

// newLine returns the line for some pixels of row y, from x on.
func newLine(m *[6]float64, x, y, pixels int) line {
	if *m == [6]float64{} {
		return line{blank: true}
	}
	// Each goes to fixed point at x = 0, so that no pixel depends on the view.
	axis := func(perX, perY, origin float64) (start, step int64) {
		// The conversions forbid fused multiplication, which rounds otherwise.
		zero := float64(perX*0.5) + float64(perY*(float64(y)+0.5)) + origin
		if !(math.Abs(perX) <= maxStep && math.Abs(zero)+math.Abs(perX)*math.Abs(float64(x)) <= 4*maxAffine*maxStep && max(x, -x, y, -y, pixels) <= maxAffine) {
			panic(matrixError(*m, y))
		}
		step = int64(math.RoundToEven(perX * (1 << fractionBits)))
		start = int64(math.Floor(zero*(1<<fractionBits))) + int64(x)*step
		if end := start + int64(pixels)*step; max(start, -start, end, -end) > maxAffine<<fractionBits {
			panic(matrixError(*m, y))
		}
		return start, step
	}
	var n line
	n.u, n.du = axis(m[0], m[1], m[2])
	n.v, n.dv = axis(m[3], m[4], m[5])
	return n
}

func matrixError(m [6]float64, y int) string {
	return fmt.Sprintf("scene: the matrix %v of row %d must be finite, step by at most %d, and keep within ±%d", m, y, maxStep, maxAffine)
}

// from returns the line without its first pixels, and measured from a point.
func (n *line) from(pixel int, origin image.Point) (u, v int64) {
	return n.u + int64(pixel)*n.du - int64(origin.X)<<fractionBits, n.v + int64(pixel)*n.dv - int64(origin.Y)<<fractionBits
}

// bounds returns the part of the layer that a span of the line crosses.
func (n *line) bounds(s span) image.Rectangle {
	u0, v0 := n.from(s.lo, image.Point{})
	u1, v1 := n.from(s.hi-1, image.Point{})
	return image.Rectangle{
		image.Pt(int(min(u0, u1)>>fractionBits), int(min(v0, v1)>>fractionBits)),
		image.Pt(int(max(u0, u1)>>fractionBits)+1, int(max(v0, v1)>>fractionBits)+1),
	}
}

// A span is the pixels [lo, hi) of a row, counted from the view's edge.
type span struct{ lo, hi int }

func (s span) empty() bool { return s.lo >= s.hi }

// within returns the part of s in which start + i×step lies in pixels [from, to).
func (s span) within(start, step int64, from, to int) span {
	least, most := int64(from)<<fractionBits-start, int64(to)<<fractionBits-1-start
	if step < 0 {
		step, least, most = -step, -most, -least
	}
	first, last := int64(s.lo)*step, int64(s.hi-1)*step
	if s.empty() || last < least || first > most {
		return span{}
	}
	if first < least {
		s.lo = int((least + step - 1) / step)
	}
	if last > most {
		s.hi = int(most/step) + 1
	}
	return s
}

func (a *affineLayer) collect(f *frame, l *Layer) {
	var view image.Rectangle
	a.lines = resize(a.lines, f.view.Dy())
	everyRow := true
	for i := range a.lines {
		x, y := f.view.Min.X, f.view.Min.Y+i
		if len(l.RowScroll) > 0 {
			offset := *repeated(l.RowScroll, y)
			checkRowScroll(offset)
			x += offset
		}
		if a.lines[i] = newLine(repeated(l.Affine, y), x, y, f.view.Dx()); a.lines[i].blank {
			everyRow = false
		} else {
			view = view.Union(a.lines[i].bounds(span{0, f.view.Dx()}))
		}
	}
	a.items.start(f, view, max(view.Dy(), 1))
	if l.collectItems(&a.items); len(a.items.stamps) == 0 || view.Empty() {
		return
	}
	if a.items.covered && everyRow {
		f.cover()
	}
	f.needs.layer, f.needs.affine = max(f.needs.layer, scratchPixels), true
	f.addDrawer(a, image.Point{}, f.view, blit8.Options{})
}

// A sampling is one entry of an affine layer, on its way to one band.
type sampling struct {
	dst   image.Paletted // with its corner at (0, 0)
	lines []line         // by row of dst
	spans []span         // of each line, where the entry is

	*style
	stamp  []blit8.Stamp // just one
	worker *worker
}

func (a *affineLayer) draw(dst image.Paletted, _ image.Point, _ *blit8.Options, w *worker) {
	top, size := dst.Rect.Min.Y-a.items.frame.view.Min.Y, dst.Rect.Size()
	dst.Rect = image.Rectangle{Max: size}
	s := sampling{dst: dst, lines: a.lines[top:][:size.Y], spans: w.spans[:size.Y], worker: w}
	for i := range a.items.stamps {
		s.style, s.stamp = &a.items.styles[a.items.styleOf[i]], a.items.stamps[i:i+1]
		area, source := s.stamp[0].Rect, image.Rectangle{}
		if s.drawer == nil {
			area, source = s.spriteArea(&s.stamp[0])
		}
		switch {
		case !s.findSpans(area.Intersect(a.items.view)):
		case s.drawer == nil && s.packed == nil && max(source.Dx(), source.Dy()) <= maxStep:
			o, part := s.options, blit8.View(s.image, source)
			o.FlipX, o.FlipY = s.stamp[0].FlipX, s.stamp[0].FlipY
			s.sample(dst.Rect, &part, area.Min, &o)
		default:
			s.drawBlock(dst.Rect)
		}
	}
}

// findSpans sets where the lines cross an area, and reports whether any does.
func (s *sampling) findSpans(area image.Rectangle) (found bool) {
	if area.Empty() {
		return false
	}
	for y := range s.lines {
		n := &s.lines[y]
		if s.spans[y] = (span{}); !n.blank {
			s.spans[y] = span{0, s.dst.Rect.Dx()}.within(n.u, n.du, area.Min.X, area.Max.X).within(n.v, n.dv, area.Min.Y, area.Max.Y)
			found = found || !s.spans[y].empty()
		}
	}
	return found
}

// span returns the entry's part of one row of a block.
func (s *sampling) span(block image.Rectangle, y int) span {
	return span{max(s.spans[y].lo, block.Min.X), min(s.spans[y].hi, block.Max.X)}
}

func (s *sampling) row(y int, part span) []uint8 { return s.dst.Pix[y*s.dst.Stride:][part.lo:part.hi] }

// sample draws a block from an image that has its corner at a point of the layer, and repeats.
func (s *sampling) sample(block image.Rectangle, src *image.Paletted, corner image.Point, o *blit8.Options) {
	width, height := int64(src.Rect.Dx())<<fractionBits, int64(src.Rect.Dy())<<fractionBits
	for y := block.Min.Y; y < block.Max.Y; y++ {
		if n, part := &s.lines[y], s.span(block, y); !part.empty() {
			u, v := n.from(part.lo, corner)
			if max(u, v) > math.MaxInt32 {
				u, v = u%width, v%height
			}
			blit8.SampleSpan(s.row(y, part), src, int32(u), int32(v), int32(n.du), int32(n.dv), o)
		}
	}
}

// drawBlock draws an entry that is not an image. It halves the block until the
// part of the layer that it shows is small enough to be worth drawing whole.
func (s *sampling) drawBlock(block image.Rectangle) {
	var shown, used image.Rectangle
	pixels := 0
	for y := block.Min.Y; y < block.Max.Y; y++ {
		if part := s.span(block, y); !part.empty() {
			shown, used = shown.Union(s.lines[y].bounds(part)), used.Union(image.Rect(part.lo, y, part.hi, y+1))
			pixels += part.hi - part.lo
		}
	}
	if pixels == 0 {
		return
	}
	if m, ok := s.drawer.(*shownMap); ok {
		if s.tryTiles(m, used, shown, pixels) {
			return
		}
	} else if pixels <= maxVisits && worthDrawing(shown, pixels, 256) {
		s.drawInPlace(used, shown)
		return
	}
	first, second := used, used
	if used.Dx() > 2*used.Dy() || used.Dy() == 1 { // long spans are faster
		first.Max.X -= used.Dx() / 2
		second.Min.X = first.Max.X
	} else {
		first.Max.Y -= used.Dy() / 2
		second.Min.Y = first.Max.Y
	}
	s.drawBlock(first)
	s.drawBlock(second)
}

// worthDrawing reports whether a part of a layer fits the scratch, and has at
// most some number of pixels for each that is sampled from it.
func worthDrawing(shown image.Rectangle, samples, each int) bool {
	area := int64(shown.Dx()) * int64(shown.Dy())
	return area <= min(scratchPixels-vectorSize, int64(each)*int64(samples)) && max(shown.Dx(), shown.Dy()) <= maxStep
}

// A visit pairs a pixel of the frame with the one of the scratch that it shows.
type visit struct{ frame, scratch int }

const maxVisits = 1 << 13

// drawInPlace works for any entry, even one that reads what is under it. It puts
// each pixel of a block where it lies in the layer, draws the entry over them, and
// takes them back. Different pixels that lie in one place take turns.
func (s *sampling) drawInPlace(block, shown image.Rectangle) {
	scratch := image.Paletted{Pix: s.worker.layerScratch, Stride: shown.Dx(), Rect: shown}
	frame, waiting := s.dst.Pix, s.worker.visits[:0]
	for y := block.Min.Y; y < block.Max.Y; y++ {
		n, part := &s.lines[y], s.span(block, y)
		u, v := n.from(part.lo, shown.Min)
		for x := part.lo; x < part.hi; x, u, v = x+1, u+n.du, v+n.dv {
			waiting = append(waiting, visit{y*s.dst.Stride + x, int(v>>fractionBits)*scratch.Stride + int(u>>fractionBits)})
		}
	}
	for len(waiting) > 0 {
		for _, p := range waiting {
			scratch.Pix[p.scratch] = frame[p.frame]
		}
		later := 0
		for i, p := range waiting {
			if scratch.Pix[p.scratch] != frame[p.frame] {
				waiting[i], waiting[later] = waiting[later], p
				later++
			}
		}
		s.style.draw(&scratch, s.stamp, s.worker)
		for _, p := range waiting[later:] {
			frame[p.frame] = scratch.Pix[p.scratch]
		}
		waiting = waiting[:later]
	}
}
