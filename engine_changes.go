package blit8

import (
	"bytes"
	"image"
	"math/bits"
	"runtime"

	"github.com/blit8/blit8/internal/op"
)

// Frames are compared in bands of rows. Each run of changed columns in a band
// gives a box, which then joins the rectangles found so far.

const (
	bandRows  = op.CompareRows
	bandWidth = 2048 // the most columns that are compared at once

	maxChanges = 1024 // bounds the work of placing a box
	// leastWaste is how many unchanged pixels are worth sending to save a
	// rectangle. With half as many, round sprites come in several slices.
	leastWaste = 256
)

// A comparison is the argument of the kernel that compares one band.
type comparison struct {
	before, after plane
	width, height int
	allRows       uint8 // the top height bits

	// rows has a byte for each column, with bit 8-height+y set if row y changed.
	rows [bandWidth + 8]uint8 // with room to read a word at any column
	// unchanged has a bit for each column. A kernel's last word holds the last
	// op.CompareWidth columns, even if the word before has some of them too.
	unchanged [bandWidth / op.CompareWidth]uint64
}

// findChanges fills the start of room with rectangles, relative to the corner of
// two frames of one size, and returns how many.
func findChanges(room []image.Rectangle, before, after *image.Paletted, t tier) int {
	var c comparison
	found, size := outline{waste: leastWaste}, after.Rect.Size()
	quiet := true
	for y := 0; y < size.Y && size.X > 0; y += bandRows {
		// Changes tend to go on into the next band, and so does quiet, which bytes.Equal
		// passes in half the time. In WebAssembly it reads a byte at a time.
		if quiet && runtime.GOARCH != "wasm" && sameRows(before, after, y, min(bandRows, size.Y-y)) {
			continue
		}
		quiet = true
		for x := 0; x < size.X; x += bandWidth {
			c.before, c.after = wholePlane(before).moved(x, y), wholePlane(after).moved(x, y)
			c.width, c.height = min(bandWidth, size.X-x), min(bandRows, size.Y-y)
			c.run(t)
			for left := c.next(0, true); left < c.width; {
				right := c.next(left, false)
				following := c.next(right, true)
				for following < c.width && int64(following-right)*2*bandRows <= found.waste {
					right = c.next(following, false)
					following = c.next(right, true)
				}
				found.add(room, c.box(left, right).Add(image.Pt(x, y)))
				left, quiet = following, false
			}
		}
	}
	return found.count
}

// sameRows reports whether two frames of one size agree in some rows.
func sameRows(a, b *image.Paletted, top, rows int) bool {
	width := a.Rect.Dx()
	if a.Stride == width && b.Stride == width && width <= maxPiece/bandRows {
		return bytes.Equal(a.Pix[top*width:][:rows*width], b.Pix[top*width:][:rows*width])
	}
	for y := top; y < top+rows; y++ {
		if width > maxPiece || !bytes.Equal(a.Pix[y*a.Stride:][:width], b.Pix[y*b.Stride:][:width]) {
			return false
		}
	}
	return true
}

// run fills in rows and unchanged. Columns past the last count as unchanged.
func (c *comparison) run(t tier) {
	c.allRows = 0xff << (bandRows - c.height)
	k := t.kernel(op.Compare, c.width)
	if k == pureGo {
		compareGeneric(c)
		return
	}
	c.launch(k)
	last := &c.unchanged[(c.width-1)/op.CompareWidth]
	*last = ^(^*last >> (-c.width & (op.CompareWidth - 1)))
}

// next returns the first column from x on that has changed, or that has not. If
// there is none it returns the width.
func (c *comparison) next(x int, changed bool) int {
	var invert uint64
	if changed {
		invert = ^invert
	}
	for ; x < c.width; x = x | 63 + 1 {
		if found := (c.unchanged[x>>6] ^ invert) >> (x & 63); found != 0 {
			return x + bits.TrailingZeros64(found)
		}
	}
	return c.width
}

// box returns the bounds of the changes in some columns, of which the first and the last have one.
func (c *comparison) box(left, right int) image.Rectangle {
	var all uint64
	columns, x := planeOf(c.rows[:], 0).at, left
	for ; x+8 < right; x += 8 {
		all |= word(columns, x)
	}
	all |= word(columns, x) << (8 * (x + 8 - right) & 63)
	all |= all >> 32
	all |= all >> 16
	rows := uint8(all|all>>8) >> (bandRows - c.height)
	return image.Rectangle{image.Pt(left, bits.TrailingZeros8(rows)), image.Pt(right, bits.Len8(rows))}
}

// An outline describes the first rectangles of a slice. They do not overlap, and
// are in the order of the bands in which they end.
type outline struct {
	count int
	waste int64 // how many unchanged pixels a merge may take in
}

// add takes in a box that ends in the latest band. If it has no room, it allows
// more waste from then on, and merges the earlier rectangles by that rule too.
func (c *outline) add(room []image.Rectangle, box image.Rectangle) {
	for box = c.absorb(room, box); c.count == len(room); box = c.absorb(room, box) {
		c.count, c.waste = 0, c.waste+c.waste/2
		for _, r := range room {
			r = c.absorb(room, r)
			room[c.count] = r
			c.count++
		}
	}
	room[c.count] = box
	c.count++
}

// absorb removes the rectangles that a box overlaps or is cheap to merge with,
// and returns it grown to hold them.
func (c *outline) absorb(room []image.Rectangle, box image.Rectangle) image.Rectangle {
	rects := room[:c.count]
	for i := len(rects) - 1; i >= 0; i-- {
		r := rects[i]
		if gap := box.Min.Y - r.Max.Y - (bandRows - 1); int64(gap*box.Dx()) > c.waste {
			break // and the earlier ones are no nearer
		}
		// A gap between the two counts double, since it is likely to go on into the next band.
		across := max(r.Min.X, box.Min.X) - min(r.Max.X, box.Max.X)
		gapCost := int64(max(across, 0)) * bandRows
		if gapCost > c.waste {
			continue
		}
		both := image.Rectangle{
			image.Pt(min(r.Min.X, box.Min.X), min(r.Min.Y, box.Min.Y)),
			image.Pt(max(r.Max.X, box.Max.X), max(r.Max.Y, box.Max.Y)),
		}
		if overlaps := across < 0 && both.Dy() < r.Dy()+box.Dy(); overlaps || areaOf(both)-areaOf(r)-areaOf(box)+gapCost <= c.waste {
			rects = append(rects[:i], rects[i+1:]...)
			box, i = both, len(rects)
		}
	}
	c.count = len(rects)
	return box
}

func areaOf(r image.Rectangle) int64 { return int64(r.Dx() * r.Dy()) }
