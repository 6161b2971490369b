package draw

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// Pictures repeat their colours, and looking one up costs a fraction of a search among
// 256 entries. So each answer is kept in a hash table. A pixel that misses it joins a
// backlog, which is searched once it is long enough to fill the vectors.

// A memo is such a table.
type memo interface {
	// recall fills whole blocks of row y, and sets a bit in misses for each pixel that is wrong.
	recall(indices, codes []uint8, y int, misses *spanMisses)
	// settle searches for the backlog, corrects its pixels, and remembers the answers.
	settle(b *backlog)
}

type spanMisses [span / blockSize]uint16

// A walk takes rows of a quantizer through a memo.
type walk struct {
	*quantizer
	memo memo
	backlog
	misses      spanMisses
	buf         [4 * span]uint8
	lastCodes   block
	lastIndices [blockSize]uint8
}

// row fills row y, but for the pixels that it leaves in the backlog.
func (w *walk) row(y int) {
	row := w.dst.row(y)
	for x := 0; x < len(row); x += span {
		part := row[x:min(x+span, len(row))]
		codes, place := w.src.read(w.buf[:4*len(part)], w.origin.X+x, w.origin.Y+y), y*w.dst.stride+x
		whole := len(part) &^ (blockSize - 1)
		w.memo.recall(part[:whole], codes, y, &w.misses)
		for i, misses := range w.misses[:whole/blockSize] {
			if misses != 0 {
				w.add(misses, (*block)(codes[i*len(block{}):]), place+i*blockSize, y)
			}
		}
		if rest := len(part) - whole; rest > 0 {
			copy(w.lastCodes[:], codes[4*whole:])
			w.memo.recall(w.lastIndices[:], w.lastCodes[:], y, &w.misses)
			copy(part[whole:], w.lastIndices[:])
			w.add(w.misses[0]&(1<<rest-1), &w.lastCodes, place+whole, y)
		}
		if w.n >= backlogLimit {
			w.settle()
		}
	}
}

func (w *walk) settle() {
	w.memo.settle(&w.backlog)
	w.n = 0
}

const (
	backlogLimit = 64 // pixels that are worth a search
	backlogSize  = backlogLimit + span
)

// A backlog is the pixels that wait for a search.
type backlog struct {
	n      int
	pixels [backlogSize]waiting
	codes  [4 * backlogSize]uint8
}

type waiting struct {
	place int    // in the destination's pix
	code  uint16 // its position in the result of distinct
	phase uint8  // its position in a pattern
}

// add takes the pixels of a block that have a bit in misses. The block starts at place, in row y.
func (b *backlog) add(misses uint16, codes *block, place, y int) {
	n := b.n
	for ; misses != 0; misses, n = misses&(misses-1), n+1 {
		i := bits.TrailingZeros16(misses) & (blockSize - 1)
		setCode(b.codes[:], n, codes.code(i))
		b.pixels[n].place, b.pixels[n].phase = place+i, uint8(y&3*4+i&3)
	}
	b.n = n
}

// distinct returns the bits of mask in each code, but for those that repeat the one before.
func (b *backlog) distinct(mask uint32) []uint8 {
	kept, last := 0, ^codeAt(b.codes[:], 0)
	for i := range b.pixels[:b.n] {
		code := codeAt(b.codes[:], i) & mask
		setCode(b.codes[:], kept, code)
		kept += int((uint64(code^last) + math.MaxUint32) >> 32) // 1 if they differ; a branch would be a guess
		b.pixels[i].code, last = uint16(kept-1), code
	}
	return b.codes[:4*kept]
}

const hashFactor = 0x9e3779b1

// tableBits returns the size of a hash table for an image: from 9 bits up to the limit.
func tableBits(pixels int64, limit int) int { return min(max(bits.Len64(uint64(pixels))-3, 9), limit) }

// repeat fills a block with four indices.
func repeat(indices *[blockSize]uint8, four uint32) {
	eight := uint64(four) * (1<<32 + 1)
	binary.LittleEndian.PutUint64(indices[:], eight)
	binary.LittleEndian.PutUint64(indices[8:], eight)
}
