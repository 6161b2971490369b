package blit8

import (
	"fmt"
	"image"
	"math/bits"
)

// Tiles is a grid of tiles, described by the caller's own array. To [DrawTiles]
// it is an image with its corner at (0, 0). Nothing is copied, so changes to the
// places, the atlas and the remaps show in the next draw.
type Tiles[T ~uint8 | ~uint16 | ~uint32] struct {
	// Places holds whole rows of Columns places, from the top.
	Places  []T
	Columns int
	// WrapX and WrapY repeat the grid without end.
	WrapX, WrapY bool
	// RowScroll, if not empty, moves each row of pixels that many further to the left.
	// Its first element is for the top row of the part that is drawn, and it repeats.
	// Each element, and the grid's width in pixels, may then be up to math.MaxInt/8.
	RowScroll []int
	// Format says what the bits of a place mean.
	Format TileFormat

	// Atlas holds the tiles, edge to edge in reading order. Tiles of 8×8, 16×16
	// and 32×32 are the fastest, above all in an atlas from [CutTiles].
	Atlas    *image.Paletted
	TileSize image.Point
	// Remaps holds the remaps that places choose from, if Format.Remap is set.
	// Each stands in for Options.Remap, unless it is nil.
	Remaps []*[256]uint8
}

// A TileFormat has a mask for each field of a place, or 0 for a field that is
// missing. Other bits are ignored. In the zero TileFormat, a place is just a number.
type TileFormat struct {
	// Number is the lowest bits, which choose the tile. Zero means all those
	// below the other fields.
	Number uint32
	// First is the number of the atlas's first tile. A place with a lower one is empty.
	First uint32
	// Diagonal swaps a square tile's rows and columns. After that, FlipX and
	// FlipY mirror it. Each is one bit.
	FlipX, FlipY, Diagonal uint32
	// Remap is neighbouring bits that give a position in Remaps.
	Remap uint32
}

// DrawTiles is [Draw] with a grid of tiles as its source: it draws the part of
// the grid within sr, measured in pixels, so that sr.Min lands on dp. To scroll,
// move sr. The flips in o mirror all of sr, and empty places leave dst as it is.
//
// It panics, before it writes, if a place that it would show names a tile or a
// remap that does not exist. With a RowScroll, so may other places in the rows that
// show. It allocates only if dst shares memory with the atlas, the places or a table.
func DrawTiles[T ~uint8 | ~uint16 | ~uint32](dst *image.Paletted, dp image.Point, src *Tiles[T], sr image.Rectangle, o *Options) {
	if src == nil {
		panic("blit8: src is nil")
	}
	g := tileGrid{
		places: bytesOf(src.Places), placeSize: sizeOf[T](), columns: src.Columns, wrapX: src.WrapX, wrapY: src.WrapY,
		format: src.Format.resolved(8*sizeOf[T](), src.TileSize), atlas: src.Atlas, tileSize: src.TileSize, remaps: src.Remaps,
		rowScroll: src.RowScroll,
	}
	g.draw(dst, dp, sr, o)
}

// resolved returns f with its Number set. It panics if f is malformed.
func (f TileFormat) resolved(placeBits int, tileSize image.Point) TileFormat {
	flips, all := f.FlipX|f.FlipY|f.Diagonal, uint32(1<<placeBits-1)
	if others := flips | f.Remap; f.Number == 0 {
		f.Number = (others&-others - 1) & all
	}
	problem := ""
	switch used := f.Number | flips | f.Remap; {
	case used > all:
		problem = fmt.Sprintf("has bits beyond the %d of a place", placeBits)
	case uint64(used) != uint64(f.Number)+uint64(f.FlipX)+uint64(f.FlipY)+uint64(f.Diagonal)+uint64(f.Remap):
		problem = "has fields that share a bit"
	case f.Number == 0 || f.Number&(f.Number+1) != 0:
		problem = "needs the lowest bits for Number"
	case max(bits.OnesCount32(f.FlipX), bits.OnesCount32(f.FlipY), bits.OnesCount32(f.Diagonal)) > 1:
		problem = "has a flip of several bits"
	case (f.Remap+f.Remap&-f.Remap)&f.Remap != 0:
		problem = "has a gap in Remap"
	case f.First > f.Number:
		problem = "has a First that does not fit Number"
	case f.Diagonal != 0 && tileSize.X != tileSize.Y:
		problem = fmt.Sprintf("has Diagonal, but tiles of size %v are not square", tileSize)
	default:
		return f
	}
	panic(fmt.Sprintf("blit8: the format %+#x %s", f, problem))
}

// CutTiles copies the whole tiles of a sheet, in reading order, into an atlas that
// is one tile wide. That draws fastest, because each tile is one run of memory.
//
// As in the Tiled editor, margin is the pixels above and left of the first tile,
// and spacing those between tiles. It panics if the sheet has no whole tile.
func CutTiles(sheet *image.Paletted, tileSize image.Point, margin, spacing int) *image.Paletted {
	check("sheet", sheet)
	if min(margin, spacing) < 0 || min(tileSize.X, tileSize.Y) < 1 {
		panic(fmt.Sprintf("blit8: cannot cut tiles of size %v with margin %d and spacing %d", tileSize, margin, spacing))
	}
	count := func(room, size int) int {
		if room-margin < size {
			panic(fmt.Sprintf("blit8: a sheet of size %v with margin %d has no whole tile of size %v", sheet.Rect.Size(), margin, tileSize))
		}
		return int(uint(room-margin-size)/(uint(size)+uint(spacing))) + 1
	}
	across, down := count(sheet.Rect.Dx(), tileSize.X), count(sheet.Rect.Dy(), tileSize.Y)
	atlas := image.NewPaletted(image.Rect(0, 0, tileSize.X, across*down*tileSize.Y), sheet.Palette)
	for n := range across * down {
		corner := sheet.Rect.Min.Add(image.Pt(margin+n%across*(tileSize.X+spacing), margin+n/across*(tileSize.Y+spacing)))
		Draw(atlas, image.Pt(0, n*tileSize.Y), sheet, image.Rectangle{corner, corner.Add(tileSize)}, nil)
	}
	return atlas
}
