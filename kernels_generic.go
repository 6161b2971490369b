package blit8

import (
	"encoding/binary"
	"unsafe"

	"github.com/blit8/blit8/internal/op"
)

// The pure-Go kernels. They treat eight pixels as one word, with the leftmost
// pixel in its low byte on every architecture.

const (
	everyByte = 0x0101010101010101
	lowSeven  = 0x7f * everyByte
)

var little = binary.LittleEndian

func (j *job) runGeneric() {
	switch j.op {
	case op.Fill:
		j.fillGeneric()
	case op.Copy:
		j.moveRows()
	case op.Copy | op.Remap:
		j.remapGeneric()
	case op.Blend, op.Blend16, op.Blend32, op.Separable, op.Sliding:
		j.blendGeneric(j.dst)
	case op.Lookup:
		j.blendGeneric(j.third)
	default:
		switch {
		case j.op.PixelSize() > 1:
			j.expandGeneric()
		case j.op.Kind() == op.Stencil:
			j.stencilGeneric()
		case j.op.Kind() != op.Copy && j.blend.live != nil:
			j.drawLive()
		case j.width < 8:
			j.drawPixels()
		case j.op&^(op.Keyed|op.Flip) == op.Copy:
			j.copyWords()
		case j.width > 8 && j.width < 15: // a second word would be mostly wasted lookups
			j.drawPixels()
		default:
			j.drawWords()
		}
	}
}

// eight returns the eight pixels at an offset from a row's start. The kernels
// stay within the job's rectangle by construction, so it checks no bounds.
func eight(row unsafe.Pointer, x int) *[8]uint8 { return (*[8]uint8)(unsafe.Add(row, x)) }

func word(row unsafe.Pointer, x int) uint64 { return little.Uint64(eight(row, x)[:]) }

func pixel(row unsafe.Pointer, x int) *uint8 { return (*uint8)(unsafe.Add(row, x)) }

func (j *job) rowsAt(y int) (dst, src unsafe.Pointer) {
	return j.dst.moved(0, y).at, j.src.moved(0, y).at
}

// A wordKey is a Key repeated in every byte of a word.
type wordKey struct{ index, enabled uint64 }

func (k Key) repeated() wordKey {
	return wordKey{uint64(k.index) * everyByte, uint64(k.enabled&0x80) * everyByte}
}

// hidden returns 0xff in the bytes of s that equal the key.
func (k wordKey) hidden(s uint64) uint64 {
	s ^= k.index
	tops := k.enabled &^ (s&lowSeven + lowSeven | s)
	return tops<<1 - tops>>7
}

// sourceWord returns the eight pixels that land on x, in a row whose last word starts at last.
func sourceWord(src unsafe.Pointer, x, last int, flip bool) uint64 {
	if flip {
		return binary.BigEndian.Uint64(eight(src, last-x)[:])
	}
	return word(src, x)
}

func (j *job) fillGeneric() {
	indices := uint64(j.index) * everyByte
	first := j.dst.row(0, j.width)
	filled := min(len(first), 128) &^ 7
	for x := 0; x < filled; x += 8 {
		little.PutUint64(first[x:], indices)
	}
	for ; filled < min(len(first), 128); filled++ {
		first[filled] = j.index
	}
	for filled < len(first) {
		filled += copy(first[filled:], first[:min(filled, 4096)])
	}
	for y := 1; y < j.height; y++ {
		copy(j.dst.row(y, j.width), first)
	}
}

// copyWords is the keyed or flipped copy. The last word overlaps the one before,
// so it is computed first and stored last.
func (j *job) copyWords() {
	key, flip, last := j.key.repeated(), j.op.Has(op.Flip), j.width-8
	put := func(dst unsafe.Pointer, x int, s uint64) {
		d := eight(dst, x)[:]
		little.PutUint64(d, s^(s^little.Uint64(d))&key.hidden(s))
	}
	for y := range j.height {
		dst, src := j.rowsAt(y)
		tail := *eight(dst, last)
		put(unsafe.Pointer(&tail), 0, sourceWord(src, last, last, flip))
		if flip {
			for x := 0; x < last; x += 8 {
				put(dst, x, sourceWord(src, x, last, true))
			}
		} else {
			for x := 0; x < last; x += 8 {
				put(dst, x, sourceWord(src, x, last, false))
			}
		}
		*eight(dst, last) = tail
	}
}

func (j *job) remapGeneric() {
	t := j.remap
	for y := range j.height {
		dst, src := j.rowsAt(y)
		x := 0
		for last := j.width - 8; x <= last; x += 8 {
			d, s := eight(dst, x), eight(src, x)
			d[0], d[1], d[2], d[3] = t[s[0]], t[s[1]], t[s[2]], t[s[3]]
			d[4], d[5], d[6], d[7] = t[s[4]], t[s[5]], t[s[6]], t[s[7]]
		}
		for ; x < j.width; x++ {
			*pixel(dst, x) = t[*pixel(src, x)]
		}
	}
}

// blendTable returns the first byte of the blend table, or nil.
func (s *style) blendTable() unsafe.Pointer {
	if s.op.Kind() == op.Copy {
		return nil
	}
	return planeOf(s.blend.rows, 0).at
}

// blendGeneric takes its second operand from a plane.
func (j *job) blendGeneric(second plane) {
	table := j.blendTable()
	for y := range j.height {
		dst, src := j.rowsAt(y)
		lookupRow(dst, src, second.moved(0, y).at, j.width, table)
	}
}

