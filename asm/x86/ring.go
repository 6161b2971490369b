package x86

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/blit8/blit8/asm/kernel"
	"github.com/blit8/blit8/asm/machine"
)

// ringSlots is how many vectors of pixels wait for their lookups. With two, it is a quarter slower.
const ringSlots = 8

// deferredBlend is the general blend of long rows without a key, from AVX2 up.
// It puts a vector's table offsets in a ring, and looks up those that it put
// there some vectors ago. Offsets that have left the store buffer load faster
// than they move out of a vector. The loads alone take five sixths of this time.
//
// Filling a whole queue and then emptying it is a tenth slower, because no
// lookups run while the rows are being fetched. With a key, the ring is no
// faster than a branch around hidden vectors.
func deferredBlend(k *kernel.Kernel) kernel.Step {
	e := emitterOf(k)
	e.Attributes(0) // the ring is too large for a frame without a stack check
	r := &ring{emitter: e, k: k, table: gp(k.BlendField("rows")), next: e.GP64(), idle: e.idleVector()}
	field := func(size int) operand.Mem { return e.AllocLocal(size*ringSlots).Idx(r.next, uint8(size/8)) }
	r.address, r.offsets = field(8), [2]operand.Mem{field(e.lanes), field(e.lanes)}
	e.XORL(r.next.As32(), r.next.As32())
	for slot := range ringSlots {
		e.MOVQ(r.next, r.address.Offset(8*slot))
	}
	return kernel.Step{Window: r.window, Drain: r.drain}
}

// A ring is vectors of pixels that wait. Its addresses are those of the next slot.
type ring struct {
	*emitter
	k     *kernel.Kernel
	table reg.Register
	idle  vec
	next  reg.GPVirtual // eight times the number of the oldest slot

	address operand.Mem    // of the destination, or 0 if the slot is empty
	offsets [2]operand.Mem // of the low and the high half of each 16 pixels
}

// window joins the ring where a store would be, which keeps the order of stores.
func (r *ring) window(w kernel.Window) func() {
	s, d := vecOf(w.Source()), vecOf(w.Destination())
	return func() {
		r.finish()
		for half, to := range r.offsets {
			r.store(r.unpack("BW", half, d, s), to, r.lanes)
		}
		r.LEAQ(mem(w.Places[0].Dst), reg.RAX)
		r.MOVQ(reg.RAX, r.address)
		r.advance()
	}
}

func (r *ring) advance() {
	r.ADDL(imm(8), r.next.As32())
	r.ANDL(imm(8*ringSlots-1), r.next.As32())
}

// finish draws the oldest slot, if it is in use.
func (r *ring) finish() {
	dst := r.loadWord(r.address)
	r.k.If("empty", asInt(dst).Is(machine.NotEqual, machine.Const(0)), func() {
		for x := 0; x < r.lanes; x += 16 {
			r.storeEntries(r.table, [2]operand.Mem{r.offsets[0].Offset(x), r.offsets[1].Offset(x)}, at(dst).Offset(x), r.idle)
		}
	})
}

// drain leaves every slot empty.
func (r *ring) drain() {
	machine.Times(r.k, "drain", r.k.Int(machine.Const(ringSlots)), func() {
		r.finish()
		r.MOVQ(operand.U32(0), r.address)
		r.advance()
	})
}

// idleVector returns 16 bytes that are never written again. Inserting into them waits for nothing.
func (e *emitter) idleVector() vec { return e.load(e.splatData(0), 16) }

// storeEntries stores the table's entries at two times eight offsets in memory.
// Twelve are gathered in a vector and four in a general register, which shares
// the work among more of the CPU's units.
func (e *emitter) storeEntries(table reg.Register, offsets [2]operand.Mem, to operand.Mem, idle vec) {
	gathered, before := e.XMM(), idle
	for first := 0; first < 12; first += 4 {
		e.MOVQ(offsets[first/8].Offset(2*(first%8)), reg.RCX)
		e.eachOffset(func(i int, offset reg.Register) {
			e.VPINSRB(imm(first+i), at(table).Idx(offset, 1), before, gathered)
			before = gathered
		})
	}
	e.store(gathered, to, 16)
	for first := 14; first >= 12; first -= 2 { // backwards, so that the first ends in the lowest byte
		e.MOVL(offsets[1].Offset(2*(first-8)), reg.ECX)
		e.MOVWLZX(reg.CX, reg.EAX)
		e.SHRL(imm(16), reg.ECX)
		for _, offset := range []reg.Register{reg.RCX, reg.RAX} {
			if entry := at(table).Idx(offset, 1); first == 14 && offset == reg.RCX {
				e.MOVBLZX(entry, reg.EDX)
			} else {
				e.SHLL(imm(8), reg.EDX)
				e.MOVB(entry, reg.DL)
			}
		}
	}
	e.MOVL(reg.EDX, to.Offset(12))
}
