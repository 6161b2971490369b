package fuzz

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"sync"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
	"github.com/blit8/blit8/tables"
)

// A ladder is a table for each level, with their prepared form.
type ladder struct {
	name    string
	entries []*[256][256]uint8
	levels  *blit8.Levels
}

func newLadder(name string, n int, table func(level int) *[256][256]uint8) *ladder {
	l := &ladder{name: fmt.Sprint(n, " levels of ", name)}
	for level := range n + 1 {
		l.entries = append(l.entries, table(level))
	}
	l.levels = blit8.NewLevels(n, func(level int) *[256][256]uint8 { return l.entries[level] })
	return l
}

func (l *ladder) String() string { return l.name }

// paint is the oracle of one pixel.
func (l *ladder) paint(r rule, s, alpha, d uint8) uint8 {
	solid, keyed := len(l.entries)-1, s
	if r.lateKey && r.remap != nil {
		keyed = r.remap[s]
	}
	switch level := int(math.Round(float64(alpha) / 255 * float64(solid))); {
	case level == 0 || int(keyed) == r.key:
		return d
	case level == solid:
		return r.paint(s, d)
	default:
		return l.entries[level][r.paint(s, d)][d]
	}
}

func defaultLadder(n int, keyed bool) *ladder {
	p := tables.DefaultPalette()
	if keyed {
		c := p[tables.DefaultKey].(color.RGBA)
		p[tables.DefaultKey] = color.NRGBA{c.R, c.G, c.B, 0} // without its colour, the palette would not be the default one
	}
	b, _ := tables.NewBuilder(p)
	return newLadder(fmt.Sprint("the default palette, keyed ", keyed), n, func(level int) *[256][256]uint8 { return b.Alpha(level, n) })
}

func noisyLadder(n int) *ladder {
	noise := roll(uint64(n)).bytes(1<<16 + 3*n)
	return newLadder("noise", n, func(level int) *[256][256]uint8 { return (*[256][256]uint8)(asRows(noise[3*level:])) })
}

var ladders = sync.OnceValue(func() []*ladder {
	return []*ladder{
		noisyLadder(16), defaultLadder(16, false), defaultLadder(12, true), defaultLadder(32, true),
		noisyLadder(1), noisyLadder(5), noisyLadder(256),
	}
})

func (d dice) ladder() *ladder { return ladders()[d.IntN(len(ladders()))] }

var twoLevels = sync.OnceValue(func() *blit8.Levels { return noisyLadder(2).levels })

func asAlpha(m *image.Paletted) *image.Alpha {
	if m == nil {
		return nil
	}
	return &image.Alpha{Pix: m.Pix, Stride: m.Stride, Rect: m.Rect}
}

// cover returns an alpha plane with runs that are clear, solid, nearly so, or anything.
func (d dice) cover(min image.Point, width, height int) *image.Paletted {
	m := d.image(min, width, height, 255*d.IntN(2))
	switch d.IntN(4) {
	case 0:
		m.Pix = d.bytes(len(m.Pix))
	case 1, 2:
		for i, other := range d.sprite(len(m.Pix), 0) {
			if other == 0 {
				m.Pix[i] = 255 * uint8(i/90%2)
			}
		}
	}
	return m
}

// A softSource is what a soft draw reads: for each axis, the offsets from a
// plane's corner that land on the destination's pixels, or -1.
type softSource struct {
	*image.Paletted
	xs, ys []int
}

func (s softSource) at(x, y int) (value uint8, ok bool) {
	if s.xs[x] < 0 || s.ys[y] < 0 {
		return 0, false
	}
	return s.Pix[s.ys[y]*s.Stride+s.xs[x]], true
}

