package fuzz

import (
	"bytes"
	"image"
	"math"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

// Rows from 512 pixels on have kernels of their own.
func TestSweepFrameWidths(t *testing.T) {
	t.Parallel()
	f, d := newFences(t), roll(6)
	for width := 510; width < 650; width++ {
		for n := range 2 * optionCombinations {
			checkFenced(t, f, d, d.rule(n), width, 1+d.IntN(4))
		}
		newExpansion(d.palette(fullPalette), formats[width%2]).checkFenced(t, f, d, width, -1, 1)
		newExpansion(d.palette(defaultPalette), formats[width%len(formats)]).checkFenced(t, f, d, width, d.key(), 1)
		checkFencedFill(t, f, d, rule{key: -1}, width)
	}
}

// Large jobs are cut into pieces: bands of rows, or parts of one very long row.
func TestJobsInPieces(t *testing.T) {
	t.Parallel()
	d := roll(7)
	for _, size := range []image.Point{{700, 400}, {140_000, 2}, {9000, 3}} {
		for _, n := range []int{
			0, keyed, flippedX, keyed + flippedX + flippedY, remapped, anyTable + keyed + flippedX + flippedY + remapped, tintTable + keyed + remapped, shadeTable,
		} {
			r := d.rule(n)
			dst, src := d.pair(size.X, size.Y, r.key)
			checkOverlap(t, d, dst, src, 0, len(dst.Pix), r)
			for _, shift := range []int{0, 3, src.Stride + 1} {
				checkOverlap(t, d, src, src, shift, 0, r)
				checkOverlap(t, d, src, src, 0, shift, r)
			}
		}
		for n, scale := range []int{1, 1, 2, 3, 2} {
			p, key := d.palette(fullPalette), n/4-1
			e, colors := blit8.NewExpander(p, formats[n]), oracleColors(p, formats[n])
			src := d.image(image.Point{}, size.X+n, size.Y/scale+1, key)
			stride := src.Rect.Dx() * scale * len(colors[0])
			before := d.bytes(stride * src.Rect.Dy() * scale)
			want := bytes.Clone(before)
			oracleExpand(want, stride, src, &colors, key, scale)
			agree(t, before, want, func(pix []byte, tier kernels.Tier) {
				e.Expand(pix, stride, src, &blit8.ExpandOptions{Key: keyOf(key), Scale: scale, Tier: tier})
			}, size, scale)
		}
	}

	a, b, table := d.bytes(300_000), d.bytes(300_000), blendTables()[1].entries
	want := make([]byte, len(a))
	for i := range want {
		want[i] = table[a[i]][b[i]]
	}
	agree(t, make([]byte, len(a)), want, func(pix []byte, tier kernels.Tier) { blit8.Lookup(pix, a, b, table[:], tier) })
}

func TestEverySmallOffsetOntoItself(t *testing.T) {
	t.Parallel()
	d := roll(8)
	for n := range 2 * optionCombinations {
		for _, width := range []int{1, 7, 16, 33, 70} {
			m := d.image(image.Point{}, width, 3, 0)
			for offset := 0; offset <= 3*m.Stride && (offset < 9 || !testing.Short()); offset++ {
				checkOverlap(t, d, m, m, offset, 0, d.rule(n))
				checkOverlap(t, d, m, m, 0, offset, d.rule(n))
			}
		}
	}
}

func TestExtremeCoordinates(t *testing.T) {
	t.Parallel()
	d := roll(9)
	corners := []int{math.MinInt, -2, math.MaxInt - 5}
	values := []int{math.MinInt, math.MinInt + 2, math.MinInt / 2, -3, 0, 2, math.MaxInt / 2, math.MaxInt - 3, math.MaxInt}
	for n := range len(values) * len(values) * len(values) * len(corners) * len(corners) * 2 {
		// choose takes the next digit of n, so that every combination comes once.
		choose := func(from ...int) int {
			choice := from[n%len(from)]
			n /= len(from)
			return choice
		}
		place, from, to := choose(values...), choose(values...), choose(values...)
		dstAt, srcAt, r := choose(corners...), choose(corners...), d.rule(choose(0, flippedX+flippedY))
		point := func(v, other int) image.Point { return image.Pt(v, other) }
		if d.flip() {
			point = func(v, other int) image.Point { return image.Pt(other, v) }
		}
		dst, src := d.image(point(dstAt, 0), 5, 5, 0), d.image(point(srcAt, 0), 5, 5, 0)
		copy(src.Pix, d.bytes(len(src.Pix)))
		checkDraw(t, dst, point(place, 0), src, image.Rectangle{point(from, 0), point(to, 5)}, r)
	}
}
