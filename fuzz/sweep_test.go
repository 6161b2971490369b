package fuzz

import (
	"bytes"
	"image"
	"image/color"
	"iter"
	"testing"
	"unsafe"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/internal/guard"
	"github.com/blit8/blit8/kernels"
)

// sweepWidths yields 0 to 300. A short run, as under an emulator, takes every
// fifth, starting from a different one in each case.
func sweepWidths(caseNumber int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for w := range 301 {
			if (!testing.Short() || (w+caseNumber)%5 == 0) && !yield(w) {
				return
			}
		}
	}
}

// sweepHeight is mostly small, but at times fills any queue or buffer of rows.
func (d dice) sweepHeight() int {
	if d.IntN(25) == 0 {
		return 30 + d.IntN(50)
	}
	return 1 + d.IntN(4+d.IntN(2)*d.IntN(6))
}

// fences holds guarded memory for each thing that a kernel reads or writes.
type fences struct{ dst, src, table, live guard.Region }

func newFences(t *testing.T) fences {
	return fences{guard.New(t, 1<<20), guard.New(t, 1<<16), guard.New(t, 1<<16), guard.New(t, 1<<16)}
}

// check runs draw on every tier with its buffers against the guard pages, first
// those before them and then those after. Rows are compared with their padding,
// whose random bytes are the canaries. The source must not change.
func (f fences) check(t *testing.T, before, want, src []byte, draw func(dst, src []byte, atEnd bool, tier kernels.Tier), context ...any) {
	t.Helper()
	for _, atEnd := range []bool{false, true} {
		fencedSrc := f.src.Copy(src, atEnd)
		for _, tier := range kernels.Available() {
			// The side that touches no guard page has canaries too.
			margin := len(canaries)
			around := f.dst.Place(len(before)+margin, atEnd)
			got, beside := f.dst.Copy(before, atEnd), around[len(before):]
			if atEnd {
				beside = around[:margin]
			}
			copy(beside, canaries)
			draw(got, fencedSrc, atEnd, tier)
			if !bytes.Equal(got, want) || !bytes.Equal(beside, canaries) {
				same(t, got, want, append(context, tier)...)
				t.Fatal("wrote outside the buffer:", context, tier)
			}
		}
		same(t, fencedSrc, src, "the source changed")
	}
}

var canaries = roll(0).bytes(256)

func (f fences) options(r rule, atEnd bool, tier kernels.Tier) *blit8.Options {
	o := r.options(tier)
	if o.Remap != nil {
		o.Remap = (*[256]uint8)(f.table.Copy(o.Remap[:], atEnd))
	}
	if r.table != nil && r.table.live != nil {
		o.Blend = r.table.live(func(entries []byte) []byte { return f.live.Copy(entries, atEnd) })
	}
	return o
}

// sweepRules calls check for every combination of options at every width.
func sweepRules(t *testing.T, rules int, check func(f fences, d dice, r rule, width int)) {
	t.Parallel()
	f, d := newFences(t), roll(1)
	for n := range rules {
		for width := range sweepWidths(n) {
			// A narrow row has few pixels to show a fault, and some kernels take only one width.
			for trial := 0; trial == 0 || trial < 12 && width <= 32 && !testing.Short(); trial++ {
				check(f, d, d.rule(n), width)
			}
		}
	}
}

// pair returns a noisy destination and a sprite of one size.
func (d dice) pair(width, height, key int) (dst, src *image.Paletted) {
	dst = d.image(image.Point{}, width, height, 0)
	dst.Pix = d.bytes(len(dst.Pix))
	return dst, d.image(image.Point{}, width, height, key)
}

func TestSweepDraw(t *testing.T) {
	sweepRules(t, ruleCount(), func(f fences, d dice, r rule, width int) { checkFenced(t, f, d, r, width, d.sweepHeight()) })
}

// Kernels for one width have separate instructions for each of eight rows. A fault
// in one shows only if that row has both hidden and shown pixels, so this takes many rows.
func TestEveryUnrolledRowIsDrawn(t *testing.T) {
	f, d := newFences(t), roll(3)
	for n := range optionCombinations {
		for _, width := range []int{4, 8, 12, 16, 24, 32} {
			checkFenced(t, f, d, d.rule(n), width, 128+d.IntN(8))
		}
	}
}

func checkFenced(t *testing.T, f fences, d dice, r rule, width, height int) {
	dst, src := d.pair(width, height, r.key)
	d.shrink(r, dst.Pix, src.Pix)
	want := bytes.Clone(dst.Pix)
	oracleWhole(over(dst, want), src, r)
	f.check(t, dst.Pix, want, src.Pix, func(dstPix, srcPix []byte, atEnd bool, tier kernels.Tier) {
		blit8.Draw(over(dst, dstPix), image.Point{}, over(src, srcPix), src.Rect, f.options(r, atEnd, tier))
	}, src.Rect, r)
}