func oracleDrawSoft(dst *image.Paletted, dp image.Point, src *image.Paletted, sr image.Rectangle, alpha *image.Paletted, l *ladder, r rule) {
	x := axis{dp.X, minus(exact(sr.Max.X), exact(sr.Min.X)), sr.Min.X, sr.Max.X, r.flipX}
	y := axis{dp.Y, minus(exact(sr.Max.Y), exact(sr.Min.Y)), sr.Min.Y, sr.Max.Y, r.flipY}
	read := func(m *image.Paletted) softSource {
		return softSource{over(m, slices.Clone(m.Pix)),
			x.sources(dst.Rect.Min.X, dst.Rect.Max.X, m.Rect.Min.X, m.Rect.Max.X),
			y.sources(dst.Rect.Min.Y, dst.Rect.Max.Y, m.Rect.Min.Y, m.Rect.Max.Y)}
	}
	pixels, cover := read(src), read(alpha)
	for y := range dst.Rect.Dy() {
		for x := range dst.Rect.Dx() {
			s, inSource := pixels.at(x, y)
			if a, inCover := cover.at(x, y); inSource && inCover {
				d := &dst.Pix[y*dst.Stride+x]
				*d = l.paint(r, s, a, *d)
			}
		}
	}
}

func oracleFillSoft(dst *image.Paletted, area image.Rectangle, index uint8, alpha *image.Paletted, ap image.Point, l *ladder, r rule) {
	offsets := func(dstMin, dstMax, from, to, place, lo, hi int, flip bool) (all []int) {
		for d := dstMin; d < dstMax; d++ {
			along := minus(exact(d), exact(from))
			if flip {
				along = minus(minus(exact(to), exact(1)), exact(d))
			}
			at := along.Add(along, exact(place))
			if all = append(all, -1); from <= d && d < to && at.Cmp(exact(lo)) >= 0 && at.Cmp(exact(hi)) < 0 {
				all[len(all)-1] = int(at.Int64()) - lo
			}
		}
		return all
	}
	cover := softSource{over(alpha, slices.Clone(alpha.Pix)),
		offsets(dst.Rect.Min.X, dst.Rect.Max.X, area.Min.X, area.Max.X, ap.X, alpha.Rect.Min.X, alpha.Rect.Max.X, r.flipX),
		offsets(dst.Rect.Min.Y, dst.Rect.Max.Y, area.Min.Y, area.Max.Y, ap.Y, alpha.Rect.Min.Y, alpha.Rect.Max.Y, r.flipY)}
	for y := range dst.Rect.Dy() {
		for x := range dst.Rect.Dx() {
			if a, ok := cover.at(x, y); ok {
				d := &dst.Pix[y*dst.Stride+x]
				*d = l.paint(r, index, a, *d)
			}
		}
	}
}

func FuzzDrawSoft(f *testing.F) {
	fuzzRules(f, func(t *testing.T, d dice, r rule, width, height int) {
		src, l := d.image(d.corner(), width, height, r.key), d.ladder()
		alpha := d.cover(src.Rect.Min.Add(image.Pt(d.IntN(3), d.IntN(3))), max(0, width-d.IntN(4)), height)
		dst, dp := d.target(width, height)
		sr, want := d.around(src.Rect), bytes.Clone(dst.Pix)
		oracleDrawSoft(over(dst, want), dp, src, sr, alpha, l, r)
		agree(t, dst.Pix, want, func(pix []byte, tier kernels.Tier) {
			blit8.DrawSoft(over(dst, pix), dp, src, sr, asAlpha(alpha), l.levels, r.options(tier))
		}, dst.Rect, dp, src.Rect, sr, alpha.Rect, l, r)
	})
}

func FuzzFillSoft(f *testing.F) {
	fuzzRules(f, func(t *testing.T, d dice, r rule, width, height int) {
		dst, l := d.image(d.corner(), width, height, 0), d.ladder()
		alpha, ap := d.target(width, height)
		area, want, index := d.around(dst.Rect), bytes.Clone(dst.Pix), [...]uint8{d.byte(), d.byte(), uint8(r.key)}[d.IntN(3)]
		oracleFillSoft(over(dst, want), area, index, alpha, ap, l, r)
		agree(t, dst.Pix, want, func(pix []byte, tier kernels.Tier) {
			blit8.FillSoft(over(dst, pix), area, index, asAlpha(alpha), ap, l.levels, r.options(tier))
		}, dst.Rect, area, alpha.Rect, ap, l, r)
	})
}

