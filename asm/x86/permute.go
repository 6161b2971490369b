package x86

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"

	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/kernels"
)

// The operations that move bytes between lanes. Below AVX-512, few
// instructions cross from one 16 bytes of a vector to another.

const swapHalves = operand.U8(0b01_00_11_10)

func (c cpu) NewReverser(piece int) func(machine.Vec) machine.Vec {
	e := c.e
	if e.tier < kernels.SSSE3 {
		return func(v machine.Vec) machine.Vec { return asVec(e.reverseByWords(vecOf(v), piece)) }
	}
	order := e.constant(func(i int) int { return i ^ (piece - 1) })
	return func(v machine.Vec) machine.Vec {
		switch {
		case e.tier == kernels.AVX512:
			return asVec(e.binary("PERMB", order, vecOf(v)))
		case piece == 32:
			return asVec(e.unary("PERMQ", swapHalves, e.shuffle(vecOf(v), order)))
		}
		return asVec(e.shuffle(vecOf(v), order))
	}
}

// reverseByWords is for SSE2, which shuffles nothing smaller than a word.
func (e *emitter) reverseByWords(v vec, piece int) vec {
	if piece == 1 {
		return v
	}
	if piece == 16 {
		v = e.unary("PSHUFD", swapHalves, v)
	}
	if piece >= 4 {
		order := operand.U8(0b00_01_10_11)
		if piece == 4 {
			order = 0b10_11_00_01
		}
		v = e.unary("PSHUFLW", order, v)
		if e.lanes == 16 {
			v = e.unary("PSHUFHW", order, v)
		}
	}
	return e.or(e.shift(v, 8), e.shift(v, -8))
}

// An interleaver joins planes by unpacking, which works within each 16 bytes.
type interleaver struct {
	e     *emitter
	order vec // the permutation that makes up for that, if there are more than 16
}

func (c cpu) NewInterleaver(planes int) machine.Interleaver { return c.e.newInterleaver(planes) }

func (e *emitter) newInterleaver(planes int) interleaver {
	if e.lanes <= 16 {
		return interleaver{e: e}
	}
	group := 4 / planes // the 32-bit words, of each 16 bytes, that end in one part
	return interleaver{e, e.constant(func(i int) int {
		if i%4 != 0 {
			return 0
		}
		lane, word := i/16, i/4%4
		return (word/group*e.lanes/16+lane)*group + word%group
	})}
}

func (l interleaver) Spread(v machine.Vec) machine.Vec { return asVec(l.spread(vecOf(v))) }

func (l interleaver) Interleave(planes []machine.Vec, n int) []machine.Vec {
	return convert(l.interleave(convert(planes, vecOf), n), asVec)
}

func (l interleaver) spread(v vec) vec {
	if l.order == nil {
		return v
	}
	return l.e.binary("PERMD", l.order, v)
}

func (l interleaver) interleave(planes []vec, n int) (parts []vec) {
	for half := 0; len(parts) < n; half++ {
		low := l.e.unpack("BW", half, planes[0], planes[1])
		if len(planes) == 2 {
			parts = append(parts, low)
			continue
		}
		high := low
		if planes[2] != planes[0] {
			high = l.e.unpack("BW", half, planes[2], planes[3])
		}
		for quarter := 0; quarter < 2 && len(parts) < n; quarter++ {
			parts = append(parts, l.e.unpack("WD", quarter, low, high))
		}
	}
	return parts
}

// unpack alternates the elements of the low (0) or high (1) halves of a and b.
func (e *emitter) unpack(size string, half int, a, b vec) vec {
	return e.binary("PUNPCK"+"LH"[half:half+1]+size, a, b)
}

func (c cpu) Zip(size, half int, a, b machine.Vec) machine.Vec {
	return asVec(sized(c.e.unpack(map[int]string{1: "BW", 2: "WD", 4: "DQ"}[size], half, sized(vecOf(a), 16), sized(vecOf(b), 16)), c.e.lanes))
}

func (c cpu) Transpose(vectors []machine.Vec) []machine.Vec {
	return convert(c.e.transpose(convert(vectors, vecOf)), asVec)
}

func (e *emitter) transpose(vectors []vec) []vec {
	if e.lanes/len(vectors) >= 16 {
		return e.transposeLanes(vectors)
	}
	// Joining 8-byte elements in pairs leaves two smaller problems.
	rows := make([]vec, len(vectors))
	for odd := range 2 {
		var pairs []vec
		for pair := range slices.Chunk(vectors, 2) {
			pairs = append(pairs, e.unpack("QDQ", odd, pair[0], pair[1]))
		}
		for i, row := range e.transposeLanes(pairs) {
			rows[2*i+odd] = row
		}
	}
	return rows
}

// transposeLanes is transpose for elements of 16 bytes or more.
func (e *emitter) transposeLanes(v []vec) []vec {
	pick := func(a, b vec, lanes operand.U8) vec { return e.unary("SHUFI64X2", lanes, b, a) }
	const even, odd, low, high = 0b10_00_10_00, 0b11_01_11_01, 0b01_00_01_00, 0b11_10_11_10
	switch {
	case len(v) == 1:
		return v
	case e.lanes == 32:
		return []vec{e.binary("INSERTI128", v[0], imm(1), sized(v[1], 16)), e.unary("PERM2I128", operand.U8(0x31), v[1], v[0])}
	case len(v) == 2:
		return []vec{pick(v[0], v[1], low), pick(v[0], v[1], high)}
	}
	a, b, c, d := pick(v[0], v[1], even), pick(v[0], v[1], odd), pick(v[2], v[3], even), pick(v[2], v[3], odd)
	return []vec{pick(a, c, even), pick(b, d, even), pick(a, c, odd), pick(b, d, odd)}
}

// NewMirror reads one shuffle for each combination of flips from a table. On
// AVX2 it is followed by a second, of 32-bit words, that may swap the halves.
func (c cpu) NewMirror(x, y int) func(machine.Vec, machine.Int) machine.Vec {
	e := c.e
	var orders []byte
	for _, change := range []int{0, x, y, x | y} {
		for i := range int(machine.MirrorX) {
			if e.lanes == 32 && i >= 32 {
				orders = append(orders, byte((i%32^change&16)/4))
			} else {
				orders = append(orders, byte(i^change))
			}
		}
	}
	return func(v machine.Vec, flips machine.Int) machine.Vec {
		table := e.GP64() // not kept, because the tile kernels are short of registers
		e.LEAQ(e.data(orders), table)
		order := at(table).Idx(gp(flips), 1)
		if e.lanes == 64 {
			return asVec(e.binary("PERMB", e.load(order, 64), vecOf(v)))
		}
		mirrored := e.binary("PSHUFB", vecOf(v), order)
		if x|y >= 16 {
			mirrored = e.binary("PERMD", e.load(order.Offset(32), 32), mirrored)
		}
		return asVec(mirrored)
	}
}
