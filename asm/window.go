package main

import (
	"slices"

	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/blit8/blit8/internal/op"
	"github.com/blit8/blit8/kernels"
)

// A window is where one vector's pixels lie in memory: in one piece, or in two.
// Steps load and store through it, and so know nothing of tails or flips.
type window struct {
	*kernel
	dst, src []operand.Mem // the address of each piece
	piece    int           // pixels in a piece
	inside   mask          // on AVX-512, the lanes within the row; nil for all
	reversal vec           // the shuffle that flips each piece, where needed

	// loadSource, if set, stands in for reading the source from src.
	loadSource func() vec
}

// newWindow emits the set-up for windows made of pieces of the given size.
func (k *kernel) newWindow(piece int) window {
	w := window{kernel: k, piece: piece}
	if k.op.Has(op.Flip) && k.tier >= kernels.SSSE3 {
		w.reversal = k.constant(func(i int) int { return i ^ (piece - 1) })
	}
	return w
}

// newMaskedWindow emits the set-up for windows of which only the first
// width pixels exist.
func (k *kernel) newMaskedWindow(piece int, width reg.GPVirtual) window {
	w := window{kernel: k, piece: piece, inside: k.lowMask(width)}
	if k.op.Has(op.Flip) {
		w.reversal = k.add(k.unary("PBROADCASTB", width.As32()), k.constant(func(i int) int { return -1 - i }))
	}
	return w
}

// over returns w with one more piece.
func (w window) over(dst, src operand.Mem) window {
	w.dst, w.src = append(slices.Clip(w.dst), dst), append(slices.Clip(w.src), src)
	return w
}

// source loads the source pixels, in the destination's order.
func (w window) source() vec {
	if w.loadSource != nil {
		return w.loadSource()
	}
	return w.flipped(w.gather(w.src))
}

// flipped reverses each piece of v, if the kernel flips.
func (w window) flipped(v vec) vec {
	switch {
	case !w.op.Has(op.Flip) || w.piece == 1:
		return v
	case w.tier == kernels.AVX512:
		return w.binary("PERMB", w.reversal, v)
	case w.piece == 32:
		return w.unary("PERMQ", imm(0b01_00_11_10), w.shuffle(v, w.reversal))
	case w.tier >= kernels.SSSE3:
		return w.shuffle(v, w.reversal)
	}
	// SSE2 shuffles nothing smaller than a word.
	if w.piece == 16 {
		v = w.unary("PSHUFD", imm(0b01_00_11_10), v)
	}
	if w.piece >= 4 {
		order := operand.U8(0b00_01_10_11)
		if w.piece == 4 {
			order = 0b10_11_00_01
		}
		v = w.unary("PSHUFLW", order, v)
		if w.lanes == 16 {
			v = w.unary("PSHUFHW", order, v)
		}
	}
	return w.or(w.shift(v, 8), w.shift(v, -8))
}

// destination loads the destination's bytes. Where pixels are wider than a
// byte they fill several vectors, and part says which.
func (w window) destination(part int) vec {
	if w.op.PixelSize() == 1 {
		return w.gather(w.dst)
	}
	return w.load(w.part(part))
}

// part returns the address and size of one vector of a wide destination.
func (w window) part(i int) (operand.Mem, int) {
	size := min(max(w.lanes, 16), w.piece*w.op.PixelSize())
	return w.dst[0].Offset(i * size), size
}

// parts returns how many vectors the destination fills.
func (w window) parts() int {
	_, size := w.part(0)
	return w.piece * w.op.PixelSize() / size
}

// joiners names the instruction that puts two pieces of a size side by side.
var joiners = map[int]string{2: "PUNPCKLWD", 4: "PUNPCKLDQ", 8: "PUNPCKLQDQ"}

func (w window) gather(pieces []operand.Mem) vec {
	if w.inside != nil {
		v := w.vector()
		w.VMOVDQU8_Z(pieces[0], w.inside, sized(v, w.piece))
		return v
	}
	v := w.load(pieces[0], w.piece)
	switch {
	case len(pieces) == 1:
		return sized(v, w.lanes)
	case w.piece == 16:
		return w.binary("INSERTI128", sized(v, 32), imm(1), pieces[1])
	}
	return w.binary(joiners[w.piece], v, w.load(pieces[1], w.piece))
}

// put stores one part of the destination. On AVX-512 it stores only the
// pixels in the mask, which must lie inside the window; nil means all of those.
func (w window) put(part int, v vec, only mask) {
	to, size := w.part(part)
	if only == nil {
		only = w.inside
	}
	if only != nil {
		if part > 0 {
			shifted := w.K()
			w.KSHIFTRQ(imm(part*size/w.op.PixelSize()), only, shifted)
			only = shifted
		}
		name := map[int]string{1: "MOVDQU8", 2: "MOVDQU16", 4: "MOVDQU32"}[w.op.PixelSize()]
		w.emit(name, sized(v, size), only, to)
		return
	}
	w.store(v, to, size)
	switch {
	case len(w.dst) == 1:
	case w.piece == 16:
		w.VEXTRACTI128(imm(1), v, w.dst[1])
	default:
		w.store(w.binary("PSRLDQ", v, imm(w.piece)), w.dst[1], size)
	}
}
