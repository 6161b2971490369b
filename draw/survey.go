package draw

import (
	"image"
	"image/color"
	"slices"

	"github.com/blit8/blit8/internal/quantize"
)

// A survey gathers the colours of images.
type survey struct {
	cutout
	histogram   *quantize.Histogram
	entries     int  // of the palette to come
	transparent bool // some pixel is
	buf         [4 * span]uint8
	batch       [64]uint32 // of samples, read together so that their cache misses overlap
}

func newSurvey(entries int, marker color.Color) *survey {
	return &survey{cutout: newCutout(marker), histogram: quantize.NewHistogram(entries), entries: entries}
}

// colors returns up to n colours to go with the opaque entries of fixed.
func (s *survey) colors(fixed color.Palette, n, effects int) color.Palette {
	chosen := s.histogram.Palette(opaqueEntries(fixed), n, effects)
	p := make(color.Palette, len(chosen))
	for i, c := range chosen {
		r, g, b := c.Channels()
		p[i] = color.RGBA{r, g, b, 0xff}
	}
	return p
}

// add counts every pixel for as long as the art has few colours, each of which may then
// matter. Once there are many, a sample gives as good a palette in a fraction of the time.
func (s *survey) add(m image.Image) {
	if uniform, ok := m.(*image.Uniform); ok { // whose bounds are endless
		one := image.NewRGBA64(image.Rect(0, 0, 1, 1))
		one.Set(0, 0, uniform.C)
		m = one
	}
	r := m.Bounds()
	if r.Empty() {
		return
	}
	src, pixels := s.cut(newCodedImage(m)), int64(r.Dx())*int64(r.Dy())
	step := s.step(&src, r)
	t := newTally(pixels, func(code uint32, n int64) { s.count(&src, code, n) })
	for ; r.Min.Y < r.Max.Y && (step < 2 || s.histogram.Sparse(fewColors)); r.Min.Y++ {
		for x := r.Min.X; x < r.Max.X; x += span {
			t.add(src.read(s.buf[:4*min(span, r.Max.X-x)], x, r.Min.Y))
		}
	}
	t.flush()
	if r.Empty() {
		return
	}
	s.sample(&src, r, step, func(codes []uint32) {
		for len(codes) > 0 {
			run := 1
			for run < len(codes) && codes[run] == codes[0] {
				run++
			}
			s.count(&src, codes[0], int64(run)*step)
			codes = codes[run:]
		}
	})
	// A sample could miss the only transparent pixel.
	if !s.transparent && (s.marker.A != 0 || !saysOpaque(m)) {
		s.seekTransparent(&src, r)
	}
}

const (
	fewColors       = 1024
	samplesPerEntry = 160
	sparsestSample  = 32 // pixels for each one counted, in the largest images
	baseSamples     = 16 << 10
)

// step returns how many pixels each sample may stand for. The art on a sheet that is
// mostly background needs as many samples as it would alone.
func (s *survey) step(src *codedImage, r image.Rectangle) int64 {
	stepFor := func(pixels int64) int64 {
		return 1 + pixels/(baseSamples+int64(s.entries)*samplesPerEntry+pixels/sparsestSample)
	}
	pixels := int64(r.Dx()) * int64(r.Dy())
	if stepFor(pixels) == 1 {
		return 1
	}
	probes := make([]uint32, 0, 256)
	s.sample(src, r, pixels/int64(cap(probes)-1), func(codes []uint32) {
		for _, code := range codes {
			probes = append(probes, codeOf(src.color(code)))
		}
	})
	slices.Sort(probes) // so that a majority is in the middle
	background, all := probes[len(probes)/2], int64(len(probes))
	art := int64(len(slices.DeleteFunc(probes, func(c uint32) bool { return c == background })))
	if 2*art > all {
		return stepFor(pixels)
	}
	if step := stepFor(pixels * art / all); step > 3 || 4*art > all {
		return step
	}
	return 1 // counting a background in full is quicker than sampling it so closely
}

// saysOpaque asks an image, except where seekTransparent is quicker or the method may panic.
func saysOpaque(m image.Image) bool {
	switch m := m.(type) {
	case *image.RGBA, *image.NRGBA, *image.Paletted:
		return false
	case interface{ Opaque() bool }:
		return m.Opaque()
	}
	return false
}

// count adds n pixels that have one code.
func (s *survey) count(src *codedImage, code uint32, n int64) {
	if !src.rgba || code < opaqueCode {
		if code = codeOf(src.color(code)); code == 0 {
			s.transparent = true
			return
		}
	}
	s.histogram.Add(quantize.RGB(code&^opaqueCode), n)
}

// sample reads one pixel of every step. Which one varies, or it could keep time with a pattern.
func (s *survey) sample(src *codedImage, r image.Rectangle, step int64, take func(codes []uint32)) {
	batch := &s.batch
	width, dice := int64(r.Dx()), uint32(1)
	for start, row, y := int64(0), int64(0), r.Min.Y; y < r.Max.Y; {
		n := 0
		for ; n < len(batch); n, start = n+1, start+step {
			dice = dice*1664525 + 1013904223
			at := start + int64(dice>>16)*step>>16
			for ; at-row >= width; row += width {
				y++
			}
			if y >= r.Max.Y {
				break
			}
			batch[n] = codeAt(src.read(s.buf[:4], r.Min.X+int(at-row), y), 0)
		}
		take(batch[:n])
	}
}

func (s *survey) seekTransparent(src *codedImage, r image.Rectangle) {
	for y := r.Min.Y; y < r.Max.Y && !s.transparent; y++ {
		for x := r.Min.X; x < r.Max.X; x += span {
			codes := src.read(s.buf[:4*min(span, r.Max.X-x)], x, y)
			if src.rgba {
				s.transparent = s.transparent || commonAlphaBits(codes) < 0x80
				continue
			}
			for i := range len(codes) / 4 {
				s.transparent = s.transparent || src.color(codeAt(codes, i)).A == 0
			}
		}
	}
}
