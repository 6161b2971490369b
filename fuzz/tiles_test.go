package fuzz

import (
	"bytes"
	"fmt"
	"image"
	"math"
	"math/bits"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/internal/guard"
	"github.com/blit8/blit8/kernels"
)

// A grid is Tiles whose places have some number of bits.
type grid struct {
	blit8.Tiles[uint32]
	placeBits int
}

// gridFeatures says what a grid's places use. Each has kernels of its own.
type gridFeatures int

const (
	withFlips gridFeatures = 1 << iota
	withDiagonals
	withRemaps
	withHoles
	inSheet
	gridCombinations
)

// grid returns a valid grid, with its fields in any order and noise in its spare bits.
func (d dice) grid(features gridFeatures, tile, size image.Point, key int) *grid {
	g := &grid{placeBits: 8 << d.IntN(3)}
	across, down := 1, 1+d.IntN(6)
	if features&inSheet != 0 {
		across, down = 1+d.IntN(3), 1+d.IntN(2)
	}
	g.TileSize, g.Columns, g.WrapX, g.WrapY = tile, size.X, d.IntN(3) == 0, d.IntN(3) == 0
	g.Atlas = d.image(d.corner(), across*tile.X, down*tile.Y, key)
	if features&inSheet == 0 {
		g.Atlas.Pix, g.Atlas.Stride = d.sprite(tile.X*down*tile.Y, max(key, 0)), tile.X
	}

	f, numberBits := &g.Format, 3+d.IntN(g.placeBits-7)
	f.Number = 1<<numberBits - 1
	if features&withHoles != 0 {
		f.First = [...]uint32{1, 2, f.Number - 5}[d.IntN(3)]
	}
	next, spare := numberBits, g.placeBits-numberBits-5
	for _, i := range d.Perm(4) {
		gap := d.IntN(spare + 1)
		*[]*uint32{&f.FlipX, &f.FlipY, &f.Diagonal, &f.Remap}[i] = []uint32{1, 1, 1, 3}[i] << (next + gap)
		next, spare = next+gap+1+i/3, spare-gap
	}
	if tile.X != tile.Y {
		f.Diagonal = 0
	}
	for range 1 + d.IntN(4) {
		g.Remaps = append(g.Remaps, [...]*[256]uint8{nil, (*[256]uint8)(d.bytes(256)), (*[256]uint8)(d.bytes(256))}[d.IntN(3)])
	}
	if features&withRemaps == 0 && d.flip() {
		f.Remap, g.Remaps = 0, nil
	}

	holes := 1 + d.IntN(9)
	for range size.X * size.Y {
		place := d.Uint32()>>(32-g.placeBits)&^(f.Number|f.Remap) | (f.First + uint32(d.IntN(across*down)))
		if features&withFlips == 0 {
			place &^= f.FlipX | f.FlipY
		}
		if features&withDiagonals == 0 {
			place &^= f.Diagonal
		}
		if features&withRemaps != 0 {
			place |= uint32(d.IntN(len(g.Remaps))) << bits.TrailingZeros32(f.Remap)
		}
		if features&withHoles != 0 && d.IntN(10) < holes {
			place = place&^f.Number | d.Uint32N(f.First) | d.Uint32()&f.Remap
		}
		g.Places = append(g.Places, place)
	}
	return g
}

// draw calls DrawTiles with the places in their own size, at a copy of them that memory makes.
func (g *grid) draw(dst *image.Paletted, dp image.Point, sr image.Rectangle, o *blit8.Options, memory func(size int) []byte) {
	map[int]func(*grid, *image.Paletted, image.Point, image.Rectangle, *blit8.Options, []byte){
		8: drawAs[uint8], 16: drawAs[uint16], 32: drawAs[uint32],
	}[g.placeBits](g, dst, dp, sr, o, memory(len(g.Places)*g.placeBits/8))
}

