package blit8

import (
	"image"
	"math/bits"
	"slices"

	"github.com/blit8/blit8/internal/op"
)

// A Packed is a keyed sprite without its transparent areas, for [DrawPacked].
// It is immutable and safe to share. The zero Packed is empty.
type Packed struct {
	rect   image.Rectangle
	key    uint8
	blocks []block // strip by strip, each from the top down
	rows   []slots // of each block in turn
	cells  []cell  // of each block in turn, in reading order
}

// A cell is eight pixels of a row, of which those equal to the key are hidden.
// Cells all take the same steps to draw, so no branch depends on a sprite's outline,
// and they clip by a shift. Runs of shown pixels are slower on every tier but pure Go.
type cell struct {
	place  uint8 // its column in the block, plus endsRow
	pixels [op.CellWidth]uint8
}

const endsRow = 0x80

// A block is consecutive rows of a strip of the sprite, each with at least one
// cell. A kernel can draw any run of its rows in one call.
type block struct {
	y                   int    // of its first row, from the sprite's corner
	firstRow, firstCell int    // where its part of Packed.rows and Packed.cells starts
	strip               uint32 // it starts at column strip × blockWidth - overhang
	rows, cells         uint16
}

const blockWidth, blockHeight = endsRow, 64

func (b *block) bottom() int { return b.y + int(b.rows) }

func (b *block) startsAbove(strip, y int) bool { return int(b.strip) == strip && b.y < y }

// slots has a bit for every eight columns of a block's row, set if a cell starts
// there. Counting bits finds a cell without reading those before it.
type slots uint16

// overhang is how far left of the sprite its first strip starts. That gives
// column 0 a slot of its own: only a cell there can overlap the next one.
const overhang = op.CellWidth - 1

// count uses a table, because bits.OnesCount hides a call that spills a loop's registers.
func (s slots) count() int { return int(bitCounts[s&0xff] + bitCounts[s>>8]) }

var bitCounts = func() (counts [256]uint8) {
	for i := range counts {
		counts[i] = uint8(bits.OnesCount(uint(i)))
	}
	return counts
}()

// slotsMeeting returns the slots that have one of the columns [lo, hi) of a block.
func slotsMeeting(lo, hi int) slots {
	return 1<<(uint(min(hi, blockWidth)+op.CellWidth-1)/op.CellWidth) - 1<<(uint(max(lo, 0))/op.CellWidth)
}

// countCells returns how many cells some rows have.
func countCells(rows []slots) (n int) {
	i := 0
	for ; i+4 <= len(rows); i += 4 {
		four := rows[i : i+4 : i+4]
		n += bits.OnesCount64(uint64(four[0]) | uint64(four[1])<<16 | uint64(four[2])<<32 | uint64(four[3])<<48)
	}
	for _, row := range rows[i:] {
		n += row.count()
	}
	return n
}

// Pack returns a copy of src in which key is transparent. To pack one sprite of
// a sheet, pass a [View] of it. It takes about 150 bytes, two more for each row,
// and nine for every eight pixels of a row that are not all transparent.
func Pack(src *image.Paletted, key uint8) *Packed {
	check("src", src)
	p := &Packed{rect: src.Rect, key: key}
	if !hasArea(src) {
		return p
	}
	width := src.Rect.Dx()
	strips := make([]Packed, (width-1+overhang)/blockWidth+1)
	var columns []int
	for y := range src.Rect.Dy() {
		row, done := src.Pix[y*src.Stride:][:width], 0
		columns = cover(columns[:0], row, key)
		for _, x := range columns {
			c, from := cell{place: uint8((x+overhang)%blockWidth) | endsRow}, max(x, done)
			little.PutUint64(c.pixels[:], uint64(key)*everyByte)
			done = from + copy(c.pixels[from-x:], row[from:])
			strips[(x+overhang)/blockWidth].add(c, y)
		}
	}
	for n, strip := range strips {
		for _, b := range strip.blocks {
			b.strip, b.firstRow, b.firstCell = uint32(n), b.firstRow+len(p.rows), b.firstCell+len(p.cells)
			p.blocks = append(p.blocks, b)
		}
		p.rows, p.cells = append(p.rows, strip.rows...), append(p.cells, strip.cells...)
	}
	p.blocks, p.rows, p.cells = slices.Clone(p.blocks), slices.Clone(p.rows), slices.Clone(p.cells)
	return p
}

// cover appends the columns of the fewest cells that hold a row's shown pixels.
func cover(columns []int, row []uint8, key uint8) []int {
	for x := 0; x < len(row); x++ {
		if row[x] != key {
			columns = append(columns, x)
			x += op.CellWidth - 1
		}
	}
	// A cell past the end steps back, and pushes others ahead of it as far as it
	// can, because loading what a neighbour has just stored stalls the CPU.
	for i, limit := len(columns)-1, len(row); i >= 0 && columns[i]+op.CellWidth > limit; i-- {
		columns[i] = max(limit-op.CellWidth, 0)
		limit = columns[i]
	}
	return columns
}

// add appends a cell that ends its row, so far, to a Packed of one strip.
func (p *Packed) add(c cell, y int) {
	if n := len(p.blocks); n == 0 || y > p.blocks[n-1].bottom() || y == p.blocks[n-1].y+blockHeight {
		p.blocks = append(p.blocks, block{y: y, firstRow: len(p.rows), firstCell: len(p.cells)})
	}
	b := &p.blocks[len(p.blocks)-1]
	if y == b.bottom() {
		b.rows++
		p.rows = append(p.rows, 0)
	} else {
		p.cells[len(p.cells)-1].place &^= endsRow
	}
	b.cells++
	p.rows[len(p.rows)-1] |= 1 << (c.place &^ endsRow / op.CellWidth)
	p.cells = append(p.cells, c)
}

// Bounds returns the rectangle of the image that was packed.
func (p *Packed) Bounds() image.Rectangle { return p.rect }

// Size returns how many bytes of memory p takes.
func (p *Packed) Size() int {
	return sizeOf[Packed]() + cap(p.blocks)*sizeOf[block]() +
		cap(p.rows)*sizeOf[slots]() + cap(p.cells)*sizeOf[cell]()
}