func TestSweepDrawSpan(t *testing.T) {
	sweepRules(t, ruleCount(), func(f fences, d dice, r rule, width int) {
		dst, src := d.bytes(width), d.sprite(width, max(r.key, 0))
		want := bytes.Clone(dst)
		oracleWhole(row(want), row(src), r)
		f.check(t, dst, want, src, func(dst, src []byte, atEnd bool, tier kernels.Tier) {
			blit8.DrawSpan(dst, src, f.options(r, atEnd, tier))
		}, width, r)
	})
}

func TestSweepFill(t *testing.T) {
	sweepRules(t, 2*optionCombinations, func(f fences, d dice, r rule, width int) { checkFencedFill(t, f, d, r, width) })
}

func checkFencedFill(t *testing.T, f fences, d dice, r rule, width int) {
	dst, _ := d.pair(width, d.sweepHeight(), 0)
	want, index := bytes.Clone(dst.Pix), d.byte()
	oracleFill(over(dst, want), dst.Rect, index, r)
	f.check(t, dst.Pix, want, nil, func(pix, _ []byte, atEnd bool, tier kernels.Tier) {
		blit8.Fill(over(dst, pix), dst.Rect, index, f.options(r, atEnd, tier))
	}, dst.Rect, r)
}

func TestSweepInPlace(t *testing.T) {
	sweepRules(t, ruleCount(), func(_ fences, d dice, r rule, width int) {
		if !r.flipX && !r.flipY {
			m := d.image(image.Point{}, width, 2, r.key)
			checkOverlap(t, d, m, m, 0, 0, r)
		}
	})
}

func TestSweepExpand(t *testing.T) {
	t.Parallel()
	f, d := newFences(t), roll(2)
	n := 0
	for _, kind := range []int{defaultPalette, fullPalette, patchedPalette, paletteOf16, paletteOf32, paletteOf64} {
		for _, format := range formats {
			for scale := 1; scale <= 7 && (scale <= 4 || kind == defaultPalette || kind == fullPalette); scale++ {
				x := newExpansion(d.palette(kind), format)
				for width := range sweepWidths(n) {
					x.checkFenced(t, f, d, width, -1, scale)
					x.checkFenced(t, f, d, width, d.key(), scale)
				}
				n++
			}
		}
	}
}

// An expansion is an Expander beside the oracle's colours.
type expansion struct {
	*blit8.Expander
	colors [256][]byte
}

func newExpansion(p color.Palette, f blit8.Format) *expansion {
	return &expansion{blit8.NewExpander(p, f), oracleColors(p, f)}
}

func (x *expansion) checkFenced(t *testing.T, f fences, d dice, width, key, scale int) {
	src := d.image(image.Point{}, width, max(1, d.sweepHeight()/(scale*scale)+d.IntN(2)), key)
	d.shrink(rule{key: key}, src.Pix)
	rowSize := width * scale * len(x.colors[0])
	stride := rowSize + d.IntN(2)*d.IntN(70)
	before := d.bytes(extent(rowSize, src.Rect.Dy()*scale, stride))
	want := bytes.Clone(before)
	oracleExpand(want, stride, src, &x.colors, key, scale)
	f.check(t, before, want, src.Pix, func(dst, srcPix []byte, atEnd bool, tier kernels.Tier) {
		// An Expander holds no pointers, so its tables can be fenced too.
		fenced := (*blit8.Expander)(unsafe.Pointer(&f.table.Place(int(unsafe.Sizeof(*x.Expander)), atEnd)[0]))
		*fenced = *x.Expander
		fenced.Expand(dst, stride, over(src, srcPix), &blit8.ExpandOptions{Key: keyOf(key), Scale: scale, Tier: tier})
	}, x.Format(), src.Rect, "key", key, "scale", scale)
}

// TestSweepAlignments moves both buffers through a whole cache line. The other
// sweeps take every option, but only the alignments that the widths give.
func TestSweepAlignments(t *testing.T) {
	t.Parallel()
	d, p := roll(3), roll(3).palette(fullPalette)
	for offset := range 64 {
		for width := range sweepWidths(offset) {
			r := d.rule(d.IntN(ruleCount()))
			dst, src := d.pair(width, 2, r.key)
			checkOverlap(t, d, dst, src, offset, 1024+d.IntN(64), r)
		}
		for _, format := range formats {
			e, colors := blit8.NewExpander(p, format), oracleColors(p, format)
			src, before := d.image(image.Point{}, d.IntN(600), 2, 0), d.bytes(5000)
			want := bytes.Clone(before)
			oracleExpand(want[offset:], 2401, src, &colors, -1, 1)
			agree(t, before, want, func(pix []byte, tier kernels.Tier) {
				e.Expand(pix[offset:], 2401, src, &blit8.ExpandOptions{Tier: tier})
			}, format, offset, src.Rect)
		}
	}
}
