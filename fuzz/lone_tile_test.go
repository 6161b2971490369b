package fuzz

import (
	"bytes"
	"image"
	"testing"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/kernels"
)

// Kernels skip a group of empty places, and random grids seldom leave just one tile in a group.
func TestALoneTileShowsInEveryColumn(t *testing.T) {
	const columns, flipX, background = 8, 0x100, 9
	d := roll(21)
	for _, side := range []int{8, 16, 32} {
		for n := range columns * 4 {
			column, across, flip := n/4, 1+n%2, uint16(n/2%2*flipX)
			atlas := image.NewPaletted(image.Rect(0, 0, across*side, side), nil)
			for i := range atlas.Pix {
				atlas.Pix[i] = uint8(d.IntN(3)) // so that every part of every row has the key
			}
			grid := &blit8.Tiles[uint16]{
				Places: make([]uint16, columns), Columns: columns, Atlas: atlas, TileSize: image.Pt(side, side),
				Format: blit8.TileFormat{First: 1, FlipX: flipX},
			}
			grid.Places[column] = 1 | flip
			view := image.Rect(0, 0, columns*side, side)
			before := bytes.Repeat([]byte{background}, view.Dx()*side)
			want := bytes.Clone(before)
			for i := range side * side {
				x, y := i%side, i/side
				if index := atlas.ColorIndexAt(x^(int(flip/flipX)*(side-1)), y); index != 0 {
					want[y*view.Dx()+column*side+x] = index
				}
			}
			for _, tier := range kernels.Available() {
				dst := &image.Paletted{Pix: bytes.Clone(before), Stride: view.Dx(), Rect: view}
				blit8.DrawTiles(dst, image.Point{}, grid, dst.Rect, &blit8.Options{Key: blit8.KeyOf(0), Tier: tier})
				same(t, dst.Pix, want, side, n, tier)
			}
		}
	}
}
