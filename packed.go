package blit8

import (
	"image"
	"math/bits"
	"slices"
	"unsafe"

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
// Cells all take the same steps to draw, so no branch depends on a sprite's outline.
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
	return int(unsafe.Sizeof(*p)) + cap(p.blocks)*int(unsafe.Sizeof(block{})) +
		cap(p.rows)*int(unsafe.Sizeof(slots(0))) + cap(p.cells)*int(unsafe.Sizeof(cell{}))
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

	bottom := top + height
	if width < op.CellWidth || width <= maxUnpacked && src.rect.Dx()-width >= worthSkipping {
		j.dst = corner
		src.drawUnpacked(&j.job, left, top, bottom)
		return
	}
	for strip := left / blockWidth; strip*blockWidth-overhang < left+width; strip++ {
		j.origin = strip*blockWidth - overhang - left
		blocks := src.blocksFrom(strip, top)
		for i := 0; i < len(blocks) && blocks[i].startsAbove(strip, bottom); i++ {
			b := &blocks[i]
			j.dst, j.cells = unsafe.Add(corner, max(b.y-top, 0)*j.dstStride), src.cells[b.firstCell:][:b.cells]
			if b.y < top || b.bottom() > bottom {
				rows, from, to := src.rows[b.firstRow:], max(top-b.y, 0), min(bottom, b.bottom())-b.y
				j.cells = j.cells[countCells(rows[:from]):][:countCells(rows[from:to])]
			}
			j.run()
		}
	}
}

// The cell kernels visit whole rows of a strip, and need eight pixels to write
// to. A narrow part is quicker to unpack and draw as plain pixels.
const (
	maxUnpacked   = 48 // the widest such part
	worthSkipping = 32 // the fewest columns that it leaves out
)

// blocksFrom returns the blocks from the first of a strip that reaches down to
// row y or beyond, or else from the next strip on.
func (p *Packed) blocksFrom(strip, y int) []block {
	lo, hi := 0, len(p.blocks) // slices.BinarySearchFunc would cost a call for each step
	for lo < hi {
		middle := int(uint(lo+hi) / 2)
		if b := &p.blocks[middle]; int(b.strip) < strip || int(b.strip) == strip && b.bottom() <= y {
			lo = middle + 1
		} else {
			hi = middle
		}
	}
	return p.blocks[lo:]
}

// An unpacked is a few rows of a narrow part of a sprite, as plain pixels.
type unpacked struct {
	pixels [17 * 32]uint8 // room for 16×16, and no more because Go clears it
	width  int
}

// margin lies before and after each row of an unpacked. It takes what the cells
// of a slot that is partly visible have outside the part.
const margin = 2 * op.CellWidth

func (u *unpacked) stride() int { return u.width + margin }

// drawUnpacked draws rows [top, bottom) of p, from column left, with a job that
// lacks only its source and height.
func (p *Packed) drawUnpacked(whole *job, left, top, bottom int) {
	u, j := unpacked{width: whole.width}, *whole
	batch := (len(u.pixels) - margin) / u.stride()
	for y := top; y < bottom; y += batch {
		if from, to := u.fill(p, left, y, min(y+batch, bottom)); from < to {
			j.src, j.srcStride = start(u.pixels[margin+(from-y)*u.stride():]), u.stride()
			j.dst, j.height = unsafe.Add(whole.dst, (from-top)*j.dstStride), to-from
			j.run()
		}
	}
}

// fill unpacks rows [top, bottom) of p, from column left. Only the rows [from, to) may show anything.
func (u *unpacked) fill(p *Packed, left, top, bottom int) (from, to int) {
	from, to = bottom, top
	for strip := left / blockWidth; strip*blockWidth-overhang < left+u.width; strip++ {
		origin := strip*blockWidth - overhang - left
		visible := slotsMeeting(1-op.CellWidth-origin, u.width-origin)
		blocks := p.blocksFrom(strip, top)
		for i := 0; i < len(blocks) && blocks[i].startsAbove(strip, bottom); i++ {
			b := &blocks[i]
			rows, first := p.rows[b.firstRow:][:min(bottom, b.bottom())-b.y], max(top-b.y, 0)
			for first < len(rows) && rows[first]&visible == 0 {
				first++
			}
			if first == len(rows) {
				continue
			}
			for rows[len(rows)-1]&visible == 0 {
				rows = rows[:len(rows)-1]
			}
			if from > to {
				u.hideAll(p.key)
			}
			from, to = min(from, b.y+first), max(to, b.y+len(rows))
			cells := p.cells[b.firstCell+countCells(rows[:first]):]
			at := unsafe.Add(unsafe.Pointer(&u.pixels), margin)
			copyCells(at, (b.y+first-top)*u.stride()+origin, u.stride(), rows[first:], start(cells), visible)
		}
	}
	return from, to
}

func (u *unpacked) hideAll(key uint8) {
	keys := uint64(key) * everyByte
	for rest := u.pixels[:]; len(rest) >= 32; rest = rest[32:] {
		little.PutUint64(rest, keys)
		little.PutUint64(rest[8:], keys)
		little.PutUint64(rest[16:], keys)
		little.PutUint64(rest[24:], keys)
	}
}

// copyCells copies those cells of a block's rows that lie in the visible slots.
// Column 0 of the first row goes to dst + offset. Inlined, it runs out of registers.
//
//go:noinline
func copyCells(dst unsafe.Pointer, offset, stride int, rows []slots, cells unsafe.Pointer, visible slots) {
	upToVisible, next := visible|(visible-1), 0
	for _, row := range rows {
		// Right to left: where two cells overlap, the left one has the pixels.
		n := next + (row & upToVisible).count()
		for rest := row & visible; rest != 0; rest &= rest - 1 {
			n--
			c := (*cell)(unsafe.Add(cells, n*int(unsafe.Sizeof(cell{}))))
			*eight(dst, offset+int(c.place&^endsRow)) = c.pixels
		}
		offset, next = offset+stride, next+row.count()
	}
}

// A cellJob is a job whose source is cells. Its dst and width describe the
// visible part of the first cell's row, and cells are clipped to that.
type cellJob struct {
	job
	cells  []cell // at least one
	origin int    // the column of place 0, within the visible part before flipping
}

func (j *cellJob) run() {
	kernel := kernelNumber(j.tier, j.op, 0)
	if kernel == 0 {
		j.runGeneric()
		return
	}
	if raceEnabled && j.op.Has(op.Remap) {
		raceRead(j.remap[:])
	}
	runKernel(&j.job, kernel)
}
