package fuzz

import (
	"bytes"
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/internal/guard"
	"github.com/blit8/blit8/kernels"
)

const maxRowScroll = math.MaxInt / 8

// rowScroll returns a few values in any order, which lie close together, far apart or at the limits.
func (d dice) rowScroll() (offsets []int) {
	reach := [...]int{1, 20, 300, 5000, maxRowScroll}[d.IntN(5)]
	values := []int{reach, -reach, 0, d.IntN(reach), -d.IntN(reach), d.IntN(min(reach, 99))}[d.IntN(4):]
	longestRun := [...]int{1, 1, 70}[d.IntN(3)]
	for range 1 + d.IntN(1<<d.IntN(7)) {
		offsets = append(offsets, slices.Repeat([]int{values[d.IntN(len(values))]}, 1+d.IntN(longestRun))...)
	}
	return offsets
}

// The sizes reach several bands, blocks that must be halved either way, and whole turns of a narrow grid.
func TestScrolledGrids(t *testing.T) {
	t.Parallel()
	f, places, d := newFences(t), guard.New(t, 1<<16), roll(15)
	for n := range map[bool]int{false: 400, true: 60}[testing.Short()] {
		side, r := [...]int{8, 16, 32, 12, 40}[n%5], rule{key: d.IntN(2) - 1}
		if d.flip() {
			r = d.rule(d.IntN(ruleCount()))
		}
		size := [...]image.Point{{2500, 40}, {600, 100}, {150, 50}, {50, 200}}[n%4].Div(side)
		g := d.grid(gridFeatures(d.IntN(int(gridCombinations))), image.Pt(side, side), size, r.key)
		g.WrapX, g.RowScroll = d.flip(), d.rowScroll()
		checkTilesFenced(t, f, places, d, g, r)
	}
}

func TestRowsScrolledOffAGridOfNarrowTilesDrawNothing(t *testing.T) {
	dst, atlas := image.NewPaletted(image.Rect(0, 0, 4, 2), nil), &image.Paletted{Pix: []byte{1, 1}, Stride: 1, Rect: image.Rect(0, 0, 1, 2)}
	g := &blit8.Tiles[uint8]{Places: []uint8{0}, Columns: 1, Atlas: atlas, TileSize: image.Pt(1, 2), RowScroll: []int{1, 2}}
	if blit8.DrawTiles(dst, image.Point{}, g, dst.Rect, nil); bytes.Contains(dst.Pix, []byte{1}) {
		t.Errorf("the pixels are %v", dst.Pix)
	}
}

func TestAScrolledGridCanBeTooWide(t *testing.T) {
	const side = 1 << 15
	if int64(side)*side <= maxRowScroll {
		t.Skip("only an int of 32 bits is short enough")
	}
	g := &blit8.Tiles[uint8]{
		Places: make([]uint8, side), Columns: side, Atlas: image.NewPaletted(image.Rect(0, 0, side, 1), nil), TileSize: image.Pt(side, 1), RowScroll: []int{1},
	}
	refuses(t, "pixels wide", func(m *image.Paletted) { blit8.DrawTiles(m, image.Point{}, g, m.Rect, nil) })
}

func TestAMalformedPlaceInAScrolledRowPanicsBeforeAnyWrite(t *testing.T) {
	for _, scroll := range []int{40, 4000} {
		g := &blit8.Tiles[uint8]{
			Places: make([]uint8, 2*600), Columns: 600, RowScroll: make([]int, 16),
			Atlas: &image.Paletted{Pix: bytes.Repeat([]byte{1}, 64), Stride: 8, Rect: image.Rect(0, 0, 8, 8)}, TileSize: image.Pt(8, 8),
		}
		g.RowScroll[15], g.Places[600+scroll/8] = scroll, 1
		for _, tier := range kernels.Available() {
			dst := image.NewPaletted(image.Rect(0, 0, 16, 16), nil)
			message := panicOf(func() { blit8.DrawTiles(dst, image.Point{}, g, dst.Rect, &blit8.Options{Tier: tier}) })
			if !strings.Contains(message, "of row 1 has tile number 1") || bytes.Contains(dst.Pix, []byte{1}) {
				t.Errorf("on %v, a scroll of %d gives %q, or writes", tier, scroll, message)
			}
		}
	}
}
