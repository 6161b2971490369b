package fuzz

import (
	"bytes"
	"image"
	"image/color"
	"io"
	"runtime"
	"runtime/pprof"
	"sync"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

// The buffers are on the stack, so an argument that escapes counts too.
func TestNothingAllocates(t *testing.T) {
	d := roll(4)
	p := d.palette(fullPalette)
	packed, matcher := blit8.Pack(d.image(image.Point{}, 40, 40, 0), 0), blit8.NewMatcher(p)
	matcher.Match(make([]byte, 5000), bytes.Repeat([]byte{1, 2, 3, 255, 3, 2, 1, 255}, 2500), kernels.Generic) // builds its index
	for _, tier := range kernels.Available() {
		for n := 0; n < ruleCount(); n += 3 {
			r, e := d.rule(n), blit8.NewExpander(p, formats[n%len(formats)])
			shared := r.options(tier)
			if allocations := testing.AllocsPerRun(2, func() {
				var a, b [80 * 40]uint8
				var out [40 * 4 * 10]uint8
				var remap [1][256]uint8
				var colors [16]color.RGBA
				area, o := image.Rect(0, 0, 80, 40), *shared
				if o.Remap != nil {
					o.Remap = &remap[0]
				}
				dst, src := image.Paletted{Pix: a[:], Stride: 80, Rect: area}, image.Paletted{Pix: b[:], Stride: 80, Rect: area}
				view := blit8.View(&src, image.Rect(3, 3, 23, 8))
				blit8.Draw(&dst, image.Pt(-3, 2), &src, area, &o)
				blit8.Draw(&dst, image.Pt(1, 0), &dst, area, &o)
				blit8.DrawSpan(a[:], b[:], &o)
				blit8.Fill(&dst, area, 1, &o)
				alpha := image.Alpha{Pix: b[:], Stride: 80, Rect: area}
				blit8.DrawSoft(&dst, image.Pt(-3, 2), &src, area, &alpha, twoLevels(), &o)
				blit8.FillSoft(&dst, area, 1, &alpha, image.Pt(-3, 2), twoLevels(), &o)
				stamp, bar := blit8.Stamp{Rect: view.Rect}, view.Rect
				blit8.DrawMany(&dst, &src, []blit8.Stamp{stamp, stamp, stamp, stamp}, &o)
				blit8.FillMany(&dst, []image.Rectangle{bar, bar, {Max: image.Pt(1, 1)}}, 1, &o)
				for _, side := range []int{8, 9} {
					places := [...]uint16{0, 1, 0x101, 0x202}
					blit8.DrawTiles(&dst, image.Pt(-3, 2), &blit8.Tiles[uint16]{
						Places: places[:], Columns: 2, WrapX: true, WrapY: true, Atlas: &src, TileSize: image.Pt(side, side),
						Format: blit8.TileFormat{First: 1, Diagonal: 0x100, Remap: 0x200}, Remaps: []*[256]uint8{nil, &remap[0]},
					}, area, &o)
				}
				blit8.Stretch(&dst, area, &view, view.Rect, &o)
				blit8.Transform(&dst, tilted, &src, area, &o)
				blit8.Transform(&dst, tilted, &dst, area, &o)
				blit8.SampleSpan(a[:], &src, 0, 0, 50000, 9000, &o)
				blit8.SampleSpan(a[:], &dst, 0, 0, 50000, 9000, &o)
				blit8.DrawPacked(&dst, image.Pt(-3, 2), packed, area, &o)
				a[0], a[len(a)-1] = 1, 1
				blit8.AppendChanges(make([]image.Rectangle, 0, 1), &dst, &src, tier)
				blit8.Lookup(a[:], b[:], a[:], remap[:], tier)
				matcher.Match(a[:100], b[:], tier)
				e.SetPalette(p)
				e.SetColors(3, colors[:])
				e.Expand(out[:], 160, &view, &blit8.ExpandOptions{Key: o.Key, Scale: n / 2 % 3, Tier: tier})
			}); allocations != 0 {
				t.Fatalf("%v allocations on %v with %v", allocations, tier, r)
			}
		}
	}
}

func TestLargeCopiesWithinOneImageDoNotAllocate(t *testing.T) {
	m := image.NewPaletted(image.Rect(0, 0, 9000, 60), nil)
	keyed := blit8.Options{Key: blit8.KeyOf(1), Remap: new([256]uint8)}
	flipped := keyed
	flipped.FlipX, flipped.FlipY = true, true
	if allocations := testing.AllocsPerRun(2, func() {
		for _, dp := range []image.Point{{}, {1, 0}, {-1, 0}, {0, 1}, {3, -2}} {
			blit8.Draw(m, dp, m, m.Rect, nil)
			blit8.Draw(m, dp, m, m.Rect, &keyed)
		}
		blit8.Draw(m, image.Pt(4500, 1), m, image.Rect(0, 0, 4500, 60), &flipped)
		blit8.Draw(m, image.Pt(0, 30), m, image.Rect(0, 0, 9000, 30), &flipped)
	}); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}

var kept []*blit8.Blend

func TestABlendTakesAtMost66KiB(t *testing.T) {
	all := blendTables()[1:]
	kept = make([]*blit8.Blend, len(all))
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for i, table := range all {
		kept[i] = blit8.NewBlend(table.entries)
	}
	runtime.ReadMemStats(&after)
	if each := int(after.TotalAlloc-before.TotalAlloc) / len(all); each > 66<<10 && !raceEnabled {
		t.Errorf("a Blend takes %d bytes", each)
	}
}

// Neighbours one pixel apart share vectors and cache lines. A kernel that wrote
// back bytes beside its rectangle would undo some of their work.
func TestGoroutinesDrawIntoDisjointRectangles(t *testing.T) {
	rounds := 255
	count := newTable("count", func(_, d int) uint8 { return uint8(d + 1) }).blend
	sum := newTable("sum", func(s, d int) uint8 { return uint8(s + d) }).blend
	for _, tier := range kernels.Available() {
		dst, ones := image.NewPaletted(image.Rect(0, 0, 300, 16), nil), image.NewPaletted(image.Rect(0, 0, 300, 16), nil)
		blit8.Fill(ones, ones.Rect, 1, nil)
		packed, edges := blit8.Pack(ones, 0), []int{0, 1, 4, 11, 24, 45, 90, 171, 300}
		var group sync.WaitGroup
		for i, left := range edges[:len(edges)-1] {
			group.Go(func() {
				view := blit8.View(dst, image.Rect(left, 0, edges[i+1], 16))
				for n := range rounds / 3 {
					o := &blit8.Options{Key: blit8.KeyOf(0), Blend: []*blit8.Blend{count, sum}[n%2], FlipX: n%3 == 0, Tier: tier}
					blit8.Draw(&view, image.Point{}, ones, ones.Rect, o)
					blit8.DrawPacked(&view, image.Point{}, packed, ones.Rect, o)
					blit8.Stretch(&view, dst.Rect, ones, square, o)
				}
			})
		}
		group.Wait()
		same(t, dst.Pix, bytes.Repeat([]byte{byte(rounds)}, len(dst.Pix)), tier)
	}
}

// A signal handler that failed to restore mask or vector registers would show here.
func TestKernelsUnderProfilingSignals(t *testing.T) {
	if pprof.StartCPUProfile(io.Discard) == nil {
		defer pprof.StopCPUProfile()
	}
	d := roll(5)
	for _, n := range []int{keyed, keyed + flippedX + remapped, anyTable + keyed, slidingTable + keyed + flippedX} {
		r := d.rule(n)
		dst, src := d.pair(45, 2000, r.key)
		want, got := bytes.Clone(dst.Pix), bytes.Clone(dst.Pix)
		oracleWhole(over(dst, want), src, r)
		rounds := 4000
		if testing.Short() {
			rounds = 20
		}
		for range rounds {
			copy(got, dst.Pix)
			blit8.Draw(over(dst, got), image.Point{}, src, src.Rect, r.options(kernels.Auto))
			same(t, got, want, r)
		}
	}
}
