package fuzz

import (
	"bytes"
	"fmt"
	"image"
	"math/bits"
	"sync"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

// gridAtLimits returns a grid whose Number and Remap share all the bits of a place,
// in any proportion. Its atlas has columns and rows left over, and padding.
func (d dice) gridAtLimits(tile, size, atlasTiles image.Point, key int) *grid {
	g := &grid{placeBits: 8 << d.IntN(3)}
	g.TileSize, g.Columns, g.WrapX, g.WrapY = tile, size.X, true, true
	g.Atlas = d.image(image.Pt(-3, 5), atlasTiles.X*tile.X+d.IntN(tile.X), atlasTiles.Y*tile.Y+d.IntN(tile.Y), key)

	f, all := &g.Format, uint32(1<<g.placeBits-1)
	f.Number = all >> (d.IntN(2) * d.IntN(g.placeBits))
	f.Remap = all &^ f.Number
	half := f.Number/2 + 1 // the survey's kernels treat a field's top bit apart
	f.First = min([...]uint32{0, 1, half - 1, half, half + 1, f.Number}[d.IntN(6)], f.Number)
	tiles := min(uint64(atlasTiles.X*atlasTiles.Y), uint64(f.Number-f.First)+1)
	remaps := [...]*[256]uint8{nil, (*[256]uint8)(d.bytes(256)), (*[256]uint8)(d.bytes(256))}
	for range 1 + d.IntN(1<<min(bits.OnesCount32(f.Remap), 10)) {
		g.Remaps = append(g.Remaps, remaps[d.IntN(len(remaps))])
	}

	holes := f.First > 0 && d.flip()
	for range size.X * size.Y {
		number := f.First + uint32([...]uint64{0, tiles - 1, d.Uint64N(tiles)}[d.IntN(3)])
		if holes && d.IntN(9) == 0 {
			number = uint32(d.IntN(2)) * (f.First - 1)
		}
		g.Places = append(g.Places, number|uint32(d.IntN(len(g.Remaps)))*(f.Remap&-f.Remap))
	}
	return g
}

func TestTilesAtTheirLimits(t *testing.T) {
	t.Parallel()
	d := roll(14)
	for _, c := range []struct {
		name                   string
		tile, size, atlasTiles image.Point
	}{
		{"one place", image.Pt(8, 8), image.Pt(1, 1), image.Pt(3, 2)},
		{"one column", image.Pt(32, 32), image.Pt(1, 3), image.Pt(1, 4)},
		{"long rows", image.Pt(16, 16), image.Pt(70, 2), image.Pt(7, 3)},
		{"a wide atlas", image.Pt(8, 8), image.Pt(70, 5), image.Pt(1001, 3)},
		{"tiles of a pixel", image.Pt(1, 1), image.Pt(200, 7), image.Pt(300, 300)},
		{"tiles larger than the screen", image.Pt(500, 400), image.Pt(2, 2), image.Pt(2, 1)},
	} {
		for range map[bool]int{false: 60, true: 6}[testing.Short()] {
			r := rule{key: d.IntN(2) - 1}
			if d.IntN(3) == 0 {
				r = d.rule(d.IntN(ruleCount()))
			}
			g, dst := d.gridAtLimits(c.tile, c.size, c.atlasTiles, r.key), d.image(image.Point{}, 1+d.IntN(600), 1+d.IntN(70), 0)
			sr, want := dst.Rect.Add(image.Pt(d.IntN(2000)-1000, d.IntN(2000)-1000)), bytes.Clone(dst.Pix)
			oracleTiles(over(dst, want), image.Point{}, g, sr, r)
			agree(t, dst.Pix, want, func(pix []byte, tier kernels.Tier) {
				g.draw(over(dst, pix), image.Point{}, sr, r.options(tier), onHeap)
			}, c.name, sr, fmt.Sprintf("%+x", g.Format), r)
		}
	}
}

// Under -race this also shows that no tile kernel claims a neighbour's pixels.
func TestGoroutinesDrawTilesSideBySide(t *testing.T) {
	d := roll(15)
	for features := range gridCombinations {
		r, side := rule{key: d.IntN(2) - 1}, 8<<d.IntN(3)
		g, dst := d.grid(features, image.Pt(side, side), image.Pt(9, 3), r.key), d.image(image.Point{}, 500, 70, 0)
		g.WrapX, g.WrapY = true, true
		sr, want := dst.Rect.Add(image.Pt(d.IntN(99), d.IntN(99))), bytes.Clone(dst.Pix)
		oracleTiles(over(dst, want), image.Point{}, g, sr, r)
		agree(t, dst.Pix, want, func(pix []byte, tier kernels.Tier) {
			var drawing sync.WaitGroup
			for left, width := 0, 1; left < dst.Rect.Dx(); left, width = left+width, 3*width {
				column := blit8.View(over(dst, pix), image.Rect(left, 0, left+width, dst.Rect.Dy()))
				drawing.Go(func() { g.draw(&column, image.Point{}, sr, r.options(tier), onHeap) })
			}
			drawing.Wait()
		}, features, side, sr, r)
	}
}
