package blit8

import (
	"image"
	"math"

	"github.com/blit8/blit8/internal/op"
)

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
	j.style = o.style()
	j.op, j.key = j.op&^op.LateKey|op.Keyed, KeyOf(src.key)
	x, left, width := clip(dp.X, dst.Rect.Min.X, dst.Rect.Max.X, sr.Min.X, sr.Max.X, src.rect.Min.X, src.rect.Max.X, o.FlipX)
	y, top, height := clip(dp.Y, dst.Rect.Min.Y, dst.Rect.Max.Y, sr.Min.Y, sr.Max.Y, src.rect.Min.Y, src.rect.Max.Y, o.FlipY)
	if width == 0 || height == 0 {
		return
	}
	left, top = left-src.rect.Min.X, top-src.rect.Min.Y
	corner := planeAt(dst, x, y)
	j.width = width
	j.detach(footprint{corner, width, height})
	if o.FlipY {
		corner = corner.bottomUp(height)
	}

	bottom := top + height
	if narrow := width <= maxUnpacked; !j.beatsPlainDraw() || narrow && src.rect.Dx()-width >= worthSkipping {
		whole := newJob(j.style, rect{width: width, height: height, dst: corner})
		if narrow && height <= maxUnpacked/2 {
			var buffer [17 * 32]uint8 // room for 16×16, and no more because Go clears it
			src.drawUnpacked(&whole, left, top, buffer[:])
		} else {
			src.drawUnpacked(&whole, left, top, make([]uint8, stageSize))
		}
		return
	}
	for strip := left / blockWidth; strip*blockWidth-overhang < left+width; strip++ {
		j.origin = strip*blockWidth - overhang - left
		blocks := src.blocksFrom(strip, top)
		for i := 0; i < len(blocks) && blocks[i].startsAbove(strip, bottom); i++ {
			b := &blocks[i]
			j.dst, j.cells = corner.moved(0, max(b.y-top, 0)), src.cells[b.firstCell:][:b.cells]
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

// An unpacked is some rows of part of a sprite, as plain pixels.
type unpacked struct {
	pixels []uint8
	width  int
	tier   tier
}

// margin lies before and after each row of an unpacked. It takes what the cells
// of a slot that is partly visible have outside the part.
const margin = 2 * op.CellWidth

func (u *unpacked) stride() int { return u.width + margin }

// drawUnpacked does a job that lacks its source, which is p from a column and a row on.
func (p *Packed) drawUnpacked(whole *job, left, top int, buffer []uint8) {
	const widest = 512
	for x := 0; x < whole.width; x += widest {
		u := unpacked{buffer, min(widest, whole.width-x), whole.tier}
		rows := (len(buffer) - margin) / u.stride()
		for y := 0; y < whole.height; y += rows {
			if from, to := u.fill(p, left+x, top+y, top+min(y+rows, whole.height)); from < to {
				j := whole.showing(planeOf(buffer[margin:], u.stride()).moved(0, from-top-y), x, from-top, u.width, to-from)
				j.run()
			}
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
				u.hide(bottom-top, p.key)
			}
			from, to = min(from, b.y+first), max(to, b.y+len(rows))
			cells := p.cells[b.firstCell+countCells(rows[:first]):]
			at := planeOf(u.pixels[margin:], 0).at
			if visible&1 != 0 && (visible == math.MaxUint16 || left+u.width >= p.rect.Dx()) {
				copyAllCells(at, (b.y+first-top)*u.stride()+origin, u.stride(), cells[:countCells(rows[first:])], p.key)
			} else {
				copyCells(at, (b.y+first-top)*u.stride()+origin, u.stride(), rows[first:], planeOf(cells, 0).at, visible)
			}
		}
	}
	return from, to
}

func (u *unpacked) hide(rows int, key uint8) {
	var j job
	j.style, j.dst, j.width, j.height = fillStyle(key, u.tier), planeOf(u.pixels[margin:], 0), rows*u.stride(), 1
	j.run()
}

// A cellJob is a job whose source is cells, which it clips to its width.
type cellJob struct {
	style
	dst    plane // the visible part of the first cell's row
	width  int
	cells  []cell // at least one
	origin int    // the column of place 0, within the visible part before flipping
}

// beatsPlainDraw reports whether drawing the cells as they are is faster than
// unpacking them. That takes dear lookups, which cells spare for hidden pixels.
func (j *cellJob) beatsPlainDraw() bool {
	if j.tier == genericTier {
		return j.width >= op.CellWidth && (j.blend == nil || j.blend.live == nil)
	}
	return j.tier.kernel(j.op|op.Cells, j.width) != pureGo
}

func (j *cellJob) run() {
	if k := j.tier.kernel(j.op|op.Cells, j.width); k != pureGo {
		j.launch(k)
	} else {
		j.runGeneric()
	}
}