func drawAs[T uint8 | uint16 | uint32](g *grid, dst *image.Paletted, dp image.Point, sr image.Rectangle, o *blit8.Options, memory []byte) {
	places := unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(memory))), len(g.Places))
	for i, place := range g.Places {
		places[i] = T(place)
	}
	blit8.DrawTiles(dst, dp, &blit8.Tiles[T]{
		Places: places, Columns: g.Columns, WrapX: g.WrapX, WrapY: g.WrapY, RowScroll: g.RowScroll, Format: g.Format, Atlas: g.Atlas, TileSize: g.TileSize, Remaps: g.Remaps,
	}, sr, o)
}

func onHeap(size int) []byte { return make([]byte, size+8)[:size] }

// oracleTiles paints one pixel at a time.
func oracleTiles(dst *image.Paletted, dp image.Point, g *grid, sr image.Rectangle, r rule) {
	f, tile := g.Format, g.TileSize
	// coordinates returns where in the grid each destination coordinate reads, or -1.
	coordinates := func(place, lo, hi, from, to, period, scroll int, flip, wrap bool) (all []int) {
		for d := lo; d < hi; d++ {
			offset := minus(exact(d), exact(place))
			at := exact(0).Add(exact(from), offset)
			if flip {
				at = minus(minus(exact(to), exact(1)), offset)
			}
			inside := at.Cmp(exact(from)) >= 0 && at.Cmp(exact(to)) < 0
			if at.Add(at, exact(scroll)); wrap {
				at.Mod(at, exact(period))
			}
			if all = append(all, -1); inside && at.Sign() >= 0 && at.Cmp(exact(period)) < 0 {
				all[len(all)-1] = int(at.Int64())
			}
		}
		return all
	}
	columns := map[int][]int{} // by scroll
	for dy, y := range coordinates(dp.Y, dst.Rect.Min.Y, dst.Rect.Max.Y, sr.Min.Y, sr.Max.Y, len(g.Places)/g.Columns*tile.Y, 0, r.flipY, g.WrapY) {
		scroll := 0
		if row := minus(exact(dst.Rect.Min.Y+dy), exact(dp.Y)); len(g.RowScroll) > 0 {
			if r.flipY {
				row = minus(minus(minus(exact(sr.Max.Y), exact(sr.Min.Y)), exact(1)), row)
			}
			scroll = g.RowScroll[row.Mod(row, exact(len(g.RowScroll))).Int64()]
		}
		if columns[scroll] == nil {
			columns[scroll] = coordinates(dp.X, dst.Rect.Min.X, dst.Rect.Max.X, sr.Min.X, sr.Max.X, g.Columns*tile.X, scroll, r.flipX, g.WrapX)
		}
		for dx, x := range columns[scroll] {
			if x < 0 || y < 0 {
				continue
			}
			place := g.Places[y/tile.Y*g.Columns+x/tile.X]
			if place&f.Number < f.First {
				continue
			}
			u, v, own := x%tile.X, y%tile.Y, r
			if place&f.FlipX != 0 {
				u = tile.X - 1 - u
			}
			if place&f.FlipY != 0 {
				v = tile.Y - 1 - v
			}
			if place&f.Diagonal != 0 {
				u, v = v, u
			}
			if f.Remap != 0 && g.Remaps[place&f.Remap/(f.Remap&-f.Remap)] != nil {
				own.remap = g.Remaps[place&f.Remap/(f.Remap&-f.Remap)]
			}
			number, across := int(place&f.Number-f.First), g.Atlas.Rect.Dx()/tile.X
			d := &dst.Pix[dy*dst.Stride+dx]
			*d = own.paint(g.Atlas.Pix[(number/across*tile.Y+v)*g.Atlas.Stride+number%across*tile.X+u], *d)
		}
	}
}

func (d dice) tileSize() image.Point {
	if side := [...]int{8, 8, 16, 32, 1 + d.IntN(40), 0}[d.IntN(6)]; side > 0 {
		return image.Pt(side, side)
	}
	return image.Pt(1+d.IntN(20), 1+d.IntN(20))
}

