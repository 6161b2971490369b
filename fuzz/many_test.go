package fuzz

import (
	"bytes"
	"image"
	"slices"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/kernels"
)

// stamps returns runs of one size and flip, which pile up on each other. Some
// cross an edge of either image, or lie at the limits of int.
func (d dice) stamps(dst, src image.Rectangle, widest int) (stamps []blit8.Stamp) {
	for range 1 + d.IntN(4) {
		size := image.Pt([...]int{4, 8, 16, d.IntN(widest + 1), widest}[d.IntN(5)], d.IntN(1<<d.IntN(6)+1))
		flipX, wild := d.flip(), d.IntN(4) == 0
		for range 1 + d.IntN(1<<d.IntN(7)) {
			inside := func(r image.Rectangle) image.Point {
				return r.Min.Add(image.Pt(d.IntN(max(r.Dx()-size.X, 0)+1), d.IntN(max(r.Dy()-size.Y, 0)+1)))
			}
			s := blit8.Stamp{At: inside(dst), Rect: image.Rectangle{Max: size}.Add(inside(src)), FlipX: flipX, FlipY: d.flip()}
			if wild && d.flip() {
				s.At, s.Rect, s.FlipX = d.around(dst).Min, d.around(src).Canon(), d.flip()
			}
			stamps = append(stamps, s)
		}
	}
	return stamps
}

func oracleMany(dst, src *image.Paletted, stamps []blit8.Stamp, r rule) {
	for _, s := range stamps {
		own := r
		own.flipX, own.flipY = r.flipX != s.FlipX, r.flipY != s.FlipY
		if size := s.Rect.Size(); s.Rect.In(src.Rect) && s.At.In(dst.Rect) && size.X <= dst.Rect.Max.X-s.At.X && size.Y <= dst.Rect.Max.Y-s.At.Y {
			to := image.Rectangle{s.At, s.At.Add(size)}
			oracleWhole(dst.SubImage(to).(*image.Paletted), src.SubImage(s.Rect).(*image.Paletted), own)
		} else {
			oracleDraw(dst, s.At, src, s.Rect, own)
		}
	}
}

// FuzzDrawMany sometimes takes the sprites from the destination itself.
func FuzzDrawMany(f *testing.F) {
	fuzzRules(f, func(t *testing.T, d dice, r rule, width, height int) {
		dst, src := d.image(d.corner(), width%90, height, 0), d.image(d.corner(), d.IntN(90), d.IntN(70), r.key)
		d.shrink(r, dst.Pix, src.Pix)
		source := func([]byte) *image.Paletted { return src }
		if d.IntN(8) == 0 {
			source = func(pix []byte) *image.Paletted { return over(dst, pix) }
		}
		want := bytes.Clone(dst.Pix)
		stamps := d.stamps(dst.Rect, source(want).Rect, 80)
		oracleMany(over(dst, want), source(want), stamps, r)
		agree(t, dst.Pix, want, func(pix []byte, tier kernels.Tier) {
			blit8.DrawMany(over(dst, pix), source(pix), stamps, r.options(tier))
		}, dst.Rect, src.Rect, r)
	})
}

// rects returns specks, larger rectangles and extreme ones, in and around bounds.
func (d dice) rects(bounds image.Rectangle) (rects []image.Rectangle) {
	largest := [...]int{3, 4, 9, 80}[d.IntN(4)]
	for range d.IntN(100) {
		r := d.around(bounds)
		if d.IntN(8) > 0 {
			r.Max = r.Min.Add(image.Pt(d.IntN(largest+1), d.IntN(largest+1)))
		}
		rects = append(rects, r)
	}
	return rects
}

func FuzzFillMany(f *testing.F) {
	fuzzRules(f, func(t *testing.T, d dice, r rule, width, height int) {
		dst, index := d.image(d.corner(), width%100, height%50, 0), uint8(d.key())
		rects, want := d.rects(dst.Rect), bytes.Clone(dst.Pix)
		for _, area := range rects {
			oracleFill(over(dst, want), area, index, r)
		}
		agree(t, dst.Pix, want, func(pix []byte, tier kernels.Tier) {
			blit8.FillMany(over(dst, pix), rects, index, r.options(tier))
		}, dst.Rect, index, r)
	})
}

func TestSweepMany(t *testing.T) {
	sweepRules(t, 2*optionCombinations, func(f fences, d dice, _ rule, width int) {
		if width <= 70 {
			checkMany(t, f, d, d.rule(d.IntN(ruleCount())), width)
		}
	})
}

