package x86

import (
	"github.com/mmcloughlin/avo/operand"

	"github.com/blit8/blit8/kernels"
)

// Loads and stores of vectors that lie in several pieces.

// joiners names the instruction that puts two pieces of a size side by side.
var joiners = map[int]string{2: "PUNPCKLWD", 4: "PUNPCKLDQ", 8: "PUNPCKLQDQ"}

// inserter names the instruction that fills the upper half of a vector of a size.
func (e *emitter) inserter(size int) string {
	switch {
	case size == 64:
		return "INSERTI64X4"
	case e.tier == kernels.AVX512:
		return "INSERTI32X4"
	}
	return "INSERTI128"
}

func (e *emitter) extractor() string {
	if e.tier == kernels.AVX512 {
		return "EXTRACTI32X4"
	}
	return "EXTRACTI128"
}

// extract returns one of the groups of 16 bytes in v.
func (e *emitter) extract(v vec, lane int) vec {
	part := e.XMM()
	e.emit(e.extractor(), imm(lane), v, part)
	return part
}

// elementMask returns the mask of one element, which is set once, where the function starts.
func (e *emitter) elementMask(i int) mask {
	if e.elementMasks[i] == nil {
		e.elementMasks[i] = e.K()
		e.atStart(func() {
			bit := e.GP32()
			e.MOVL(operand.U32(1<<i), bit)
			e.KMOVW(bit, e.elementMasks[i])
		})
	}
	return e.elementMasks[i]
}

func (e *emitter) gather(size int, pieces []operand.Mem) vec {
	total, half := size*len(pieces), len(pieces)/2
	switch {
	case len(pieces) == 1:
		return e.load(pieces[0], size)
	case size == 8 && total == 32 && e.tier == kernels.AVX512:
		v := sized(e.load(pieces[0], size), total)
		for i := 1; i < len(pieces); i++ {
			e.VPBROADCASTQ(pieces[i], e.elementMask(i), v)
		}
		return v
	case size == 8 && total == 32:
		// A broadcast is only a load, and a blend can use any unit.
		v := sized(e.load(pieces[0], size), 32)
		for i := 1; i < len(pieces); i++ {
			piece := sized(e.ZMM(), 32)
			e.VPBROADCASTQ(pieces[i], piece)
			v = e.binary("PBLENDD", v, operand.U8(3<<(2*i)), piece)
		}
		return v
	}
	low := e.gather(size, pieces[:half])
	switch {
	case total <= 16:
		return e.binary(joiners[total/2], low, e.gather(size, pieces[half:]))
	case half == 1:
		return e.binary(e.inserter(total), sized(low, total), imm(1), pieces[1])
	}
	return e.binary(e.inserter(total), sized(low, total), imm(1), e.gather(size, pieces[half:]))
}

func (e *emitter) scatter(v vec, size int, pieces []operand.Mem) {
	e.store(v, pieces[0], size)
	lane := sized(v, 16)
	for i := 1; i < len(pieces); i++ {
		switch offset := i * size; {
		case size == 16:
			e.emit(e.extractor(), imm(i), v, pieces[i])
		case offset == 16:
			lane = e.extract(v, 1)
			e.store(lane, pieces[i], size)
		case size == 8:
			e.emit("MOVHPS", lane, pieces[i])
		default:
			e.store(e.binary("PSRLDQ", lane, imm(offset%16)), pieces[i], size)
		}
	}
}