func FuzzDrawTiles(f *testing.F) {
	fuzzRules(f, func(t *testing.T, d dice, r rule, width, height int) {
		if d.flip() { // the simplest options have the most kernels
			r = rule{key: r.key, flipY: r.flipY}
		}
		tile := d.tileSize()
		size := image.Pt(1+d.IntN(1+500/tile.X), 1+d.IntN(1+100/tile.Y))
		g := d.grid(gridFeatures(d.IntN(int(gridCombinations))), tile, size, r.key)
		if d.IntN(3) == 0 {
			g.RowScroll = d.rowScroll()
		}
		dst, dp := d.target(width, height)
		d.shrink(r, dst.Pix, g.Atlas.Pix)
		sr := d.around(image.Rect(0, 0, size.X*tile.X, size.Y*tile.Y))
		if d.IntN(4) == 0 {
			dp, sr = dst.Rect.Min, image.Rectangle{Min: image.Pt(d.near(-99, 99), d.near(-99, 99)), Max: image.Pt(math.MaxInt, math.MaxInt)}
		}
		want := bytes.Clone(dst.Pix)
		oracleTiles(over(dst, want), dp, g, sr, r)
		agree(t, dst.Pix, want, func(pix []byte, tier kernels.Tier) {
			g.draw(over(dst, pix), dp, sr, r.options(tier), onHeap)
		}, dst.Rect, dp, sr, tile, size, fmt.Sprintf("%+x", g.Format), r)
	})
}

// checkTilesFenced draws all but a random margin of a grid, with its places fenced too.
func checkTilesFenced(t *testing.T, f fences, places guard.Region, d dice, g *grid, r rule) {
	sr := image.Rect(0, 0, g.Columns*g.TileSize.X, len(g.Places)/g.Columns*g.TileSize.Y)
	margin := func() image.Point {
		return image.Pt(d.IntN(2)*d.IntN(g.TileSize.X/2), d.IntN(2)*d.IntN(g.TileSize.Y/2))
	}
	sr.Min, sr.Max = sr.Min.Add(margin()), sr.Max.Sub(margin())
	if g.WrapX && g.WrapY {
		sr = sr.Add(image.Pt(d.IntN(200), d.IntN(99)))
	}
	dst, _ := d.pair(sr.Dx(), sr.Dy(), 0)
	d.shrink(r, dst.Pix, g.Atlas.Pix)
	want := bytes.Clone(dst.Pix)
	oracleTiles(over(dst, want), image.Point{}, g, sr, r)
	f.check(t, dst.Pix, want, g.Atlas.Pix, func(dstPix, atlas []byte, atEnd bool, tier kernels.Tier) {
		fenced := *g
		fenced.Atlas, fenced.Remaps = over(g.Atlas, atlas), slices.Clone(g.Remaps)
		if r.remap == nil && len(g.Remaps) > 0 && g.Remaps[0] != nil {
			fenced.Remaps[0] = (*[256]uint8)(f.table.Copy(g.Remaps[0][:], atEnd))
		}
		fenced.draw(over(dst, dstPix), image.Point{}, sr, f.options(r, atEnd, tier), func(size int) []byte { return places.Place(size, atEnd) })
	}, sr, g.TileSize, g.placeBits, fmt.Sprintf("%+x", g.Format), r)
}

// TestSweepTiles takes every kernel through every count of tiles up to three of the widest groups.
func TestSweepTiles(t *testing.T) {
	t.Parallel()
	f, places, d := newFences(t), guard.New(t, 1<<16), roll(10)
	for _, side := range []int{8, 16, 32, 12} {
		for features := range gridCombinations {
			for columns := 1; columns*side <= 3*64+2*side; columns++ {
				for i, r := range []rule{{key: -1}, {key: d.key(), flipY: d.flip()}, d.rule(d.IntN(ruleCount()))} {
					if !testing.Short() || (columns+i+int(features))%5 == 0 {
						checkTilesFenced(t, f, places, d, d.grid(features, image.Pt(side, side), image.Pt(columns, 1+d.IntN(3)), r.key), r)
					}
				}
			}
		}
	}
}