// FuzzSoftOverlapping lays all three images over one buffer.
func FuzzSoftOverlapping(f *testing.F) {
	fuzzRules(f, func(t *testing.T, d dice, r rule, width, height int) {
		m, l, fills := d.image(image.Point{}, width/2, height/2, 0), d.ladder(), d.flip()
		reach := 1 + d.IntN(1+m.Stride<<d.IntN(8))
		before, dstAt, srcAt, alphaAt := d.bytes(len(m.Pix)+reach), d.IntN(reach), d.IntN(reach), d.IntN(reach)
		want := bytes.Clone(before)
		if fills {
			oracleFillSoft(over(m, want[dstAt:]), m.Rect, 9, over(m, want[alphaAt:]), image.Point{}, l, r)
		} else {
			oracleDrawSoft(over(m, want[dstAt:]), image.Point{}, over(m, want[srcAt:]), m.Rect, over(m, want[alphaAt:]), l, r)
		}
		agree(t, before, want, func(pix []byte, tier kernels.Tier) {
			if dst, alpha := over(m, pix[dstAt:]), asAlpha(over(m, pix[alphaAt:])); fills {
				blit8.FillSoft(dst, m.Rect, 9, alpha, image.Point{}, l.levels, r.options(tier))
			} else {
				blit8.DrawSoft(dst, image.Point{}, over(m, pix[srcAt:]), m.Rect, alpha, l.levels, r.options(tier))
			}
		}, m.Rect, fills, dstAt, srcAt, alphaAt, l, r)
	})
}

func TestSweepSoft(t *testing.T) {
	fence := newFences(t).src
	sweepRules(t, 2*optionCombinations, func(f fences, d dice, r rule, width int) {
		dst, src := d.pair(width, d.sweepHeight(), r.key)
		alpha, l, index := d.cover(image.Point{}, width, dst.Rect.Dy()), d.ladder(), d.byte()
		fenced := func(atEnd bool) *image.Alpha { return asAlpha(over(alpha, fence.Copy(alpha.Pix, atEnd))) }
		drawn, filled := bytes.Clone(dst.Pix), bytes.Clone(dst.Pix)
		oracleDrawSoft(over(dst, drawn), image.Point{}, src, src.Rect, alpha, l, r)
		f.check(t, dst.Pix, drawn, src.Pix, func(dstPix, srcPix []byte, atEnd bool, tier kernels.Tier) {
			blit8.DrawSoft(over(dst, dstPix), image.Point{}, over(src, srcPix), src.Rect, fenced(atEnd), l.levels, f.options(r, atEnd, tier))
		}, "draw", src.Rect, l, r)
		oracleFillSoft(over(dst, filled), dst.Rect, index, alpha, image.Point{}, l, r)
		f.check(t, dst.Pix, filled, nil, func(pix, _ []byte, atEnd bool, tier kernels.Tier) {
			blit8.FillSoft(over(dst, pix), dst.Rect, index, fenced(atEnd), image.Point{}, l.levels, f.options(r, atEnd, tier))
		}, "fill", dst.Rect, l, r)
	})
}

// checkWholeSoft draws all of src through alpha onto a copy of dst, on every tier.
func checkWholeSoft(t *testing.T, dst, src, alpha *image.Paletted, l *ladder, r rule) {
	t.Helper()
	want := bytes.Clone(dst.Pix)
	oracleDrawSoft(over(dst, want), image.Point{}, src, src.Rect, alpha, l, r)
	agree(t, dst.Pix, want, func(pix []byte, tier kernels.Tier) {
		blit8.DrawSoft(over(dst, pix), image.Point{}, src, src.Rect, asAlpha(alpha), l.levels, r.options(tier))
	}, src.Rect, l, r)
}

