package draw

import (
	"encoding/binary"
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

func (q *quantizer) mapThrough(m memo) {
	work := new(struct { // one allocation, since all escape through m
		backlog
		misses      spanMisses
		buf         [4 * span]uint8
		lastCodes   block
		lastIndices [blockSize]uint8
	})
	for y := range q.dst.rect.Dy() {
		row := q.dst.row(y)
		for x := 0; x < len(row); x += span {
			part := row[x:min(x+span, len(row))]
			codes, place := q.src.read(work.buf[:4*len(part)], q.origin.X+x, q.origin.Y+y), y*q.dst.stride+x
			whole := len(part) &^ (blockSize - 1)
			m.recall(part[:whole], codes, y, &work.misses)
			for i, misses := range work.misses[:whole/blockSize] {
				if misses != 0 {
					work.add(misses, (*block)(codes[i*len(block{}):]), place+i*blockSize, y)
				}
			}
			if rest := len(part) - whole; rest > 0 {
				for i := copy(work.lastCodes[:], codes[4*whole:]) / 4; i < blockSize; i++ {
					setCode(work.lastCodes[:], i, codeAt(codes, whole)) // so that no colour is made up
				}
				m.recall(work.lastIndices[:], work.lastCodes[:], y, &work.misses)
				copy(part[whole:], work.lastIndices[:])
				work.add(work.misses[0]&(1<<rest-1), &work.lastCodes, place+whole, y)
			}
			if work.n >= backlogLimit {
				m.settle(&work.backlog)
				work.n = 0
			}
		}
	}
	m.settle(&work.backlog)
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
		if code != last {
			kept++
		}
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