// Each kernel has its own loops, and a short sweep can miss one's second row or group.
func TestEveryTileKernelLoops(t *testing.T) {
	f, places, d := newFences(t), guard.New(t, 1<<16), roll(14)
	for _, side := range []int{8, 16, 32} {
		for features := range gridCombinations {
			for _, key := range []int{-1, d.key()} {
				g := d.grid(features, image.Pt(side, side), image.Pt(2*64/side+2, 4), key)
				g.WrapX, g.WrapY = false, false
				checkTilesFenced(t, f, places, d, g, rule{key: key})
			}
		}
	}
}

// Large grids are drawn in bands, blocks and pieces.
func TestLargeGrids(t *testing.T) {
	t.Parallel()
	f, places, d := newFences(t), guard.New(t, 1<<16), roll(11)
	for n := range map[bool]int{false: 120, true: 12}[testing.Short()] {
		side, r := 8<<(n%3), rule{key: d.IntN(2) - 1}
		if n%4 == 0 {
			r = d.rule(d.IntN(ruleCount()))
		}
		size := [...]image.Point{{5000, 70}, {700, 420}}[n%2].Div(side)
		checkTilesFenced(t, f, places, d, d.grid(gridFeatures(d.IntN(int(gridCombinations))), image.Pt(side, side), size, r.key), r)
	}
}

// A console keeps its screen, tiles and map in one array, and a program may point them anywhere.
func TestTilesThatShareMemoryAreReadFirst(t *testing.T) {
	d := roll(12)
	for range 20 {
		memory := d.bytes(128 * 40)
		for i := range memory {
			memory[i] %= 4
		}
		screen := func(memory []byte) *image.Paletted {
			return &image.Paletted{Pix: memory, Stride: 128, Rect: image.Rect(0, 0, 128, 40)}
		}
		atlasAt, placesAt := d.IntN(4000), d.IntN(4000)
		tiles := func(memory []byte) *blit8.Tiles[uint8] {
			atlas := &image.Paletted{Pix: memory[atlasAt:], Stride: 8, Rect: image.Rect(0, 0, 8, 32)}
			return &blit8.Tiles[uint8]{Places: memory[placesAt:][:16*5], Columns: 16, Atlas: atlas, TileSize: image.Pt(8, 8)}
		}
		want, remap := bytes.Clone(memory), [256]uint8{9, 200, 7, 255}
		blit8.DrawTiles(screen(want), image.Point{}, tiles(memory), screen(want).Rect, &blit8.Options{Remap: &remap})
		agree(t, memory, want, func(pix []byte, tier kernels.Tier) {
			blit8.DrawTiles(screen(pix), image.Point{}, tiles(pix), screen(pix).Rect, &blit8.Options{Remap: &remap, Tier: tier})
		})
	}
}

func TestAMalformedPlacePanicsOnlyIfItShows(t *testing.T) {
	d := roll(13)
	for range 600 {
		g := d.grid(gridFeatures(d.IntN(int(gridCombinations)))|withRemaps, image.Pt(8, 8), image.Pt(2+d.IntN(90), 3), 0)
		f, bad := &g.Format, image.Pt(d.IntN(g.Columns), d.IntN(3))
		count := uint32(g.Atlas.Rect.Dx() * g.Atlas.Rect.Dy() / 64)
		place, want := &g.Places[bad.Y*g.Columns+bad.X], fmt.Sprintf("column %d of row %d has ", bad.X, bad.Y)
		if beyond := f.First + count; d.flip() && beyond <= f.Number && beyond > 0 {
			*place, want = *place&^f.Number|[...]uint32{beyond, f.Number}[d.IntN(2)], want+"tile number"
		} else if len(g.Remaps) < 4 {
			*place, want = f.First|uint32(len(g.Remaps))*(f.Remap&-f.Remap), want+"remap"
		} else {
			continue
		}
		g.WrapX, g.WrapY = true, true
		dst := d.image(image.Point{}, 8*g.Columns, 24, 0)
		for _, tier := range kernels.Available() {
			got := bytes.Clone(dst.Pix)
			draw := func(sr image.Rectangle) string {
				return panicOf(func() { g.draw(over(dst, got), image.Point{}, sr, &blit8.Options{Tier: tier}, onHeap) })
			}
			if message := draw(dst.Rect.Add(image.Pt(d.IntN(999), d.IntN(99)))); !strings.Contains(message, want) || !bytes.Equal(got, dst.Pix) {
				t.Fatalf("on %v the panic is %q, want one with %q before any write", tier, message, want)
			}
			if message := draw(image.Rect(8*bad.X+8, 0, 8*(bad.X+g.Columns), 24)); message != "" {
				t.Fatalf("on %v a place that does not show gives %q", tier, message)
			}
		}
	}
}