// The low bits of a weight seldom change a pixel, so a narrow kernel needs many rows to show them.
func TestEverySoftKernelWeighsExactly(t *testing.T) {
	d := roll(4)
	for _, l := range []*ladder{defaultLadder(10, false), defaultLadder(12, true), defaultLadder(16, true), defaultLadder(32, false)} {
		for _, width := range []int{3, 7, 8, 15, 16, 31, 32, 63, 64} {
			dst, src := d.pair(width, 4000/width, 7)
			alpha := over(dst, d.bytes(len(dst.Pix)))
			for _, r := range []rule{{key: -1}, {key: 7}, {key: -1, flipX: true}, {key: 7, flipX: true}} {
				checkWholeSoft(t, dst, src, alpha, l, r)
			}
			want, index, corner := bytes.Clone(dst.Pix), d.byte()|0xc0, alpha.Rect.Min // one of the top two reds
			oracleFillSoft(over(dst, want), dst.Rect, index, alpha, corner, l, rule{key: -1})
			agree(t, dst.Pix, want, func(pix []byte, tier kernels.Tier) {
				blit8.FillSoft(over(dst, pix), dst.Rect, index, asAlpha(alpha), corner, l.levels, &blit8.Options{Tier: tier})
			}, "fill", width, l)
		}
	}
}

// Every alpha meets every pair of values of each field, in a job that is cut into pieces.
func TestSoftGivesTheDefaultPalettesTables(t *testing.T) {
	t.Parallel()
	area := image.Rect(0, 0, 600, 256)
	dst, src, alpha := image.NewPaletted(area, nil), image.NewPaletted(area, nil), image.NewPaletted(area, nil)
	for i := range dst.Pix {
		x, y := i%area.Dx(), i/area.Dx()
		spread := func(v, turn int) uint8 { return uint8(v%8<<5 | (v+turn)%4<<3 | (v+turn)%8) }
		dst.Pix[i], src.Pix[i], alpha.Pix[i] = spread(x, x/64), spread(x/8, x/64*3), uint8(y)
	}
	counts := []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 24, 32, 64}
	if testing.Short() {
		counts = []int{12, 16, 32}
	}
	check := func(l *ladder) { checkWholeSoft(t, dst, src, alpha, l, rule{key: -1}) }
	for _, n := range counts {
		check(defaultLadder(n, false))
		check(defaultLadder(n, true))
	}
	for _, level := range []int{1, 8, 15} {
		near := defaultLadder(16, false).entries
		near[level][src.Pix[77]][dst.Pix[77]]++
		check(newLadder("the default palette, but for one entry", 16, func(level int) *[256][256]uint8 { return near[level] }))
	}
}

func TestBadLevelsPanic(t *testing.T) {
	src, none := image.NewPaletted(square, nil), func(int) *[256][256]uint8 { return nil }
	for want, call := range map[string]func(m *image.Paletted){
		"1 to 256 levels, not 0":      func(*image.Paletted) { blit8.NewLevels(0, none) },
		"1 to 256 levels, not 257":    func(*image.Paletted) { blit8.NewLevels(257, none) },
		"the table of level 0 is nil": func(*image.Paletted) { blit8.NewLevels(1, none) },
		"level 3 is not from 0 to 2":  func(*image.Paletted) { twoLevels().Blend(3) },
		"not made by NewLevels":       func(m *image.Paletted) { blit8.DrawSoft(m, image.Point{}, src, square, asAlpha(src), nil, nil) },
		"Levels were not made": func(m *image.Paletted) {
			blit8.FillSoft(m, square, 0, asAlpha(src), image.Point{}, new(blit8.Levels), nil)
		},
	} {
		refuses(t, want, call)
	}
}
