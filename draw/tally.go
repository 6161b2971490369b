package draw

import "math/bits"

// A tally counts codes in a small hash table, and reports a count when its slot is needed.
type tally struct {
	slots  []tallySlot
	shift  uint
	report func(code uint32, n int64)
}

type tallySlot struct{ code, n uint32 }

func newTally(pixels int64, report func(code uint32, n int64)) *tally {
	size := tableBits(pixels, 12)
	t := &tally{slots: make([]tallySlot, 1<<size), shift: uint(32 - size), report: report}
	t.slots[0].code = 1 // whose own slot is another
	return t
}

func (t *tally) add(codes []uint8) {
	for ; len(codes) >= len(block{}); codes = codes[len(block{}):] {
		b := (*block)(codes)
		if b.flat() {
			t.claim(b.code(0)).n += blockSize
			continue
		}
		for misses := t.addKnown(b); misses != 0; misses &= misses - 1 {
			t.claim(b.code(bits.TrailingZeros(misses))).n++
		}
	}
	for i := range len(codes) / 4 {
		t.claim(codeAt(codes, i)).n++
	}
}

// claim returns a code's slot, and reports what was in it before.
func (t *tally) claim(code uint32) *tallySlot {
	slot := &t.slots[code*hashFactor>>(t.shift&31)]
	if slot.code != code {
		if slot.n > 0 {
			t.report(slot.code, int64(slot.n))
		}
		*slot = tallySlot{code: code}
	}
	return slot
}

// addKnown counts the codes that are in their slots, and returns a bit for each of the others.
func (t *tally) addKnown(b *block) (misses uint) {
	slots, shift := t.slots, t.shift&31
	count := func(i int) {
		code := b.code(i)
		if slot := &slots[code*hashFactor>>shift]; slot.code == code {
			slot.n++
		} else {
			misses |= 1 << i
		}
	}
	for i := 0; i <= blockSize-4; i += 4 {
		count(i)
		count(i + 1)
		count(i + 2)
		count(i + 3)
	}
	return misses
}

func (t *tally) flush() {
	for _, slot := range t.slots {
		if slot.n > 0 {
			t.report(slot.code, int64(slot.n))
		}
	}
}
