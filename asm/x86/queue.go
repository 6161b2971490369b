package x86

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/blit8/blit8/asm/kernel"
	"github.com/blit8/blit8/asm/machine"
)

// queueVectors is how many vectors of pixels are queued between flushes.
const queueVectors = 32

// queuedBlend is the general blend on AVX-512. Its cost is one load a pixel, so
// it spends none on hidden pixels: VPCOMPRESSB packs the shown ones into a
// queue, a flush looks them up without a branch on their number per vector,
// and VPEXPANDB sends the results back. Offsets that have left the store buffer
// also load faster than they move out of a vector.
func queuedBlend(k *kernel.Kernel) kernel.Step {
	e := emitterOf(k)
	e.Attributes(0) // the queue is too large for a frame without a stack check
	q := &queue{
		emitter: e,
		key:     k.NewKeyTest(),
		remap:   k.NewRemap(false),
		pairs:   e.newInterleaver(2),
		offsets: e.AllocLocal(2 * 64 * queueVectors),
		results: e.AllocLocal(64 * queueVectors),
		records: e.AllocLocal(recordSize * queueVectors),
		caller:  e.AllocLocal(8),
		table:   e.AllocLocal(8),
		end:     e.AllocLocal(8),
		pixels:  e.GP64(),
		used:    e.GP64(),
		flushAt: e.newLabel("flush"),
	}
	q.MOVQ(gp(k.BlendField("rows")), q.table)
	q.reset()
	return kernel.Step{Window: q.enqueue, Drain: q.drain}
}

// A record holds a vector's destination address and its mask of shown pixels.
const recordSize = 16

type queue struct {
	*emitter
	key   kernel.KeyTest
	remap func(machine.Vec) machine.Vec
	pairs interleaver

	offsets operand.Mem   // the table offsets of the shown pixels, packed
	results operand.Mem   // during a flush, the entries at those offsets
	records operand.Mem   // where they came from
	caller  operand.Mem   // which of callers to go back to after a flush
	table   operand.Mem   // the address of the blend table
	end     operand.Mem   // during a flush, the number of pixels
	pixels  reg.GPVirtual // offsets queued
	used    reg.GPVirtual // bytes in records

	// The flush is emitted once, and serves every window as a subroutine.
	flushAt operand.LabelRef
	callers []operand.LabelRef
}

// enqueue makes room for a window, and adds its shown pixels.
func (q *queue) enqueue(w kernel.Window) func() {
	room := q.newLabel("enqueue")
	q.MOVQ(operand.U32(len(q.callers)), q.caller)
	q.callers = append(q.callers, room)
	q.CMPQ(q.used, imm(recordSize*queueVectors))
	q.JE(q.flushAt)
	q.place(room)

	s := w.Source()
	shown, hidden := maskOf(q.key.Shown(s, w)), q.newLabel("hidden")
	q.KORTESTQ(shown, shown)
	q.JZ(hidden)
	q.push(vecOf(q.remap(s)), vecOf(w.Destination()), shown, mem(w.Places[0].Dst))
	q.place(hidden)
	return nil
}

// drain falls into the flush as a caller that is not gone back to.
func (q *queue) drain() {
	q.MOVQ(operand.U32(len(q.callers)), q.caller)
	q.place(q.flushAt)
	q.flush()
	for i, label := range q.callers {
		q.CMPQ(q.caller, imm(i))
		q.JE(label)
	}
}

func (q *queue) reset() {
	q.XORL(q.pixels.As32(), q.pixels.As32())
	q.XORL(q.used.As32(), q.used.As32())
}

func (q *queue) push(s, d vec, shown mask, address operand.Mem) {
	packed := func(v vec) vec { return q.pairs.spread(q.unary("PCOMPRESSB_Z", v, shown)) }
	for i, offsets := range q.pairs.interleave([]vec{packed(d), packed(s)}, 2) {
		q.store(offsets, q.offsets.Idx(q.pixels, 2).Offset(64*i), 64)
	}
	q.LEAQ(address, reg.RAX)
	q.MOVQ(reg.RAX, q.records.Idx(q.used, 1))
	q.KMOVQ(shown, reg.RAX)
	q.MOVQ(reg.RAX, q.records.Idx(q.used, 1).Offset(8))
	q.POPCNTQ(reg.RAX, reg.RAX)
	q.ADDQ(reg.RAX, q.pixels)
	q.ADDQ(imm(recordSize), q.used)
}

// flush may look up as many as 16 stale pairs past the end of the queue. Any
// pair is an offset within a full table, and those results go nowhere.
func (q *queue) flush() {
	table, idle := q.loadWord(q.table), q.idleVector()
	q.MOVQ(q.pixels, q.end)
	empty := q.newLabel("empty")
	q.TESTQ(q.used, q.used)
	q.JZ(empty)
	q.XORL(q.pixels.As32(), q.pixels.As32())
	cpu{q.emitter}.AlignLoop()
	head := q.loopHead("lookup")
	offsets, results := q.offsets.Idx(q.pixels, 2), q.results.Idx(q.pixels, 1)
	q.storeEntries(table, [2]operand.Mem{offsets, offsets.Offset(16)}, results, idle)
	q.ADDQ(imm(16), q.pixels)
	q.CMPQ(q.pixels, q.end)
	q.JB(head)

	q.XORL(q.pixels.As32(), q.pixels.As32())
	q.XORL(reg.ECX, reg.ECX)
	head = q.loopHead("record")
	shown, record := q.K(), q.records.Idx(reg.RCX, 1)
	q.KMOVQ(record.Offset(8), shown)
	q.MOVQ(record, reg.RAX)
	q.VMOVDQU8(q.unary("PEXPANDB_Z", q.load(results, 64), shown), shown, at(reg.RAX))
	q.POPCNTQ(record.Offset(8), reg.RAX)
	q.ADDQ(reg.RAX, q.pixels)
	q.ADDQ(imm(recordSize), reg.RCX)
	q.CMPQ(reg.RCX, q.used)
	q.JB(head)
	q.reset()
	q.place(empty)
}
