package arm64

import (
	"fmt"

	"github.com/blit8/blit8/asm/machine"
)

// The operations that move bytes between lanes.

func (e *emitter) zip(size, half int, a, b register) register {
	return e.binary(fmt.Sprint("VZIP", half+1), arrangement(size), a, b)
}

func (e *emitter) Zip(size, half int, a, b machine.Vec) machine.Vec {
	return e.repeated(e.zip(size, half, vecOf(a)[0], vecOf(b)[0]))
}

func (e *emitter) Transpose(vectors []machine.Vec) (rows []machine.Vec) {
	size := e.lanes / len(vectors)
	for row := range vectors {
		rows = append(rows, e.each(func(i int) register {
			if each := size / registerSize; each > 0 { // whole registers only change places
				return vecOf(vectors[i/each])[row*each+i%each]
			}
			return e.zip(size, row%2, vecOf(vectors[2*i])[row/2], vecOf(vectors[2*i+1])[row/2])
		}))
	}
	return rows
}

// NewMirror reads one shuffle for each combination of flips from a table.
func (e *emitter) NewMirror(x, y int) func(machine.Vec, machine.Int) machine.Vec {
	const spacing = int(machine.MirrorX)
	changes := []int{0, x, y, x | y}
	orders := e.constant(len(changes)*spacing, func(i int) int { return i%spacing ^ changes[i/spacing] })
	return func(v machine.Vec, flips machine.Int) machine.Vec {
		order := func(part int) register {
			return e.loadOne(loadFixed, registerSize, orders.Indexed(flips, 1).Plus(part*registerSize))
		}
		if x|y < registerSize {
			return e.Shuffle(v, e.repeated(order(0)))
		}
		whole := e.group(vecOf(v)...)
		return e.each(func(i int) register { return e.tbl(whole, order(i)) })
	}
}

func (e *emitter) NewReverser(piece int) func(machine.Vec) machine.Vec {
	if piece < registerSize {
		return func(v machine.Vec) machine.Vec {
			if piece == 1 {
				return v
			}
			return e.each(func(i int) register { return e.vector(compute, "VREV%d V%v.B16, V%v.B16", 8*piece, vecOf(v)[i]) })
		}
	}
	order := e.Constant(func(i int) int { return ^i & (registerSize - 1) })
	return func(v machine.Vec) machine.Vec {
		return e.Shuffle(e.each(func(i int) register { return vecOf(v)[i^(piece/registerSize-1)] }), order)
	}
}

// An interleaver zips. Steps that store the pixels at once do better with ST2 and ST4.
type interleaver struct{ *emitter }

func (e *emitter) NewInterleaver(int) machine.Interleaver { return interleaver{e} }

func (interleaver) Spread(v machine.Vec) machine.Vec { return v }

func (l interleaver) Interleave(planes []machine.Vec, n int) (pixels []machine.Vec) {
	var all vec
	for part := range l.parts() {
		for half := range 2 {
			pairs := func(first int) register {
				return l.zip(1, half, vecOf(planes[first])[part], vecOf(planes[first+1])[part])
			}
			if len(planes) == 2 {
				all = append(all, pairs(0))
			} else {
				all = append(all, l.zip(2, 0, pairs(0), pairs(2)), l.zip(2, 1, pairs(0), pairs(2)))
			}
		}
	}
	for first := range n {
		pixels = append(pixels, l.each(func(i int) register { return all[first*l.parts()+i] }))
	}
	return pixels
}
