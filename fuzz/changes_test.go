package fuzz

import (
	"bytes"
	"image"
	"slices"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

// edited returns a copy of m, with a stride and padding of its own, and some changes of every shape.
func (d dice) edited(m *image.Paletted) *image.Paletted {
	width, height := m.Rect.Dx(), m.Rect.Dy()
	other := d.image(m.Rect.Min, width, height, 0)
	blit8.Draw(other, m.Rect.Min, m, m.Rect, nil)
	for range d.IntN(1<<d.IntN(8)) * min(width, height, 1) {
		edge := func(size int) int { return [...]int{0, size - 1, d.IntN(size), d.IntN(size), d.IntN(size)}[d.IntN(5)] }
		left, top, across, down := edge(width), edge(height), 1+d.IntN(1<<d.IntN(7)), 1+d.IntN(1<<d.IntN(6))
		for y := top; y < min(top+down, height); y++ {
			for x := left; x < min(left+across, width); x++ {
				other.Pix[y*other.Stride+x] ^= 1 << d.IntN(9)
			}
		}
	}
	return other
}

// checkChanges is the oracle: it holds rectangles to each promise of the documentation.
func checkChanges(t *testing.T, rects []image.Rectangle, room int, before, after *image.Paletted) {
	t.Helper()
	if len(rects) > min(max(room, 1), 1024) {
		t.Fatalf("%d rectangles, with room for %d", len(rects), room)
	}
	changed := func(x, y int) bool { return before.ColorIndexAt(x, y) != after.ColorIndexAt(x, y) }
	covered := image.NewPaletted(after.Rect, nil)
	for _, r := range rects {
		var tight image.Rectangle
		for y := r.Min.Y; y < r.Max.Y; y++ {
			for x := r.Min.X; x < r.Max.X; x++ {
				if covered.ColorIndexAt(x, y) != 0 {
					t.Fatalf("%v overlaps another of %v", r, rects)
				}
				if covered.SetColorIndex(x, y, 1); changed(x, y) {
					tight = tight.Union(image.Rect(x, y, x+1, y+1))
				}
			}
		}
		if tight != r || r.Empty() {
			t.Fatalf("the changes in %v span %v", r, tight)
		}
	}
	for y := after.Rect.Min.Y; y < after.Rect.Max.Y; y++ {
		for x := after.Rect.Min.X; x < after.Rect.Max.X; x++ {
			if changed(x, y) && covered.ColorIndexAt(x, y) == 0 {
				t.Fatalf("(%d, %d) of %v is in none of %v", x, y, after.Rect, rects)
			}
		}
	}
}

// changesOnEveryTier checks that the tiers agree, and keep what the slice held.
func changesOnEveryTier(t *testing.T, room int, before, after *image.Paletted) (want []image.Rectangle) {
	t.Helper()
	for _, tier := range tiers {
		given := append(make([]image.Rectangle, 0, 1+room), square)
		got := blit8.AppendChanges(given, before, after, tier)
		if tier == kernels.Generic {
			want = got[1:]
			checkChanges(t, want, room, before, after)
		}
		if got[0] != square || !slices.Equal(got[1:], want) || room > 0 && &got[0] != &given[0] {
			t.Fatalf("%v on %v gives %v, want %v in the same slice", after.Rect, tier, got, want)
		}
	}
	return want
}

func FuzzAppendChanges(f *testing.F) {
	for n := range 300 {
		f.Add(uint64(n), uint16(n*37), uint8(n*11), uint8(n%40))
	}
	f.Fuzz(func(t *testing.T, seed uint64, width uint16, height, room uint8) {
		d := roll(seed)
		before := d.image(d.corner(), int(width%1000), int(height), 0)
		changesOnEveryTier(t, int(room), before, d.edited(before))
	})
}

func TestSweepChanges(t *testing.T) {
	sweepRules(t, 2, func(f fences, d dice, _ rule, width int) {
		before := d.image(image.Point{}, width, d.sweepHeight(), 0)
		after := d.edited(before)
		for _, atEnd := range []bool{false, true} {
			changesOnEveryTier(t, d.IntN(20), over(before, f.src.Copy(before.Pix, atEnd)), over(after, f.dst.Copy(after.Pix, atEnd)))
		}
	})
}

func TestChangesInWideAndCrowdedFrames(t *testing.T) {
	d := roll(6)
	for _, width := range []int{2047, 2048, 2049, 2048 + 64, 4096 + 70} {
		before := d.image(image.Point{}, width, 20, 0)
		changesOnEveryTier(t, 50, before, d.edited(before))
	}
	area := image.Rect(0, 0, 1200, 1200)
	before, after := image.NewPaletted(area, nil), image.NewPaletted(area, nil)
	for i := range 40 * 40 {
		blit8.Fill(after, square.Add(image.Pt(i%40*30, i/40*30)), 1, nil)
	}
	changesOnEveryTier(t, 2000, before, after)
	copy(after.Pix, bytes.Repeat([]byte{1}, len(after.Pix)))
	if got := changesOnEveryTier(t, 2000, before, after); len(got) != 1 {
		t.Errorf("a new frame takes %d rectangles", len(got))
	}
}

func TestChangesStayApartUntilTheSliceIsFull(t *testing.T) {
	a, b, near := image.Rect(5, 3, 45, 50), image.Rect(200, 150, 230, 190), image.Rect(270, 150, 300, 190)
	before, after := image.NewPaletted(image.Rect(0, 0, 320, 200), nil), image.NewPaletted(image.Rect(0, 0, 320, 200), nil)
	blit8.FillMany(after, []image.Rectangle{a, b, near}, 1, nil)
	for room, want := range map[int][]image.Rectangle{0: {a.Union(near)}, 1: {a.Union(near)}, 2: {a, b.Union(near)}, 3: {a, b, near}, 9: {a, b, near}} {
		if got := changesOnEveryTier(t, room, before, after); !slices.Equal(got, want) {
			t.Errorf("with room for %d: %v, want %v", room, got, want)
		}
	}
}

func TestChangesNeedTheSameBounds(t *testing.T) {
	refuses(t, "but after.Rect is (0,0)-(8,8)", func(m *image.Paletted) {
		blit8.AppendChanges(nil, m, image.NewPaletted(square, nil), kernels.Auto)
	})
}
