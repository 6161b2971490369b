package draw

import (
	"image/color"
	"math"
	"math/bits"

	"github.com/blit8/blit8/kernels"
)

// The costs for a pixel, in about tenths of a nanosecond.
const (
	hitCost  = 10
	missCost = 50 // without its search
)

func searchCost(entries int) int {
	switch kernels.Best() {
	case kernels.Generic:
		return 100
	case kernels.AVX512:
		return 3 + entries/4
	}
	return 3 + entries/2
}

// nearestByCode maps a source that is not lossy. A memo does not pay for a short palette or
// a picture of noise, so it is tried on a few rows at a time, and rested if it does badly.
// The answers are the same either way.
func (q *quantizer) nearestByCode() {
	var (
		memo *indexMemo
		w    *walk
	)
	width, cost := q.dst.rect.Dx(), searchCost(len(q.palette))
	trialRows := max(8, 512/width)
	tried, resting, nextRest := 0, 0, 8*trialRows // in rows
	if cost < 2*hitCost || q.dst.pixels() < worthATrial && !q.hasFlatAreas() {
		resting = math.MaxInt
	}
	for y := range q.dst.rect.Dy() {
		if resting > 0 && q.searchRow(y) {
			resting--
			continue
		}
		if w == nil {
			memo = newIndexMemo(q)
			w = &walk{quantizer: q, memo: memo}
		}
		w.row(y)
		if tried++; tried == trialRows {
			if memo.searches*8 > int64(tried)*int64(width)*7 { // hardly a colour comes twice
				nextRest = 64 * trialRows
			}
			if memo.searches*int64(missCost+cost) > int64(tried)*int64(width)*int64(cost-hitCost) {
				resting, nextRest = max(resting, nextRest), min(2*nextRest, 64*trialRows)
			}
			tried, memo.searches = 0, 0
		}
	}
	if w != nil {
		w.settle()
	}
}

// worthATrial is the fewest pixels for which a trial that fails adds little to the time.
const worthATrial = 1 << 13

// hasFlatAreas looks for neighbours of one colour in the middle row, as drawn art has.
func (q *quantizer) hasFlatAreas() bool {
	if q.src.own == nil {
		return true
	}
	width, repeats := q.dst.rect.Dx(), 0
	codes := q.src.own(q.origin.X, q.origin.Y+q.dst.rect.Dy()/2, width)
	for x := 1; x < width; x++ {
		if codeAt(codes, x) == codeAt(codes, x-1) {
			repeats++
		}
	}
	return repeats > width/8
}

// searchRow searches for every pixel of row y, if a Matcher can take the image's own bytes.
func (q *quantizer) searchRow(y int) bool {
	if q.src.own == nil {
		return false
	}
	codes := q.src.own(q.origin.X, q.origin.Y+y, q.dst.rect.Dx())
	if !q.src.matchable(codes) {
		return false
	}
	q.matcher.Match(q.dst.row(y), codes, kernels.Auto)
	return true
}

// An indexMemo remembers the nearest entry. A code's hash is one to one, and its top
// byte follows from its slot, so a slot has room for the index beside the other three.
type indexMemo struct {
	*quantizer
	slots    []uint32
	shift    uint
	searches int64
}

func newIndexMemo(q *quantizer) *indexMemo {
	size := tableBits(q.dst.pixels(), 16)
	m := &indexMemo{quantizer: q, slots: make([]uint32, 1<<size), shift: uint(32 - size)}
	for i := 0; i < len(m.slots); i += len(m.slots) >> 8 {
		m.slots[i] = ^uint32(0) // in these slots, zero is a hash that could belong
	}
	return m
}

func (m *indexMemo) recall(indices, codes []uint8, _ int, misses *spanMisses) {
	for i := range len(indices) / blockSize {
		misses[i] = m.recallBlock((*[blockSize]uint8)(indices[i*blockSize:]), (*block)(codes[i*len(block{}):]))
	}
}

func (m *indexMemo) recallBlock(indices *[blockSize]uint8, b *block) uint16 {
	slots, shift, misses := m.slots, m.shift&31, uint64(0)
	look := func(i int) {
		hash := b.code(i) * hashFactor
		found := slots[hash>>shift] ^ hash<<8
		indices[i] = uint8(found)
		_, missed := bits.Sub64(0xff, uint64(found), 0) // unless the hashes cancelled
		misses, _ = bits.Add64(misses, misses, missed)
	}
	if b.flat() {
		look(0)
		repeat(indices, uint32(indices[0])*0x01010101)
		return -uint16(misses)
	}
	for i := blockSize - 4; i >= 0; i -= 4 {
		look(i + 3)
		look(i + 2)
		look(i + 1)
		look(i)
	}
	return uint16(misses)
}

func (m *indexMemo) settle(b *backlog) {
	var answers [backlogSize]uint8
	codes := b.distinct(^uint32(0))
	found := answers[:len(codes)/4]
	m.searches += int64(len(found))
	m.match(found, codes)
	for i, index := range found {
		hash := codeAt(codes, i) * hashFactor
		m.slots[hash>>(m.shift&31)] = hash<<8 | uint32(index)
	}
	for _, pixel := range b.pixels[:b.n] {
		m.dst.pix[pixel.place] = answers[pixel.code]
	}
}

// match finds the nearest entry for each of up to backlogSize codes.
func (q *quantizer) match(found, codes []uint8) {
	if q.src.matchable(codes) {
		q.matcher.Match(found, codes, kernels.Auto)
		return
	}
	var colors [backlogSize]color.RGBA64
	for i := range found {
		colors[i] = q.src.color(codeAt(codes, i))
	}
	q.matchColors(found, colors[:])
}