func TestMalformedTilesPanicBeforeAnyWrite(t *testing.T) {
	type tiles = blit8.Tiles[uint16]
	for want, spoil := range map[string]func(*tiles){
		"Atlas is nil":                       func(g *tiles) { g.Atlas = nil },
		"Atlas.Pix is too short":             func(g *tiles) { g.Atlas.Pix = nil },
		"no whole tile of size (9,9)":        func(g *tiles) { g.TileSize = image.Pt(9, 9) },
		"TileSize (0,8) is not positive":     func(g *tiles) { g.TileSize.X = 0 },
		"4 places are not whole rows of 3":   func(g *tiles) { g.Columns = 3 },
		"4 places are not whole rows of 0":   func(g *tiles) { g.Columns = 0 },
		"bits beyond the 16 of a place":      func(g *tiles) { g.Format.FlipX = 1 << 16 },
		"fields that share a bit":            func(g *tiles) { g.Format.FlipX, g.Format.FlipY = 256, 256 },
		"needs the lowest bits for Number":   func(g *tiles) { g.Format.Number = 6 },
		"a flip of several bits":             func(g *tiles) { g.Format.FlipY = 0x300 },
		"RowScroll runs from 0 to":           func(g *tiles) { g.RowScroll = []int{0, maxRowScroll + 1} },
		"a gap in Remap":                     func(g *tiles) { g.Format.Remap = 0x500 },
		"a First that does not fit":          func(g *tiles) { g.Format.Number, g.Format.First = 3, 4 },
		"tiles of size (4,8) are not square": func(g *tiles) { g.Format.Diagonal, g.TileSize.X = 256, 4 },
		"remap 0, but Remaps has length 0":   func(g *tiles) { g.Format.Remap = 0x100 },
	} {
		g := &tiles{Places: make([]uint16, 4), Columns: 2, Atlas: image.NewPaletted(square, nil), TileSize: image.Pt(8, 8)}
		spoil(g)
		refuses(t, want, func(m *image.Paletted) { blit8.DrawTiles(m, image.Point{}, g, m.Rect, nil) })
	}
	refuses(t, "src is nil", func(m *image.Paletted) { blit8.DrawTiles[uint8](m, image.Point{}, nil, m.Rect, nil) })
}

func TestCutTilesLeavesOutMarginAndSpacing(t *testing.T) {
	sheet := &image.Paletted{Stride: 8, Rect: image.Rect(5, 5, 13, 10), Pix: []byte("" +
		"........" +
		".ab.cd.x" +
		"........" +
		".ef.gh.x" +
		"........")}
	if atlas := blit8.CutTiles(sheet, image.Pt(2, 1), 1, 1); string(atlas.Pix) != "abcdefgh" || atlas.Rect != image.Rect(0, 0, 2, 4) {
		t.Errorf("the atlas is %q, in %v", atlas.Pix, atlas.Rect)
	}
	refuses(t, "no whole tile", func(*image.Paletted) { blit8.CutTiles(sheet, image.Pt(2, 5), 1, 0) })
	refuses(t, "spacing -1", func(*image.Paletted) { blit8.CutTiles(sheet, image.Pt(2, 1), 0, -1) })
}
