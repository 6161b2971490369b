package blit8

import (
	"image"
	"slices"
	"unsafe"

	"github.com/blit8/blit8/internal/op"
)

// A Packed is a keyed sprite without its transparent areas, for [DrawPacked].
// It is immutable and safe to share. The zero Packed is empty.
type Packed struct {
	rect   image.Rectangle
	key    uint8
	blocks []block
	cells  []cell // of each block in turn, in reading order
}

// A cell is eight pixels of a row, of which those equal to the key are hidden.
// Cells all take the same steps to draw, so no branch depends on a sprite's outline.
type cell struct {
	place  uint8 // its column in the block, plus endsRow
	pixels [op.CellWidth]uint8
}

const endsRow = 0x80

// A block is consecutive rows of a strip of the sprite, each with at least one cell.
type block struct {
	x, y        int // from the sprite's corner
	rows, cells uint16
}

const blockWidth, blockHeight = endsRow, 256

// Pack returns a copy of src in which key is transparent. To pack one sprite of
// a sheet, pass a [View] of it. It takes about 120 bytes, and nine more for every
// eight pixels of a row that are not all transparent.
func Pack(src *image.Paletted, key uint8) *Packed {
	check("src", src)
	p := &Packed{rect: src.Rect, key: key}
	if !hasArea(src) {
		return p
	}
	width := src.Rect.Dx()
	strips := make([]Packed, (width-1)/blockWidth+1)
	var columns []int
	for y := range src.Rect.Dy() {
		row, done := src.Pix[y*src.Stride:][:width], 0
		columns = cover(columns[:0], row, key)
		for _, x := range columns {
			c, from := cell{place: uint8(x%blockWidth) | endsRow}, max(x, done)
			little.PutUint64(c.pixels[:], uint64(key)*everyByte)
			done = from + copy(c.pixels[from-x:], row[from:])
			strips[x/blockWidth].add(c, x-x%blockWidth, y)
		}
	}
	for _, strip := range strips {
		p.blocks, p.cells = append(p.blocks, strip.blocks...), append(p.cells, strip.cells...)
	}
	p.blocks, p.cells = slices.Clone(p.blocks), slices.Clone(p.cells)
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

// add appends a cell that ends its row, so far, to a strip whose left edge is at x.
func (p *Packed) add(c cell, x, y int) {
	switch n := len(p.blocks); {
	case n > 0 && y == p.blocks[n-1].y+int(p.blocks[n-1].rows)-1:
		p.cells[len(p.cells)-1].place &^= endsRow
	case n > 0 && y == p.blocks[n-1].y+int(p.blocks[n-1].rows) && p.blocks[n-1].rows < blockHeight:
		p.blocks[n-1].rows++
	default:
		p.blocks = append(p.blocks, block{x: x, y: y, rows: 1})
	}
	p.blocks[len(p.blocks)-1].cells++
	p.cells = append(p.cells, c)
}

// Bounds returns the rectangle of the image that was packed.
func (p *Packed) Bounds() image.Rectangle { return p.rect }

// Size returns how many bytes of memory p takes.
func (p *Packed) Size() int {
	return int(unsafe.Sizeof(*p)) + cap(p.blocks)*int(unsafe.Sizeof(block{})) + cap(p.cells)*int(unsafe.Sizeof(cell{}))
}

// DrawPacked gives the same pixels as [Draw] of the image that src was packed
// from. The key is the one that it was packed with, whatever o.Key says.
func DrawPacked(dst *image.Paletted, dp image.Point, src *Packed, sr image.Rectangle, o *Options) {
	if o == nil {
		o = &opaqueCopy
	}
	check("dst", dst)
	if src == nil {
		panic("blit8: src is nil")
	}
	var j cellJob
	j.op, j.tier, j.key, j.remap, j.tables = o.operation()|op.Keyed, resolve(o.Tier), KeyOf(src.key), o.Remap, unsafe.Pointer(o.Blend)
	x, left, width := clip(dp.X, dst.Rect.Min.X, dst.Rect.Max.X, sr.Min.X, sr.Max.X, src.rect.Min.X, src.rect.Max.X, o.FlipX)
	y, top, height := clip(dp.Y, dst.Rect.Min.Y, dst.Rect.Max.Y, sr.Min.Y, sr.Max.Y, src.rect.Min.Y, src.rect.Max.Y, o.FlipY)
	if width == 0 || height == 0 {
		return
	}
	left, top = left-src.rect.Min.X, top-src.rect.Min.Y
	corner := pixelAt(dst, x, y)
	j.width, j.dstStride = width, dst.Stride
	if o.FlipY {
		corner, j.dstStride = bottomUp(corner, j.dstStride, height)
	}
	for row := 0; raceEnabled && row < height; row++ {
		raceWrite(bytesAt(corner, row*j.dstStride, width))
	}

	next := 0
	for _, b := range src.blocks {
		cells := src.cells[next:][:b.cells]
		next += len(cells)
		from, to := max(top-b.y, 0), min(top+height-b.y, int(b.rows))
		if from < to && b.x < left+width && b.x+blockWidth+op.CellWidth > left {
			j.cells, j.origin = trimRows(cells, from, int(b.rows)-to), b.x-left
			j.dst = unsafe.Add(corner, (b.y+from-top)*j.dstStride)
			j.run()
		}
	}
}

// trimRows drops rows from the top and the bottom of a block's cells.
func trimRows(cells []cell, top, bottom int) []cell {
	from, to := 0, len(cells)
	for ; top > 0; from++ {
		top -= int(cells[from].place / endsRow)
	}
	for bottom > 0 {
		to--
		bottom -= int(cells[to-1].place / endsRow)
	}
	return cells[from:to]
}

// A cellJob is a job whose source is cells. Its dst and width describe the
// visible part of the first cell's row, and cells are clipped to that.
type cellJob struct {
	job
	cells  []cell // at least one
	origin int    // the column of place 0, within the visible part before flipping
}

func (j *cellJob) run() {
	switch kernel := kernelNumber(j.tier, j.op, 0); {
	case j.width < op.CellWidth:
		j.runNarrow()
	case kernel == 0:
		j.runGeneric()
	default:
		if raceEnabled && j.op.Has(op.Remap) {
			raceRead(j.remap[:])
		}
		runKernel(&j.job, kernel)
	}
}

// runNarrow draws what is visible of each cell as a span of its own.
func (j *cellJob) runNarrow() {
	row := 0
	for i := range j.cells {
		c := &j.cells[i]
		x := j.origin + int(c.place&^endsRow)
		if from, to := max(x, 0), min(x+op.CellWidth, j.width); from < to {
			span := j.showing(from, row, to-from, 1)
			span.src = start(c.pixels[from-x:])
			span.run()
		}
		row += int(c.place / endsRow)
	}
}
