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
	const columns, flipX, ink = 8, 0x100, 5
	for _, side := range []int{8, 16, 32} {
		for n := range columns * 4 {
			column, across, flip := n/4, 1+n%2, uint16(n/2%2*flipX)
			atlas := image.NewPaletted(image.Rect(0, 0, across*side, side), nil)
			copy(atlas.Pix, bytes.Repeat([]byte{ink}, len(atlas.Pix)))
			grid := &blit8.Tiles[uint16]{
				Places: make([]uint16, columns), Columns: columns, Atlas: atlas, TileSize: image.Pt(side, side),
				Format: blit8.TileFormat{First: 1, FlipX: flipX},
			}
			grid.Places[column] = 1 | flip
			row := make([]byte, columns*side)
			copy(row[column*side:], atlas.Pix[:side])
			for _, tier := range kernels.Available() {
				dst := image.NewPaletted(image.Rect(0, 0, len(row), side), nil)
				blit8.DrawTiles(dst, image.Point{}, grid, dst.Rect, &blit8.Options{Key: blit8.KeyOf(0), Tier: tier})
				same(t, dst.Pix, bytes.Repeat(row, side), side, n, tier)
			}
		}
	}
}