// Each kernel has its own loop over rectangles, and random rules miss those that take only one width.
func TestEveryKernelTakesABatch(t *testing.T) {
	f, d := newFences(t), roll(2)
	for n := range ruleCount() {
		if n&flippedY != 0 { // it chooses no kernel
			continue
		}
		for _, width := range op.ClassStarts[:op.Class(op.FrameWidth)] {
			r := d.rule(n)
			checkMany(t, f, d, r, width)
			if r.lateKey = !r.lateKey; n&keyed != 0 && n&remapped != 0 {
				checkMany(t, f, d, r, width)
			}
		}
	}
}

// The kernels that read stamps must stop at one that is a pixel over any edge of either
// image, or has another width, and must take each row of a tall one with each flip.
func TestEveryStampKernelStopsAndLoops(t *testing.T) {
	f, d := newFences(t), roll(19)
	for n := range ruleCount() {
		if n&(flippedX|flippedY) != 0 { // they choose no kernel
			continue
		}
		for _, width := range []int{4, 8, 16} {
			r := d.rule(n)
			r.lateKey, r.flipX, r.flipY = false, d.flip(), d.flip()
			dst, src := d.pair(width+1, 20, r.key)
			d.shrink(r, dst.Pix, src.Pix)
			var stamps []blit8.Stamp
			add := func(at, from, size image.Point) {
				stamps = append(stamps, blit8.Stamp{At: at, Rect: image.Rectangle{from, from.Add(size)}, FlipX: d.flip(), FlipY: d.flip()})
			}
			size, inside := image.Pt(width, 19), image.Pt(1, 1)
			for _, outside := range []image.Point{{-1, 0}, {0, -1}, {2, 1}, {1, 2}} {
				add(image.Point{}, inside, size)
				add(outside, inside, size)
				add(inside, image.Point{}, size)
				add(inside, outside, size)
			}
			for _, other := range []image.Point{{width - 1, 5}, {width, 0}, {width, 1}} {
				add(inside, inside, image.Pt(width, 2))
				add(inside, inside, other)
			}
			// Later stamps would hide the faults of earlier ones, so each pair is a batch.
			for pair := range slices.Chunk(stamps, 2) {
				batch, want := append(make([]blit8.Stamp, 3), pair...), bytes.Clone(dst.Pix)
				oracleMany(over(dst, want), src, pair, r)
				f.check(t, dst.Pix, want, src.Pix, func(dstPix, srcPix []byte, atEnd bool, tier kernels.Tier) {
					blit8.DrawMany(over(dst, dstPix), over(src, srcPix), batch, f.options(r, atEnd, tier))
				}, pair, r)
			}
		}
	}
}

// checkMany puts a batch's rectangles in the first and last rows of both images.
func checkMany(t *testing.T, f fences, d dice, r rule, width int) {
	height := 1 + d.IntN(9)
	dst, src := d.pair(width, height+2, r.key)
	d.shrink(r, dst.Pix, src.Pix)
	var stamps []blit8.Stamp
	var rects []image.Rectangle
	for i := range 6 {
		rects = append(rects, image.Rect(0, i%3, width, i%3+height))
		stamps = append(stamps, blit8.Stamp{At: image.Pt(0, i/2), Rect: rects[i], FlipY: d.flip()})
	}
	want, index := bytes.Clone(dst.Pix), d.byte()
	oracleMany(over(dst, want), src, stamps, r)
	f.check(t, dst.Pix, want, src.Pix, func(dstPix, srcPix []byte, atEnd bool, tier kernels.Tier) {
		blit8.DrawMany(over(dst, dstPix), over(src, srcPix), stamps, f.options(r, atEnd, tier))
	}, src.Rect, r)

	copy(want, dst.Pix)
	for _, area := range rects {
		oracleFill(over(dst, want), area, index, r)
	}
	f.check(t, dst.Pix, want, nil, func(pix, _ []byte, atEnd bool, tier kernels.Tier) {
		blit8.FillMany(over(dst, pix), rects, index, f.options(r, atEnd, tier))
	}, dst.Rect, r)
}

func TestAnInvertedStampPanicsBeforeAnyWrite(t *testing.T) {
	src := image.NewPaletted(square, nil)
	for _, inverted := range []image.Rectangle{{Min: image.Pt(2, 0), Max: image.Pt(1, 1)}, {Min: image.Pt(0, 2), Max: image.Pt(1, 1)}} {
		refuses(t, "stamps[1].Rect "+inverted.String()+" is inverted", func(m *image.Paletted) {
			blit8.DrawMany(m, src, []blit8.Stamp{{Rect: square}, {Rect: inverted}}, nil)
		})
	}
}