// lookupRow sets dst[x] = table[a[x]][b[x]].
func lookupRow(dst, a, b unsafe.Pointer, n int, table unsafe.Pointer) {
	x := 0
	for ; x+8 <= n; x += 8 {
		d := eight(dst, x)
		even, odd := offsets(word(a, x), word(b, x))
		d[0], d[2], d[4], d[6] = entry(table, even), entry(table, even>>16), entry(table, even>>32), entry(table, even>>48)
		d[1], d[3], d[5], d[7] = entry(table, odd), entry(table, odd>>16), entry(table, odd>>32), entry(table, odd>>48)
	}
	for ; x < n; x++ {
		*pixel(dst, x) = *pixel(table, int(*pixel(a, x))<<8|int(*pixel(b, x)))
	}
}

// offsets returns the 16-bit table offsets of the even and the odd pixels.
func offsets(s, d uint64) (even, odd uint64) {
	const evenBytes = 0x00ff00ff00ff00ff
	swap := (s ^ d>>8) & evenBytes
	return d ^ swap<<8, s ^ swap
}

func entry(table unsafe.Pointer, offset uint64) uint8 { return *pixel(table, int(uint16(offset))) }

// drawWords is every other combination. It skips words that the key hides.
func (j *job) drawWords() {
	key, flip, last := j.key.repeated(), j.op.Has(op.Flip), j.width-8
	table, remap := j.blendTable(), j.activeRemap()
	for y := range j.height {
		dst, src := j.rowsAt(y)
		for x := 0; x < j.width; x += 8 {
			// The last word may step back over pixels that are done, and hides them.
			at := min(x, last)
			s := sourceWord(src, at, last, flip)
			hidden := key.hidden(s) | (1<<(uint(x-at)*8&63) - 1)
			if hidden == 1<<64-1 {
				continue
			}
			d := word(dst, at)
			if remap != nil {
				s = remapFour(remap, uint32(s)) | remapFour(remap, uint32(s>>32))<<32
			}
			if table != nil {
				even, odd := offsets(s, d)
				s = blendFour(table, even) | blendFour(table, odd)<<8
			}
			little.PutUint64(eight(dst, at)[:], s^(s^d)&hidden)
		}
	}
}

func (s *style) activeRemap() *[256]uint8 {
	if s.op.Has(op.Remap) {
		return s.remap
	}
	return nil
}

func remapFour(t *[256]uint8, s uint32) uint64 {
	return uint64(t[uint8(s)]) | uint64(t[uint8(s>>8)])<<8 | uint64(t[uint8(s>>16)])<<16 | uint64(t[s>>24])<<24
}

// blendFour returns the entries at four offsets, in every other byte.
func blendFour(table unsafe.Pointer, o uint64) uint64 {
	return uint64(*(*uint8)(unsafe.Add(table, uint16(o)))) | uint64(*(*uint8)(unsafe.Add(table, uint32(o)>>16)))<<16 |
		uint64(*(*uint8)(unsafe.Add(table, uint16(o>>32))))<<32 | uint64(*(*uint8)(unsafe.Add(table, o>>48)))<<48
}

// drawPixels is for narrow rows.
func (j *job) drawPixels() {
	table, remap, first, step := j.blendTable(), j.activeRemap(), 0, 1
	if j.op.Has(op.Flip) {
		first, step = j.width-1, -1
	}
	for y := range j.height {
		dst, src := j.rowsAt(y)
		for x, from := 0, first; x < j.width; x, from = x+1, from+step {
			s, d := *pixel(src, from), pixel(dst, x)
			if j.key.hides(s) {
				continue
			}
			if remap != nil {
				s = remap[s]
			}
			if table != nil {
				s = *pixel(table, int(s)<<8|int(*d))
			}
			*d = s
		}
	}
}

// drawLive is every combination with a live blend.
func (j *job) drawLive() {
	t, remap, first, step := j.blend.live, j.activeRemap(), 0, 1
	if j.op.Has(op.Flip) {
		first, step = j.width-1, -1
	}
	key := j.key.orNone()
	entries, srcMask, dstMask, shift := planeOf(t.entries, 0).at, t.srcLow|t.srcHigh, t.dstMask, t.dstBits%16
	for y := range j.height {
		dst, src := j.dst.row(y, j.width), j.src.moved(first, y).at
		for x, d := range dst {
			if s := *pixel(src, x*step); int(s) != key {
				if remap != nil {
					s = remap[s]
				}
				dst[x] = *pixel(entries, int(s&srcMask)<<shift|int(d&dstMask))
			}
		}
	}
}

func (j *job) stencilGeneric() {
	for y := range j.height {
		dst, pixels := j.dst.row(y, j.width), j.third.row(y, j.width)
		for x, s := range j.src.row(y, j.width) {
			if to := x; !j.key.hides(s) {
				if j.op.Has(op.Flip) {
					to = j.width - 1 - x
				}
				dst[to] = pixels[x]
			}
		}
	}
}

// orNone returns the transparent index, or -1.
func (k Key) orNone() int {
	if k.enabled == 0 {
		return -1
	}
	return int(k.index)
}

// pickGeneric stretches one byte at a time, from the given rows and columns of src.
func pickGeneric(to, from plane, rows, columns []int) {
	for y, row := range rows {
		dst := to.row(y, len(columns))
		if y > 0 && row == rows[y-1] {
			copy(dst, to.row(y-1, len(dst)))
			continue
		}
		src := from.moved(0, row).at
		for x, column := range columns {
			dst[x] = *pixel(src, column)
		}
	}
}
