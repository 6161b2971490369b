package arm64

import (
	"fmt"
	"math/bits"
	"slices"
	"strings"

	"github.com/blit8/blit8/asm/listing"
	"github.com/blit8/blit8/asm/machine"
)

// Addresses, and the loads and stores of vectors. An instruction takes an index
// or an offset, never both, and those with a list of registers take neither.

// A place is the part of a format that addresses memory, and its arguments.
type place struct {
	format string
	args   []any
}

func log2(n int) int { return bits.TrailingZeros(uint(n)) }

// indexed returns the sum of an address's registers.
func (e *emitter) indexed(a machine.Addr) register {
	if a.Index == (machine.Int{}) {
		return intOf(a.Base)
	}
	if a.Scale == 1 {
		return e.integer(compute, "ADD R%v, R%v, R%v", intOf(a.Index), intOf(a.Base))
	}
	return e.integer(compute, "ADD R%v<<%d, R%v, R%v", intOf(a.Index), log2(a.Scale), intOf(a.Base))
}

// offset returns the constant part of an address, or "" if it has none.
func offset(a machine.Addr) string {
	if a.Offset == 0 {
		return a.Fields
	}
	return strings.TrimPrefix(fmt.Sprintf("%s%+d", a.Fields, a.Offset), "+")
}

// address returns a register that holds an address.
func (e *emitter) address(a machine.Addr) register {
	if offset(a) == "" {
		return e.indexed(a)
	}
	return e.integer(compute, "ADD $(%s), R%v, R%v", offset(a), e.indexed(a))
}

// place returns the cheapest operand for one access of some bytes.
func (e *emitter) place(a machine.Addr, size int) place {
	if a.Index == (machine.Int{}) || offset(a) != "" || size > 8 || a.Scale != 1 && a.Scale != size {
		return place{"%s(R%v)", []any{offset(a), e.indexed(a)}}
	}
	if a.Scale == 1 {
		return place{"(R%v)(R%v)", []any{intOf(a.Base), intOf(a.Index)}}
	}
	return place{"(R%v)(R%v<<%d)", []any{intOf(a.Base), intOf(a.Index), log2(size)}}
}

// loadEffect tells the fields of a struct, which stay as they are, from other memory.
func loadEffect(a machine.Addr) effect {
	if a.Fields != "" {
		return loadFixed
	}
	return load
}

// The instructions that move a whole element, and its letter, by its size.
var (
	vectorMoves = map[int]string{4: "FMOVS", 8: "FMOVD", 16: "FMOVQ"}
	elements    = map[int]string{1: "B", 2: "H", 4: "S", 8: "D"}
)

// arrangement names a register full of elements of a size.
func arrangement(size int) string { return fmt.Sprint(elements[size], registerSize/size) }

// list returns the format for n registers that follow each other.
func list(n int, arrangement string) string {
	return "[" + strings.Join(slices.Repeat([]string{"V%v." + arrangement}, n), ", ") + "]"
}

func reads(registers []register) (args []any) {
	for _, r := range registers {
		args = append(args, r)
	}
	return args
}

// loadList emits a load, such as VLD1, of n registers that follow each other.
func (e *emitter) loadList(effect effect, name, arrangement string, from machine.Addr, n int) []register {
	group, args := vectors.NewGroup(n), []any{e.address(from)}
	for _, r := range group {
		args = append(args, listing.Out{Register: r})
	}
	e.emit(effect, name+" (R%v), "+list(n, arrangement), args...)
	return group
}

func (e *emitter) storeList(name, arrangement string, values []register, to machine.Addr) {
	address := e.address(to)
	e.emit(store, name+" "+list(len(values), arrangement)+", (R%v)", append(reads(e.group(values...)), address)...)
}

// loadRepeated fills a register with an element from memory.
func (e *emitter) loadRepeated(effect effect, size int, from machine.Addr) register {
	return e.loadList(effect, "VLD1R", arrangement(size), from, 1)[0]
}

// loadOne reads up to 16 bytes into the start of a register.
func (e *emitter) loadOne(effect effect, size int, from machine.Addr) register {
	if size < 4 {
		return e.loadRepeated(effect, size, from)
	}
	p := e.place(from, size)
	return e.vector(effect, vectorMoves[size]+" "+p.format+", F%v", p.args...)
}

// gather returns as many registers as some pieces fill.
func (e *emitter) gather(size int, pieces []machine.Addr) vec {
	half := len(pieces) / 2
	switch {
	case half == 0 && size > 2*registerSize:
		return e.gather(size/2, []machine.Addr{pieces[0], pieces[0].Plus(size / 2)})
	case half == 0 && size > registerSize:
		p, pair := e.place(pieces[0], size), vec{vectors.New(), vectors.New()}
		e.emit(loadEffect(pieces[0]), "FLDPQ "+p.format+", (F%v, F%v)", append(p.args, listing.Out{Register: pair[0]}, listing.Out{Register: pair[1]})...)
		return pair
	case half == 0:
		return vec{e.loadOne(loadEffect(pieces[0]), size, pieces[0])}
	}
	low, high := e.gather(size, pieces[:half]), e.gather(size, pieces[half:])
	if size*half >= registerSize {
		return slices.Concat(low, high)
	}
	return vec{e.binary("VZIP1", arrangement(size*half), low[0], high[0])}
}

func (e *emitter) Load(size int, pieces ...machine.Addr) machine.Vec {
	v := e.gather(size, pieces)
	return e.each(func(i int) register { return v[i%len(v)] })
}

func (e *emitter) Store(v machine.Vec, size int, pieces ...machine.Addr) {
	for i, to := range pieces {
		rest, lane := vecOf(v)[i*size/registerSize:], i*size%registerSize/size
		switch {
		case size > registerSize: // STP would take twice as long on Neoverse N1
			e.storeList("VST1", "B16", rest[:size/registerSize], to)
		case size >= 4 && lane == 0:
			p := e.place(to, size)
			e.emit(store, vectorMoves[size]+" F%v, "+p.format, append([]any{rest[0]}, p.args...)...)
		default:
			e.emit(store, "VST1 V%v.%s[%d], (R%v)", rest[0], elements[size], lane, e.address(to))
		}
	}
}

func (e *emitter) Repeat(size int, from machine.Addr) machine.Vec {
	if size == registerSize {
		return e.repeated(e.loadOne(loadEffect(from), size, from))
	}
	return e.repeated(e.loadRepeated(loadEffect(from), size, from))
}

// constant returns the address of n read-only bytes.
func (e *emitter) constant(n int, value func(i int) int) machine.Addr {
	bytes := make([]byte, n)
	for i := range bytes {
		bytes[i] = byte(value(i))
	}
	return machine.At(machine.Int{Register: e.integer(compute, "MOVD $%s(SB), R%v", e.data.Constant(bytes))})
}

func (e *emitter) Constant(value func(i int) int) machine.Vec {
	return e.each(func(part int) register {
		return e.loadOne(loadFixed, registerSize, e.constant(registerSize, func(i int) int { return value(part*registerSize + i) }))
	})
}

func (e *emitter) Prefetch(address machine.Addr) {
	// PRFM takes only a positive multiple of 8 as its offset.
	ahead := max(address.Offset, 0) &^ 7
	e.emit(store, "PRFM %d(R%v), PLDL1KEEP", ahead, e.address(address.Plus(-ahead)))
}
