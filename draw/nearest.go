package draw

import (
	"image/color"
	"math"
	"math/bits"

	"github.com/blit8/blit8/kernels"
)

// An indexMemo remembers the nearest entry. A code's hash is one to one, and its top
// byte follows from its slot, so a slot has room for the index beside the other three.
type indexMemo struct {
	*quantizer
	slots []uint32
	shift uint

	// A miss costs more than a search alone, so the table is given up for a while
	// where it does badly. The answers are the same either way.
	searchCost     int // in tenths of a hit
	trial          int // how many pixels the table gets to show its worth
	tried, missed  int // in this trial
	pause, resting int // pixels to search directly: after the next bad trial, and from now
}

// The costs of a lookup that hits, and of one that misses, without its search.
const hitCost, missCost = 10, 50

func newIndexMemo(q *quantizer) *indexMemo {
	m := &indexMemo{quantizer: q, trial: max(8*min(q.dst.rect.Dx(), 1<<16), 2048)}
	switch kernels.Best() {
	case kernels.Generic:
		m.searchCost = 100
	case kernels.AVX512:
		m.searchCost = 3 + len(q.palette)/4
	default:
		m.searchCost = 3 + len(q.palette)/2
	}
	if !q.src.rgba {
		m.searchCost = 2*m.searchCost + 40
	}
	// The cheaper a search is, the more a bad trial wastes.
	if m.pause = m.trial * (4 + 200/m.searchCost); m.searchCost < hitCost {
		m.resting = math.MaxInt
	}
	return m
}

func (m *indexMemo) makeTable() {
	size := tableBits(m.dst.pixels(), 16)
	m.slots, m.shift = make([]uint32, 1<<size), uint(32-size)
	for i := 0; i < len(m.slots); i += len(m.slots) >> 8 {
		m.slots[i] = ^uint32(0) // in these slots, zero is a hash that could belong
	}
}

func (m *indexMemo) recall(indices, codes []uint8, _ int, misses *spanMisses) {
	codes = codes[:4*len(indices)]
	if m.resting > 0 && m.searchAll(indices, codes) {
		*misses = spanMisses{}
		m.resting -= len(indices)
		return
	}
	if m.slots == nil {
		m.makeTable()
	}
	for i := range len(indices) / blockSize {
		misses[i] = m.recallBlock((*[blockSize]uint8)(indices[i*blockSize:]), (*block)(codes[i*len(block{}):]))
	}
	if m.tried += len(indices); m.tried >= m.trial {
		if m.missed*(missCost+m.searchCost) > m.tried*(m.searchCost-hitCost) {
			m.resting, m.pause = max(m.resting, m.pause), min(2*m.pause, 64*m.trial)
		}
		m.tried, m.missed = 0, 0
	}
}

// searchAll declines RGBA that is not opaque, such as a sprite's surround, for which the table is always quicker.
func (m *indexMemo) searchAll(indices, codes []uint8) bool {
	switch {
	case m.src.matchable(codes):
		m.matcher.Match(indices, codes, kernels.Auto)
	case m.src.rgba:
		return false
	default:
		m.match(indices, codes)
	}
	return true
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
	m.missed += len(found)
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
